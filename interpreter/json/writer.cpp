#include "interpreter/json/writer.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace sdl {
namespace {

using Kind = JsonValue::Kind;

void refuse_quoted_number(const JsonValue& text) {
  if (text.text().find_first_of("-.0123456789") == 0) text.fail_expected("a number without quotes");
}

void refuse_text_in_vector(const JsonValue& array) {
  for (const JsonValue& element : array.elements()) {
    if (!element.is(Kind::String)) continue;
    refuse_quoted_number(element);
    element.fail(
        fmt::format("a vector holds only numbers, but this one has the text {}", in_quotes(element.text())));
  }
}

std::vector<double> numbers_of(const JsonValue& array) {
  refuse_text_in_vector(array);
  std::vector<double> numbers;
  for (const JsonValue& element : array.elements()) numbers.push_back(element.number());
  return numbers;
}

bool is_vector(const JsonValue& value) {
  if (!value.is(Kind::Array)) return false;
  const std::vector<JsonValue> elements = value.elements();
  return elements.size() >= 2 && elements.size() <= 5 &&
         std::all_of(elements.begin(), elements.end(),
                     [](const JsonValue& element) { return element.is(Kind::Number); });
}

std::optional<Vec3> hex_colour(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  unsigned bits = 0;
  if (std::from_chars(text.begin() + 1, text.end(), bits, 16).ptr != text.end()) return std::nullopt;
  return Vec3(bits >> 16, bits >> 8 & 255, bits & 255) / 255.0;
}

bool is_one_of(Keyword keyword, std::initializer_list<Keyword> keywords) {
  return std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
}

/// Keys whose value is itself a word, which opens its block: `"type": "spotlight"`, `"pattern": "bozo"`.
bool names_kind(const JsonValue& member) {
  return (member.key() == "type" || member.key() == "pattern") && member.is(Kind::String);
}

}  // namespace

Vec3 vector_of(const JsonValue& value) {
  if (!value.is(Kind::Array) || value.elements().size() != 3)
    value.fail_expected("an array of three numbers");
  const std::vector<double> numbers = numbers_of(value);
  return {numbers[0], numbers[1], numbers[2]};
}

std::string unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  std::string message = fmt::format("unknown {} {}", what, in_quotes(word));
  if (const auto closest = closest_spelling(word, known))
    return fmt::format("{}; did you mean {}?", message, in_quotes(*closest));
  constexpr std::size_t few = 12;
  for (std::size_t i = 0; known.size() <= few && i < known.size(); ++i) {
    message += fmt::format("{}{}", i == 0 ? "; expected one of " : ", ", known[i]);
  }
  return message;
}

TokenWriter::TokenWriter(Tape prelude, std::uint32_t file, SymbolTable& symbols, Names colours)
    : symbols_(symbols), colours_(std::move(colours)), tape_(std::move(prelude)) {
  tape_.file = file;
  tape_.tokens.pop_back();
  for (Token& token : tape_.tokens) token.offset = 0;
}

Token& TokenWriter::add(TokenKind kind) {
  return tape_.tokens.emplace_back(Token{.kind = kind, .offset = offset_});
}

TokenWriter& TokenWriter::at(std::uint32_t offset) {
  offset_ = offset;
  return *this;
}

TokenWriter& TokenWriter::operator<<(Symbol symbol) {
  add(TokenKind::Word).symbol = symbol;
  return *this;
}

TokenWriter& TokenWriter::operator<<(TokenKind punctuation) {
  add(punctuation);
  return *this;
}

TokenWriter& TokenWriter::operator<<(double number) {
  add(TokenKind::Number).number = number;
  return *this;
}

TokenWriter& TokenWriter::terms(std::span<const double> values) {
  Token& token = add(TokenKind::Vector);
  token.size = values.size();
  token.index = tape_.numbers.size();
  tape_.numbers.insert(tape_.numbers.end(), values.begin(), values.end());
  return *this;
}

TokenWriter& TokenWriter::vertex(const Vec3& position, const JsonValue& first_number) {
  *this << position;
  tape_.tokens.back().offset = first_number.offset();
  return *this;
}

TokenWriter& TokenWriter::declare(Symbol name) {
  add(TokenKind::Directive).directive = Keyword::declare;
  return *this << name << TokenKind::Equal;
}

TokenWriter& TokenWriter::file_name(const JsonValue& value) {
  if (value.text().empty() || value.text().find('\0') != std::string::npos)
    value.fail_expected("a file's name");
  return at(value.offset()).string(value.text());
}

TokenWriter& TokenWriter::string(std::string written) {
  add(TokenKind::String).index = tape_.strings.size();
  tape_.strings.push_back(std::move(written));
  return *this;
}

TokenWriter& TokenWriter::colour(const JsonValue& value) {
  at(value.offset());
  if (value.is(Kind::Number)) return *this << Keyword::rgb << value.number();
  if (value.is(Kind::String)) {
    if (const auto named = colours_.find(value.text()); named != colours_.end())
      return *this << Keyword::color << named->second;
    if (const std::optional<Vec3> encoded = hex_colour(value.text()))
      return *this << Keyword::srgb << *encoded;
    std::vector<std::string_view> known;
    for (const auto& entry : colours_) known.push_back(entry.first);
    value.fail(unknown("colour", value.text(), known));
  }
  // This points at an element that is no number.
  const std::vector<double> numbers = value.is(Kind::Array) ? numbers_of(value) : std::vector<double>();
  if (numbers.size() < 3 || !is_vector(value)) value.fail_expected("a colour's name or [red, green, blue]");
  return (*this << Keyword::color).terms(numbers);
}

Keyword TokenWriter::keyword_spelt(const std::string& word, const JsonValue& value, std::uint32_t offset) {
  const Keyword keyword = word.empty() ? Keyword::none : keyword_of(symbols_.intern(word));
  if (keyword != Keyword::none) return keyword;
  std::vector<std::string_view> known;
  for (int i = 1; i < static_cast<int>(Keyword::end_of_list); ++i)
    known.push_back(spelling(static_cast<Keyword>(i)));
  if (offset == value.offset()) value.fail(unknown(value.key(), word, known));
  value.fail_at_key(unknown("key", word, known));
}

void TokenWriter::argument(const JsonValue& value) {
  at(value.offset());
  if (value.is(Kind::Number)) {
    *this << value.number();
  } else if (value.is(Kind::String)) {
    refuse_quoted_number(value);
    colour(value);
  } else if (is_vector(value)) {
    terms(numbers_of(value));
  } else if (value.is(Kind::Object)) {
    (*this << TokenKind::LeftBrace).items(value).close();
  } else {
    if (value.is(Kind::Array)) refuse_text_in_vector(value);
    value.fail_expected("a number, a vector, a colour or an object");
  }
}

void TokenWriter::blend_map(const JsonValue& entries, bool of_colours) {
  *this << TokenKind::LeftBrace;
  for (const JsonValue& entry : entries.elements()) {
    const std::vector<JsonValue> pair = entry.elements();
    if (pair.size() != 2) entry.fail_expected("[position, value]");
    at(entry.offset()) << TokenKind::LeftBracket << pair[0].number() << TokenKind::Comma;
    if (pair[1].is(Kind::Object) && !of_colours) {
      items(pair[1]);
    } else {
      colour(pair[1]);
    }
    *this << TokenKind::RightBracket;
  }
  close();
}

TokenWriter& TokenWriter::item(const JsonValue& member) {
  using enum Keyword;
  const Keyword key = keyword_spelt(member.key(), member, member.key_offset());
  if (member.is(Kind::Boolean) && !member.boolean()) {
    const bool may_be_on_unasked = is_one_of(key, {media_interaction, collect, reflection, refraction});
    return may_be_on_unasked ? at(member.key_offset()) << key << 0.0 : *this;
  }
  if (is_one_of(key, {color, Keyword::colour})) return this->colour(member);
  at(member.key_offset()) << key;
  if (member.is(Kind::Boolean)) return *this;
  if (is_one_of(key, {png, jpeg, gif, tga, ppm, pgm, bmp, tiff, hdr, exr, df3})) return file_name(member);
  if (key == density_file) return member.is(Kind::Object) ? items(member) : file_name(member);
  if (member.is(Kind::String) &&
      is_one_of(key, {location, look_at, direction, up, right, sky, point_at, focal_point, translate, rotate,
                      scale, gradient, turbulence})) {
    refuse_quoted_number(member);
    member.fail(fmt::format("expected a vector of numbers, found the text {}", in_quotes(member.text())));
  }
  if (is_one_of(key, {color_map, colour_map, pigment_map, texture_map, normal_map})) {
    blend_map(member, key == color_map || key == colour_map);
  } else if (member.is(Kind::Array) &&
             (is_one_of(key, {shutter, blur_samples, angle}) || !is_vector(member))) {
    const bool lists_colours =
        is_one_of(key, {checker, brick, hexagon, square, triangular, cubic, reflection, pigment, scattering});
    if (!lists_colours) refuse_text_in_vector(member);
    bool is_first = true;
    for (const JsonValue& element : member.elements()) {
      if (!std::exchange(is_first, false)) *this << TokenKind::Comma;
      argument(element);
    }
  } else {
    argument(member);
  }
  return *this;
}

TokenWriter& TokenWriter::items(const JsonValue& object, std::initializer_list<std::string_view> excepted) {
  std::vector<JsonValue> members = object.members();
  std::stable_partition(members.begin(), members.end(), names_kind);
  for (const JsonValue& member : members) {
    if (std::find(excepted.begin(), excepted.end(), member.key()) != excepted.end()) continue;
    if (!names_kind(member)) {
      item(member);
    } else if (member.text() != "point") {  // The language has no word for the plain kind of light.
      at(member.offset()) << keyword_spelt(member.text(), member, member.offset());
    }
  }
  return *this;
}

std::shared_ptr<const Tape> TokenWriter::finish() {
  add(TokenKind::End);
  return std::make_shared<const Tape>(std::move(tape_));
}

}  // namespace sdl
