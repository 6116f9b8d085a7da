#include "io/meshes/wavefront.h"

#include <fmt/format.h>

#include "core/error.h"

namespace sdl {

WavefrontStatements::WavefrontStatements(const std::filesystem::path& path, std::string label)
    : file_(path, std::ios::binary), label_(std::move(label)) {
  if (!file_) throw InputError(std::generic_category().message(errno));
}

bool WavefrontStatements::next() {
  statement_.clear();
  if (!append_line()) return false;
  // A comment may end in a Windows folder's name.
  while (statement_.ends_with('\\') && without_comment(statement_).ends_with('\\')) {
    statement_.back() = ' ';
    append_line();
  }
  std::string_view rest = without_byte_order_mark(statement_);
  keyword_ = take_word(rest);
  argument_ = without_blanks(rest);
  return true;
}

std::string WavefrontStatements::placed(std::string_view message) const {
  return fmt::format("line {}{}: {}", line_number_, label_, message);
}

void WavefrontStatements::fail(std::string_view message) const { throw InputError(placed(message)); }

bool WavefrontStatements::append_line() {
  if (unread_.empty()) {
    if (!std::getline(file_, buffer_)) return false;
    unread_ = buffer_;
  }
  const std::string_view line = unread_.substr(0, unread_.find('\r'));
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  ++line_number_;
  if (line.find('\0') != std::string::npos) fail("this is not plain text; save the file as UTF-8");
  statement_ += line.substr(0, line.find_last_not_of(" \t") + 1);
  return true;
}

std::string_view without_comment(std::string_view text) {
  std::size_t comment = text.find('#');
  while (comment != std::string::npos && comment > 0 && !is_blank(text[comment - 1])) {
    comment = text.find('#', comment + 1);
  }
  return without_blanks(text.substr(0, comment));
}

}  // namespace sdl
