#include "io/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "core/error.h"
#include "core/limits.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view reason) {
  throw InputError(fmt::format("cannot {} '{}': {}", action, path.string(), reason));
}

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  fail(action, path, std::strerror(errno));
}

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

File open_draft(const fs::path& draft, const fs::path& target) {
  if (draft != target) std::remove(draft.c_str());  // It could be a link that someone has left for us.
  File file(std::fopen(draft.c_str(), draft != target ? "wbxe" : "wbe"));
  if (!file) fail("write", target);
  return file;
}

}  // namespace

bool lies_under(const fs::path& real_path, const fs::path& folder) {
  std::error_code error;
  const fs::path real_folder = fs::canonical(folder / ".", error);
  return !error &&
         std::mismatch(real_folder.begin(), real_folder.end(), real_path.begin(), real_path.end()).first ==
             real_folder.end();
}

bool has_extension(const fs::path& path, const char* extension) {
  return strcasecmp(path.extension().c_str(), extension) == 0;
}

std::string read_file(const fs::path& path) {
  if (is_device_or_pipe(path)) fail("read", path, "it is not a regular file");
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail("read", path, error.message());
  if (size > limits::source_bytes) fail("read", path, "it is too large");
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail("read", path);
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  if (std::ferror(file.get()) != 0) fail("read", path);
  return bytes;
}

std::string read_standard_input() {
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
    bytes.append(block.data(), size);
    if (bytes.size() > limits::source_bytes) fail("read", "standard input", "it is too large");
  }
  if (std::ferror(stdin) != 0) fail("read", "standard input");
  return bytes;
}

File open_for_writing(const fs::path& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode));
  if (!file) fail("write", path);
  return file;
}

void write_all(std::FILE* file, std::string_view bytes, const fs::path& path) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0) {
    fail("write", path);
  }
}

Replacement::Replacement(const fs::path& target) : target_(target), draft_(target) {
  if (is_device_or_pipe(target)) return;
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) fail("write", target, "it is a folder");
  if (fs::is_symlink(target, ignored))
    target_ = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
  if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail("write", target);
  // The hash keeps the name short however long the target's is.
  draft_ = target_.parent_path() / fmt::format(".sdlrender-{}-{:x}{}", getpid(), fs::hash_value(target_),
                                               target.extension().string());
}

Replacement::~Replacement() {
  if (draft_ != target_) std::remove(draft_.c_str());
}

void Replacement::write(std::string_view bytes) const {
  File file = open_draft(draft_, target_);
  write_all(file.get(), bytes, target_);
  if (std::fclose(file.release()) != 0) fail("write", target_);
}

void Replacement::commit() {
  if (draft_ != target_ && std::rename(draft_.c_str(), target_.c_str()) != 0) fail("write", target_);
  draft_ = target_;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  Replacement replacement(path);
  replacement.write(bytes);
  replacement.commit();
}

void check_writable(const fs::path& path, std::size_t bytes) {
  if (is_device_or_pipe(path)) return;
  const Replacement trial(path);
  const File file = open_draft(trial.draft(), path);
  if (const int error = posix_fallocate(fileno(file.get()), 0, static_cast<off_t>(bytes))) {
    fail("write", path, std::strerror(error));
  }
}

}  // namespace sdl
