#include "app/log_file.h"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <utility>

#include "app/inputs.h"

namespace sdl {

namespace fs = std::filesystem;

LogFile::LogFile(const fs::path& path) : path_(path) {
  std::error_code ignored;
  existed_ = fs::exists(fs::symlink_status(path, ignored));
  file_ = open_for_writing(path, "ae");
  if (!fs::is_regular_file(path, ignored)) return;
  old_size_ = fs::file_size(path);
  old_age_ = fs::last_write_time(path);
}

bool LogFile::is(const fs::path& file) const {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && fs::equivalent(path_, file, ignored);
}

void LogFile::write(std::string_view text) {
  try {
    if (failure_.empty()) write_all(file_.get(), text, path_);
  } catch (const InputError& error) {
    failure_ = error.what();
  }
}

void LogFile::drop_old_text() {
  if (!std::exchange(old_age_, std::nullopt) || old_size_ == 0) return;
  std::ifstream from(path_, std::ios::binary);
  std::fstream to(path_, std::ios::binary | std::ios::in | std::ios::out);
  from.seekg(static_cast<std::streamoff>(old_size_));
  std::uintmax_t size = 0;
  for (std::array<char, 1 << 16> block; from.read(block.data(), block.size()).gcount() > 0;
       size += from.gcount())
    to.write(block.data(), from.gcount());
  std::error_code error;
  if (to.flush()) fs::resize_file(path_, size, error);
  if (!to || error) failure_ = fmt::format("cannot remove the old text of '{}'", path_.string());
}

void LogFile::yield_to(const fs::path& input) {
  file_.reset();
  if (const auto age = std::exchange(old_age_, std::nullopt)) {
    std::error_code ignored;
    fs::resize_file(path_, old_size_, ignored);
    fs::last_write_time(path_, *age, ignored);
    if (!existed_) fs::remove(path_, ignored);
  }
  failure_ = refusal_to_replace(input, path_, "log").what();
  throw InputError(failure_);
}

}  // namespace sdl
