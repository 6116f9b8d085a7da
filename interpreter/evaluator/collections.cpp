#include "interpreter/evaluator/collections.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/evaluator/declarations.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/messages.h"
#include "interpreter/evaluator/references.h"

namespace sdl {
namespace {

bool accept_held(Evaluator& ev, Keyword keyword) {
  if (ev.keyword(ev.peek_held()) != keyword) return false;
  ev.advance();
  return true;
}

[[noreturn]] void fail_too_large(Evaluator& ev, Location at) {
  ev.fail(at, fmt::format("an array may have at most {} elements", limits::array_elements));
}

std::vector<std::uint32_t> read_sizes(Evaluator& ev) {
  std::vector<std::uint32_t> sizes;
  double element_count = 1;
  while (ev.peek_held().kind == TokenKind::LeftBracket) {
    ev.advance();
    const Location at = ev.stream.location();
    const double size = std::trunc(read_enclosed_float(ev));
    element_count *= size;
    if (!(size >= 1)) ev.fail(at, fmt::format("an array's size must be at least 1, found {}", size));
    if (element_count > limits::array_elements) fail_too_large(ev, at);
    if (sizes.size() == limits::array_dimensions) {
      ev.fail(at, fmt::format("an array may have at most {} dimensions", limits::array_dimensions));
    }
    sizes.push_back(static_cast<std::uint32_t>(size));
    ev.expect(TokenKind::RightBracket);
  }
  return sizes;
}

/// Reads the braces after an array's sizes.
class Initializer {
 public:
  Initializer(Evaluator& ev, Array& array, bool is_optional)
      : ev_(ev), array_(array), is_optional_(is_optional) {}

  void read_list() {
    ev_.expect(TokenKind::LeftBrace);
    const Location brace = ev_.stream.last_location();
    while (!ev_.accept(TokenKind::RightBrace)) {
      if (ev_.peek().kind == TokenKind::End) fail_unclosed(ev_, brace, "an item or the array's closing '}'");
      read_element();
      ev_.accept(TokenKind::Comma);
    }
  }

  /// The braces that fill one dimension, and those inside them.
  void read_dimension(std::size_t dimension) {
    ev_.expect(TokenKind::LeftBrace);
    const Location brace = ev_.stream.last_location();
    const std::uint32_t size = array_.sizes()[dimension];
    const bool is_last = dimension + 1 == array_.sizes().size();
    for (std::uint32_t index = 0; index < size; ++index) {
      if (ev_.peek().kind == TokenKind::RightBrace && !(is_last && is_optional_)) {
        ev_.fail(ev_.stream.location(), fmt::format("the array needs {} items here, found {}", size, index));
      }
      if (is_last) {
        read_element();
      } else {
        read_dimension(dimension + 1);
      }
      ev_.accept(TokenKind::Comma);
    }
    if (!ev_.accept(TokenKind::RightBrace))
      fail_unclosed(ev_, brace, fmt::format("'}}' after the array's {} items", size));
  }

 private:
  void read_element() {
    const bool is_absent = is_optional_ && accept_absent_value(ev_);
    const std::uint32_t element = next_element_++;
    if (is_absent && !array_.grows()) return;
    Value* const value = array_.writable(element);
    if (value == nullptr) fail_too_large(ev_, ev_.stream.location());
    if (!is_absent) read_value(ev_, *value);
  }

  Evaluator& ev_;
  Array& array_;
  bool is_optional_;
  std::uint32_t next_element_ = 0;
};

}  // namespace

SharedArray read_array(Evaluator& ev) {
  ev.check_stack();
  accept_held(ev, Keyword::mixed);  // Every array may hold values of several kinds.
  std::vector<std::uint32_t> sizes = read_sizes(ev);
  SharedArray array = sizes.empty() ? std::make_shared<Array>() : std::make_shared<Array>(std::move(sizes));
  const bool is_optional = accept_held(ev, Keyword::optional);
  if (!is_optional && ev.peek_held().kind != TokenKind::LeftBrace) return array;
  Initializer initializer(ev, *array, is_optional);
  if (array->grows()) {
    initializer.read_list();
  } else {
    initializer.read_dimension(0);
  }
  return array;
}

SharedDictionary read_dictionary(Evaluator& ev) {
  ev.check_stack();
  SharedDictionary dictionary = std::make_shared<Dictionary>();
  if (ev.peek_held().kind != TokenKind::LeftBrace) return dictionary;
  const Location brace = ev.stream.location();
  ev.advance();
  while (!ev.accept(TokenKind::RightBrace)) {
    if (!starts_selector(ev.peek().kind))
      fail_unclosed(ev, brace, "an entry such as .key: 1 or [\"key\"]: 1, or the dictionary's closing '}'");
    Value& value = dictionary->writable(read_key(ev));
    ev.expect(TokenKind::Colon);
    read_value(ev, value);
    ev.accept(TokenKind::Comma);
  }
  return dictionary;
}

}  // namespace sdl
