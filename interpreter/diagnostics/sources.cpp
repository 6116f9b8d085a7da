#include "interpreter/diagnostics/sources.h"

#include <algorithm>
#include <deque>

#include "interpreter/diagnostics/printable.h"
#include "io/files.h"

namespace sdl {
namespace {

struct Source {
  std::string text;
  std::string name;
  std::filesystem::path path;
  std::vector<std::uint32_t> line_starts;  ///< Found for the first message.
};

/// A line ends at LF, CR LF or CR.
std::vector<std::uint32_t> find_line_starts(const std::string& text) {
  std::vector<std::uint32_t> starts{0};
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) starts.push_back(i + 1);
  }
  return starts;
}

int count_characters(std::string_view utf8) {
  return static_cast<int>(std::count_if(utf8.begin(), utf8.end(), [](char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace

struct Sources::State {
  std::deque<Source> files{1};
  std::size_t bytes = 0;
};

Sources::Sources() : state_(std::make_unique<State>()) {}
Sources::~Sources() = default;

std::uint32_t Sources::load(const std::filesystem::path& path, std::string shown_name) {
  return add(read_file(path), std::move(shown_name), path);
}

std::uint32_t Sources::add(std::string text, std::string shown_name, std::filesystem::path path) {
  state_->bytes += sizeof(Source) + text.size();
  state_->files.push_back({std::move(text), std::move(shown_name), std::move(path)});
  return last_file();
}

std::uint32_t Sources::last_file() const { return static_cast<std::uint32_t>(state_->files.size() - 1); }
std::string_view Sources::text(std::uint32_t file) const { return state_->files[file].text; }
const std::string& Sources::name(std::uint32_t file) const { return state_->files[file].name; }
const std::filesystem::path& Sources::path(std::uint32_t file) const { return state_->files[file].path; }
std::size_t Sources::bytes() const { return state_->bytes; }

SourcePlace Sources::place(Location location) const {
  if (location.file == 0) return {};
  Source& file = state_->files[location.file];
  if (file.line_starts.empty()) file.line_starts = find_line_starts(file.text);
  const std::string_view text = file.text;
  const std::size_t offset = std::min<std::size_t>(location.offset, text.size());
  const auto next_line = std::upper_bound(file.line_starts.begin(), file.line_starts.end(), offset);

  // Exporters write lines of megabytes, so only this many bytes are shown on each side.
  constexpr std::size_t window = 100;
  std::string_view before = text.substr(next_line[-1], offset - next_line[-1]);
  if (before.starts_with(byte_order_mark)) before.remove_prefix(byte_order_mark.size());
  const std::size_t hidden = before.size() - std::min(before.size(), window);
  const std::string shown_before = printable(before.substr(hidden));
  const std::string left = (hidden > 0 ? "..." : "") + shown_before;

  std::string_view after = text.substr(offset, window + 1);
  after = after.substr(0, after.find_first_of("\r\n"));
  const std::string right = printable(after.substr(0, window)) + (after.size() > window ? "..." : "");

  return {.file = file.name,
          .line = static_cast<int>(next_line - file.line_starts.begin()),
          .column = count_characters(hidden > 0 ? before : shown_before) + 1,
          .excerpt = left + right,
          .caret = count_characters(left),
          .location = location};
}

}  // namespace sdl
