#pragma once

#include <atomic>
#include <filesystem>
#include <string_view>

// What keeps a fuzzed input from reaching the rest of the machine, or from running for ever.
namespace sdl::fuzz {

/// The working directory from the first call on: a temporary folder with copies of the examples' files and a
/// font. The usual library and font folders are switched off.
const std::filesystem::path& scratch_folder();

/// A file in the scratch folder, under a name that no cache has seen.
struct ScratchFile {
  ScratchFile(std::string_view extension, std::string_view bytes);
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  std::filesystem::path name;
};

/// Asks the work to stop after so much processor time, and aborts if it then goes on and on. Unlike the time
/// on the clock, this does not depend on what else the machine is doing.
class Allowance {
 public:
  static inline double seconds = 10;

  Allowance();
  ~Allowance();
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;

  static inline std::atomic<bool> is_spent = false;
};

}  // namespace sdl::fuzz
