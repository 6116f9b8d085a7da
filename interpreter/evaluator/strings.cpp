#include "interpreter/evaluator/strings.h"

#include <fmt/format.h>
#include <utf8.h>

#include <charconv>
#include <cstdio>
#include <ctime>

#include "core/limits.h"
#include "interpreter/evaluator/expressions.h"

namespace sdl {
namespace {

enum class Literals { Decoded, AsWritten };

std::string read_text(Evaluator& ev, Literals literals);

/// As in POV-Ray, a byte that is not text becomes a space.
std::string valid_text(const std::string& bytes) { return utf8::replace_invalid(bytes, U' '); }

bool is_character(std::uint32_t code) { return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF); }

void check_length(Evaluator& ev, std::size_t length) {
  if (length > limits::string_length) {
    ev.fail(ev.stream.last_location(),
            fmt::format("a string would be longer than {} bytes", limits::string_length));
  }
}

int int_argument(Evaluator& ev) {
  const int value = to_int(ev, read_float(ev));
  ev.accept(TokenKind::Comma);
  return value;
}

std::string text_argument(Evaluator& ev, Literals literals) {
  std::string text = read_text(ev, literals);
  ev.accept(TokenKind::Comma);
  return text;
}

/// The last two arguments of `str` and `vstr`.
class NumberFormat {
 public:
  explicit NumberFormat(Evaluator& ev) : width_(int_argument(ev)), decimals_(int_argument(ev)) {
    check_length(ev, std::max(std::abs(width_), decimals_));
  }

  std::string operator()(double value) const {
    const int decimals = decimals_ < 0 ? 6 : decimals_;
    constexpr int longest_whole_part = 311;
    std::string text(std::max(std::abs(width_), decimals + longest_whole_part), '\0');
    text.resize(std::snprintf(text.data(), text.size() + 1, width_ < 0 ? "%0*.*f" : "%*.*f", std::abs(width_),
                              decimals, value));
    return text;
  }

 private:
  int width_;
  int decimals_;
};

std::string call_str(Evaluator& ev, Literals) {
  const double value = read_enclosed_float(ev);
  ev.accept(TokenKind::Comma);
  return NumberFormat(ev)(value);
}

std::string call_vstr(Evaluator& ev, Literals literals) {
  const int count = std::clamp(int_argument(ev), 2, int{color_size});
  const Numbers vector = read_numbers(ev);
  ev.accept(TokenKind::Comma);
  const std::string separator = text_argument(ev, literals);
  const NumberFormat format(ev);
  std::string text = format(vector.terms[0]);
  for (int term = 1; term < count; ++term) text += separator + format(vector.terms[term]);
  return text;
}

std::string call_concat(Evaluator& ev, Literals literals) {
  std::string text;
  do {
    text += text_argument(ev, literals);
    check_length(ev, text.size());
  } while (ev.peek().kind != TokenKind::RightParen);
  return text;
}

std::string call_chr(Evaluator& ev, Literals) {
  const int code = int_argument(ev);
  if (!is_character(code))
    ev.fail(ev.stream.last_location(), fmt::format("no character has the code {}", code));
  std::string text;
  if (code != 0) utf8::append(static_cast<char32_t>(code), text);
  return text;
}

std::string call_substr(Evaluator& ev, Literals literals) {
  const std::string text = valid_text(text_argument(ev, literals));
  const int first = int_argument(ev);
  const int count = int_argument(ev);
  const int length = character_count(text);
  if (first < 1 || count < 0 || first - 1 > length - count) {
    ev.fail(
        ev.stream.last_location(),
        fmt::format("cannot take {} characters from position {} of a string of {}", count, first, length));
  }
  auto begin = text.begin();
  utf8::advance(begin, first - 1, text.end());
  auto end = begin;
  utf8::advance(end, count, text.end());
  return {begin, end};
}

/// Moves the ASCII letters of one case to the other.
template <char from_a, char to_a>
std::string call_change_case(Evaluator& ev, Literals literals) {
  std::string text = text_argument(ev, literals);
  for (char& letter : text) {
    if (letter >= from_a && letter < from_a + 26) letter = static_cast<char>(letter - from_a + to_a);
  }
  return text;
}

std::string call_datetime(Evaluator& ev, Literals literals) {
  const double days = read_float(ev);
  if (!(std::abs(days) < 1e9)) ev.fail(ev.stream.last_location(), "this date is out of range");
  ev.accept(TokenKind::Comma);
  const std::string format =
      ev.peek().kind == TokenKind::RightParen ? "%Y-%m-%d %H:%M:%SZ" : text_argument(ev, literals);
  const std::time_t seconds = std::llround(days * seconds_in_a_day + year_2000_in_seconds);
  std::tm date{};
  gmtime_r(&seconds, &date);
  std::string text(format.size() + 1024, '\0');
  text.resize(std::strftime(text.data(), text.size(), format.c_str(), &date));
  return text;
}

/// Reads what stands between a call's parentheses.
using StringFunction = std::string (*)(Evaluator&, Literals);

StringFunction string_function(Keyword keyword) {
  switch (keyword) {
    case Keyword::chr: return call_chr;
    case Keyword::concat: return call_concat;
    case Keyword::datetime: return call_datetime;
    case Keyword::str: return call_str;
    case Keyword::strlwr: return call_change_case<'A', 'a'>;
    case Keyword::strupr: return call_change_case<'a', 'A'>;
    case Keyword::substr: return call_substr;
    case Keyword::vstr: return call_vstr;
    default: return nullptr;
  }
}

[[noreturn]] void fail_expected_string(Evaluator& ev) {
  std::vector<Keyword> functions;
  for (auto word = Keyword::none; word != Keyword::end_of_reserved;
       word = Keyword(static_cast<int>(word) + 1)) {
    if (string_function(word) != nullptr) functions.push_back(word);
  }
  ev.fail_expected("a string", functions);
}

std::string read_text(Evaluator& ev, Literals literals) {
  const Token& token = ev.peek();
  if (token.kind == TokenKind::String) {
    ev.advance();
    const std::string& written = ev.stream.string(token);
    return literals == Literals::AsWritten ? written : decode_literal(ev, ev.stream.last_location(), written);
  }
  if (const auto* const named = std::get_if<SharedString>(ev.named_by(token))) {
    ev.advance();
    return **named;
  }
  const StringFunction function = string_function(ev.keyword(token));
  if (function == nullptr) fail_expected_string(ev);
  ev.check_stack();
  ev.advance();
  ev.expect(TokenKind::LeftParen);
  std::string text = function(ev, literals);
  ev.expect(TokenKind::RightParen);
  check_length(ev, text.size());
  return text;
}

/// Appends what the escape at the start of `rest`, after its backslash, stands for. Returns its length, or 0
/// if it is no escape.
std::size_t append_escape(std::string_view rest, std::string& text) {
  constexpr std::string_view letters = "abfnrtv\\'\"";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"";
  if (rest.empty()) return 0;
  if (const std::size_t found = letters.find(rest[0]); found != std::string_view::npos) {
    text += meanings[found];
    return 1;
  }
  constexpr std::size_t unicode_length = 5;
  if (rest[0] != 'u' || rest.size() < unicode_length) return 0;
  std::uint32_t code = 0;
  const char* const end = rest.data() + unicode_length;
  if (std::from_chars(rest.data() + 1, end, code, 16).ptr != end || !is_character(code)) return 0;
  utf8::append(static_cast<char32_t>(code), text);
  return unicode_length;
}

}  // namespace

bool starts_string(Evaluator& ev, const Token& token) {
  if (token.kind != TokenKind::Word) return token.kind == TokenKind::String;
  const Value* const value = ev.named_by(token);
  return value != nullptr ? std::holds_alternative<SharedString>(*value)
                          : string_function(ev.keyword(token)) != nullptr;
}

std::string read_string(Evaluator& ev) { return read_text(ev, Literals::Decoded); }
std::string read_file_name(Evaluator& ev) { return read_text(ev, Literals::AsWritten); }

std::string decode_literal(Evaluator& ev, Location at, const std::string& written) {
  std::string text;
  for (std::size_t next = 0; next < written.size();) {
    const char character = written[next++];
    if (character == '\\') {
      const std::size_t length = append_escape(std::string_view(written).substr(next), text);
      next += length;
      if (length > 0) continue;
      ev.warn_once(at, "this string has a backslash that starts no escape; write '\\\\' for a backslash");
    }
    text += character;
  }
  if (utf8::is_valid(text)) return text;
  ev.warn_once(at, "this string is not UTF-8, so its accented letters become spaces; save the file as UTF-8");
  return valid_text(text);
}

int character_count(const std::string& text) {
  const std::string valid = valid_text(text);
  return static_cast<int>(utf8::distance(valid.begin(), valid.end()));
}

int first_character(const std::string& text) {
  const std::string start = valid_text(text.substr(0, 4));
  return start.empty() ? 0 : static_cast<int>(utf8::peek_next(start.begin(), start.end()));
}

}  // namespace sdl
