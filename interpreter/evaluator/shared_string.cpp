#include "interpreter/evaluator/shared_string.h"

#include <utf8.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace sdl {

std::string valid_text(std::string_view bytes) {
  std::string text;
  utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text), U' ');
  return text;
}

struct SharedString::Buffer {
  static constexpr int characters_between_marks = 32;

  std::string bytes;
  // The rest waits until characters are first counted.
  std::optional<int> length;
  std::optional<std::string> repaired;
  std::vector<std::uint32_t> marks;  ///< Offsets in `text()`. ASCII needs none.

  std::string_view text() const { return repaired ? *repaired : bytes; }

  int count_characters() {
    if (length) return *length;
    if (std::all_of(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte < 0x80; }))
      return length.emplace(static_cast<int>(bytes.size()));
    if (!utf8::is_valid(bytes)) repaired = valid_text(bytes);
    const std::string_view valid = text();
    int count = 0;
    for (auto next = valid.begin();; utf8::unchecked::next(next), ++count) {
      if (count % characters_between_marks == 0) marks.push_back(next - valid.begin());
      if (next == valid.end()) return length.emplace(count);
    }
  }

  std::size_t offset_of(int character) const {
    if (marks.empty()) return character;
    const char* at = text().data() + marks[character / characters_between_marks];
    utf8::unchecked::advance(at, character % characters_between_marks);
    return at - text().data();
  }
};

SharedString::SharedString(std::string bytes) : buffer_(std::make_shared<Buffer>()) {
  buffer_->bytes = std::move(bytes);
}

std::string_view SharedString::bytes() const {
  if (count_ == whole) return buffer_->bytes;
  const std::size_t begin = buffer_->offset_of(first_);
  return buffer_->text().substr(begin, buffer_->offset_of(first_ + count_) - begin);
}

int SharedString::length() const { return count_ == whole ? buffer_->count_characters() : count_; }

SharedString SharedString::part(int first, int count) const {
  SharedString shared = *this;
  shared.first_ += first;
  shared.count_ = count;
  // A short part must not keep a long string alive.
  return count > buffer_->count_characters() / 2 ? shared : SharedString(std::string(shared.bytes()));
}

}  // namespace sdl
