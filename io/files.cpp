#include "io/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <limits>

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

/// As far as this user and this file system allow.
void copy_permissions(const fs::path& from, int to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  const bool has_group = fchown(to, old.st_uid, old.st_gid) == 0 || fchown(to, -1, old.st_gid) == 0;
  // Another group gets no more than everyone had.
  const mode_t lost = has_group ? 0 : S_IRWXG & ~((old.st_mode & S_IRWXO) << 3);
  fchmod(to, old.st_mode & ACCESSPERMS & ~lost);
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list;
  if (const ssize_t size = getxattr(from.c_str(), access_list, list.data(), list.size());
      size > 0 && has_group)
    fsetxattr(to, access_list, list.data(), size, 0);
}

File open_draft(const fs::path& draft, const fs::path& target) {
  if (draft != target) std::remove(draft.c_str());  // It could be a link that someone has left for us.
  File file(std::fopen(draft.c_str(), draft != target ? "wbxe" : "wbe"));
  if (!file) fail("write", target);
  if (draft != target) copy_permissions(target, fileno(file.get()));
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

std::uintmax_t room_beside(const fs::path& path) {
  std::error_code error;
  const fs::space_info space = fs::space(path.parent_path() / ".", error);
  // Some file systems give no figures.
  return error || space.capacity == 0 ? std::numeric_limits<std::uintmax_t>::max() / 2 : space.available;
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
  if (const int error = bytes > 0 ? posix_fallocate(fileno(file.get()), 0, static_cast<off_t>(bytes)) : 0) {
    fail("write", path, std::strerror(error));
  }
}

}  // namespace sdl
