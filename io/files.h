#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace sdl {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// `real_path` must have its links resolved. An empty folder is the working directory.
bool lies_under(const std::filesystem::path& real_path, const std::filesystem::path& folder);

/// In any letter case. `extension` begins with its dot.
bool has_extension(const std::filesystem::path& path, const char* extension);

/// The bytes that can still be written beside this file, which need not exist.
std::uintmax_t room_beside(const std::filesystem::path& path);

// Everything below throws `InputError`, with the path and the system's reason.

/// The bytes of a regular file.
std::string read_file(const std::filesystem::path& path);
std::string read_standard_input();

File open_for_writing(const std::filesystem::path& path, const char* mode);
/// Writes and flushes. `path` is for the message.
void write_all(std::FILE* file, std::string_view bytes, const std::filesystem::path& path);

/// A new version of a file, kept under a temporary name until it is whole. If it is never committed, the old
/// version stays. Devices and pipes, which cannot be replaced, are written directly. `write` gives the new
/// version the old one's owner and permissions.
class Replacement {
 public:
  explicit Replacement(const std::filesystem::path& target);
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  /// Where to write. It has the target's extension.
  const std::filesystem::path& draft() const { return draft_; }
  void write(std::string_view bytes) const;
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

void replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Finds out now, before a long render, whether `replace_file` could write that many bytes.
void check_writable(const std::filesystem::path& path, std::size_t bytes);

}  // namespace sdl
