#include "app/state_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>
#include <fstream>
#include <optional>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/error.h"

namespace sdl {
namespace {

constexpr std::string_view title = "sdlrender state, format ";
constexpr int format_version = 1;

struct Head {
  StateFile::Kind kind;
  std::uint32_t size;
  std::uint64_t number;
  std::uint64_t hash_of_bytes;
  std::uint64_t own_hash;  ///< So that a damaged size is not taken for a record cut short.

  std::string_view bytes() const { return {reinterpret_cast<const char*>(this), sizeof(Head)}; }
  std::uint64_t expected_hash() const { return hash_of(bytes().substr(0, offsetof(Head, own_hash))); }
};

std::string first_line() { return fmt::format("{}{}\n", title, format_version); }

std::string encoded(const StateFile::Record& record) {
  Head head{record.kind, static_cast<std::uint32_t>(record.bytes.size()), record.number,
            hash_of(record.bytes)};
  head.own_hash = head.expected_hash();
  return std::string(head.bytes()) + record.bytes;
}

/// Nothing if the file ends before the record does.
std::optional<StateFile::Record> read_record(std::FILE* file, long offset, long file_size) {
  const auto damaged = [&] { return InputError(fmt::format("it is damaged at byte {}", offset)); };
  Head head{};
  if (std::fseek(file, offset, SEEK_SET) != 0 || std::fread(&head, sizeof head, 1, file) != 1)
    return std::nullopt;
  if (head.own_hash != head.expected_hash()) throw damaged();
  if (head.size > file_size - std::ftell(file)) return std::nullopt;
  std::string bytes(head.size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  if (hash_of(bytes) != head.hash_of_bytes) throw damaged();
  return StateFile::Record{head.kind, head.number, std::move(bytes)};
}

}  // namespace

std::uint64_t hash_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

std::uint64_t hash_of_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? hash_of(read_file(path)) : 0;
}

bool StateFile::is_foreign() const {
  std::error_code ignored;
  if (!std::filesystem::exists(path_, ignored)) return false;
  if (!std::filesystem::is_regular_file(path_, ignored)) return true;
  std::string start(title.size(), '\0');
  start.resize(std::ifstream(path_).read(start.data(), std::ssize(start)).gcount());
  return !title.starts_with(start);
}

void StateFile::create(const Record& first, const std::function<void(StateFile&)>& fill) {
  if (is_foreign())
    throw InputError(fmt::format("'{}' is not a state file, and is left alone", path_.string()));
  const std::string start = first_line() + encoded(first);
  Replacement replacement(path_);
  replacement.write(start);
  StateFile draft(path_);
  draft.file_ = open_for_writing(replacement.draft(), "r+be");
  draft.end_ = static_cast<long>(start.size());
  if (fill) fill(draft);
  replacement.commit();
  *this = std::move(draft);
}

void StateFile::reopen(const std::function<void(Record&&, long)>& visit) {
  const auto size = static_cast<long>(std::filesystem::file_size(path_));
  File file = open_for_writing(path_, "r+be");
  std::string line = first_line();
  line.resize(std::fread(line.data(), 1, line.size(), file.get()));
  if (!line.starts_with(title)) throw InputError("it is damaged, or is not a state file");
  if (line != first_line()) throw InputError(fmt::format("its format version is not {}", format_version));
  end_ = static_cast<long>(line.size());
  while (std::optional<Record> record = read_record(file.get(), end_, size)) {
    visit(std::move(*record), end_);
    end_ = std::ftell(file.get());
  }
  if (end_ == static_cast<long>(line.size())) throw InputError("it is damaged: its start is cut short");
  file_ = std::move(file);
  cut_at(end_);
}

void StateFile::append(const Record& record) {
  const std::string bytes = encoded(record);
  std::fseek(file_.get(), end_, SEEK_SET);
  write_all(file_.get(), bytes, path_);
  end_ += static_cast<long>(bytes.size());
}

StateFile::Record StateFile::read_at(long offset) {
  std::optional<Record> record = read_record(file_.get(), offset, end_);
  if (!record) throw InputError("it was cut short while in use");
  return std::move(*record);
}

void StateFile::cut_at(long offset) {
  if (ftruncate(fileno(file_.get()), offset) != 0) throw InputError(std::strerror(errno));
  end_ = offset;
}

void StateFile::remove() {
  file_.reset();
  if (!is_foreign()) std::remove(path_.c_str());
}

}  // namespace sdl
