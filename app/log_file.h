#pragma once

#include <optional>

#include "io/files.h"

namespace sdl {

/// A file of messages. They are added after whatever it holds, which goes only once it is clear that the run
/// does not read the file.
class LogFile {
 public:
  /// Throws `InputError`.
  explicit LogFile(const std::filesystem::path& path);

  bool is(const std::filesystem::path& file) const;
  void write(std::string_view text);
  void drop_old_text();
  /// Puts the file back as it was, closes it, and throws `InputError`.
  [[noreturn]] void yield_to(const std::filesystem::path& input);
  /// Why messages have been lost; empty if none have.
  const std::string& failure() const { return failure_; }

 private:
  std::filesystem::path path_;
  bool existed_;
  File file_;
  std::uintmax_t old_size_ = 0;
  std::optional<std::filesystem::file_time_type> old_age_;  ///< While a regular file has its old text.
  std::string failure_;
};

}  // namespace sdl
