#include "interpreter/evaluator/strings.h"

#include <fmt/format.h>
#include <utf8.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>

#include "core/limits.h"
#include "interpreter/evaluator/expressions.h"

namespace sdl {
namespace {

enum class Literals { Decoded, AsWritten };

std::string read_text(Evaluator& ev, Literals literals);
SharedString read_shared_text(Evaluator& ev, Literals literals);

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

SharedString read_substring(Evaluator& ev, Literals literals) {
  const SharedString text = read_shared_text(ev, literals);
  ev.accept(TokenKind::Comma);
  const int first = int_argument(ev);
  const int count = int_argument(ev);
  const int length = text.length();
  if (first == 0 && count >= 0 && count <= length + 1) {
    ev.warn_once(ev.stream.last_location(),
                 "positions in a string start at 1; from 0, 'substr' gives nothing");
    return SharedString(std::string());
  }
  if (first < 1 || count < 0 || first - 1 > length - count) {
    ev.fail(
        ev.stream.last_location(),
        fmt::format("cannot take {} characters from position {} of a string of {}", count, first, length));
  }
  return text.part(first - 1, count);
}

std::string call_substr(Evaluator& ev, Literals literals) {
  return std::string(read_substring(ev, literals).bytes());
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

/// Starts at the function's name.
template <class Result>
Result read_string_call(Evaluator& ev, Result (*read_arguments)(Evaluator&, Literals), Literals literals) {
  ev.check_stack();
  ev.advance();
  ev.expect(TokenKind::LeftParen);
  Result result = read_arguments(ev, literals);
  ev.expect(TokenKind::RightParen);
  return result;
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
    return std::string(named->bytes());
  }
  const StringFunction function = string_function(ev.keyword(token));
  if (function == nullptr) fail_expected_string(ev);
  std::string text = read_string_call(ev, function, literals);
  check_length(ev, text.size());
  return text;
}

/// The long literals that were decoded lately, by their place, for a loop that walks through one.
struct LongLiterals {
  static constexpr std::size_t least_bytes = 128;
  static constexpr std::size_t most_kept = 64;
  std::map<std::pair<std::uint32_t, std::uint32_t>, SharedString> decoded;
};

SharedString read_long_literal(Evaluator& ev) {
  auto& decoded = ev.builder.shared<LongLiterals>().decoded;
  const std::pair place(ev.stream.location().file, ev.stream.location().offset);
  if (const auto known = decoded.find(place); known != decoded.end()) {
    ev.advance();
    return known->second;
  }
  if (decoded.size() == LongLiterals::most_kept) decoded.clear();
  return decoded.emplace(place, read_text(ev, Literals::Decoded)).first->second;
}

SharedString read_shared_text(Evaluator& ev, Literals literals) {
  const Token& token = ev.peek();
  if (token.kind == TokenKind::String && literals == Literals::Decoded &&
      ev.stream.string(token).size() >= LongLiterals::least_bytes) {
    return read_long_literal(ev);
  }
  if (const auto* const named = std::get_if<SharedString>(ev.named_by(token))) {
    ev.advance();
    return *named;
  }
  if (ev.keyword(token) == Keyword::substr) return read_string_call(ev, read_substring, literals);
  return SharedString(read_text(ev, literals));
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

/// Latin-1 is the same but for the bytes from 0x80 to 0x9F, which it leaves to control characters.
std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view own_characters = u"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
  std::string text;
  for (const unsigned char byte : bytes)
    utf8::append(static_cast<char32_t>(byte >= 0x80 && byte < 0xA0 ? own_characters[byte - 0x80] : byte),
                 text);
  return text;
}

}  // namespace

bool starts_string(Evaluator& ev, const Token& token) {
  if (token.kind != TokenKind::Word) return token.kind == TokenKind::String;
  const Value* const value = ev.named_by(token);
  return value != nullptr ? std::holds_alternative<SharedString>(*value)
                          : string_function(ev.keyword(token)) != nullptr;
}

std::string read_string(Evaluator& ev) { return read_text(ev, Literals::Decoded); }
SharedString read_shared_string(Evaluator& ev) { return read_shared_text(ev, Literals::Decoded); }

std::string read_file_name(Evaluator& ev) {
  return read_text(ev, ev.version() < 3.8 ? Literals::AsWritten : Literals::Decoded);
}

std::string decode_literal(Evaluator& ev, Location at, const std::string& written) {
  if (ev.version() >= 3.8 && !utf8::is_valid(written))
    return decode_literal(ev, at, from_windows_1252(written));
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

int first_character(std::string_view text) {
  const std::string start = valid_text(text.substr(0, 4));
  return start.empty() ? 0 : static_cast<int>(utf8::peek_next(start.begin(), start.end()));
}

int first_difference(std::string_view left, std::string_view right) {
  const auto [in_left, in_right] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
  return (in_left == left.end() ? 0 : static_cast<unsigned char>(*in_left)) -
         (in_right == right.end() ? 0 : static_cast<unsigned char>(*in_right));
}

double leading_number(std::string_view text) {
  constexpr std::string_view blanks = " \t\n\v\f\r";
  constexpr std::size_t longest_number = 1024;
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return std::strtod(std::string(text.substr(0, longest_number)).c_str(), nullptr);
}

}  // namespace sdl
