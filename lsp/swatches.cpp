#include "lsp/swatches.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "core/color.h"
#include "io/files.h"

namespace sdl::lsp {
namespace {

constexpr Keyword channel_words[] = {Keyword::red, Keyword::green, Keyword::blue, Keyword::filter,
                                     Keyword::transmit};
constexpr int filter_term = 3, transmit_term = 4;

struct WrittenColor {
  const Token* first;
  const Token* last = nullptr;
  std::array<double, 5> terms{};
  bool is_srgb = false;
  bool has_filter = false;
  bool has_transmit = false;
};

/// The space of the file's `rgb` colours. An include that says nothing is taken to serve a modern scene.
Gamma working_gamma(const Document& document) {
  bool is_old = has_extension(document.path, ".pov");
  for (const Token& token : document.tape.tokens) {
    if (token.kind == TokenKind::End) break;
    const Token& next = (&token)[1];
    if (keyword_of(token) == Keyword::assumed_gamma) {
      if (next.kind == TokenKind::Number && next.number > 0.01 && next.number < 100)
        return Gamma::power(static_cast<float>(next.number));
      if (keyword_of(next) == Keyword::srgb) return Gamma::srgb();
    }
    if (is_directive(token, Keyword::version) && next.kind == TokenKind::Number &&
        !has_extension(document.path, ".inc")) {
      is_old = next.number < 3.7;
    }
  }
  return is_old ? Gamma::srgb() : Gamma::linear();
}

bool is_arithmetic(const Token& token) {
  return token.kind >= TokenKind::Plus && token.kind <= TokenKind::Slash;
}

/// Reads a number, or a vector of numbers. Returns its last token, or null if it is anything else.
const Token* read_terms(const Document& document, const Token* token, std::vector<double>& terms) {
  if (token->kind == TokenKind::Number) {
    terms.push_back(token->number);
    return token;
  }
  if (token->kind == TokenKind::Vector) {
    terms.assign(&document.tape.numbers[token->index], &document.tape.numbers[token->index] + token->size);
    return token;
  }
  // In parentheses, the scanner spells a vector out.
  if (token->kind != TokenKind::Less) return nullptr;
  for (++token; token->kind == TokenKind::Number || token->kind == TokenKind::Comma; ++token) {
    if (token->kind == TokenKind::Number) terms.push_back(token->number);
  }
  return token->kind == TokenKind::Greater && terms.size() > 1 ? token : nullptr;
}

/// `red 1 green 0.5`
std::optional<WrittenColor> read_channels(const Token* first) {
  WrittenColor color{first};
  for (const Token* word = first;; word += 2) {
    const auto term = std::ranges::find(channel_words, keyword_of(*word)) - channel_words;
    if (term == std::ssize(channel_words)) break;
    if (word[1].kind != TokenKind::Number || is_arithmetic(word[2])) return std::nullopt;
    color.terms[term] = word[1].number;
    color.has_filter |= term == filter_term;
    color.has_transmit |= term == transmit_term;
    color.last = word + 1;
  }
  return color.last != nullptr ? std::optional(color) : std::nullopt;
}

/// The colour that a word such as `rgb` or `color` begins.
std::optional<WrittenColor> read_written_color(const Document& document, const Token& word) {
  const Keyword keyword = keyword_of(word);
  const bool is_plain = keyword == Keyword::color || keyword == Keyword::colour;
  const std::string_view form = spelling(keyword);
  if (!is_plain && !form.starts_with("rgb") && !form.starts_with("srgb")) return std::nullopt;

  WrittenColor color{.first = &word + is_plain, .is_srgb = form.starts_with('s')};
  std::vector<double> terms;
  color.last = read_terms(document, &word + 1, terms);
  if (color.last == nullptr) return is_plain ? read_channels(&word + 1) : std::nullopt;
  // Such as `<255, 128, 0>/255`, which is not the colour that its terms would show.
  if (is_arithmetic(color.last[1]) && (terms.size() == 1 || std::ranges::max(terms) > 1)) return std::nullopt;

  color.has_filter =
      is_plain ? terms.size() == 1 || terms.size() > 3 : form.find('f') != std::string_view::npos;
  color.has_transmit = is_plain ? terms.size() == 1 || terms.size() > 4 : form.ends_with('t');
  terms.resize(color.terms.size(), terms.size() == 1 ? terms[0] : 0);
  std::copy_n(terms.begin(), 3, color.terms.begin());
  if (color.has_filter) color.terms[filter_term] = terms[filter_term];
  if (color.has_transmit) color.terms[transmit_term] = terms[color.has_filter ? transmit_term : filter_term];
  return color;
}

std::vector<WrittenColor> written_colors_in(const Document& document) {
  std::vector<WrittenColor> colors;
  for (const Token& token : document.tape.tokens) {
    if (const std::optional<WrittenColor> color = read_written_color(document, token))
      colors.push_back(*color);
  }
  return colors;
}

float within_unit(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

}  // namespace

std::vector<Swatch> swatches_in(const Document& document) {
  const Gamma working = working_gamma(document);
  std::vector<Swatch> swatches;
  for (const WrittenColor& written : written_colors_in(document)) {
    Swatch& swatch = swatches.emplace_back();
    swatch.span = {written.first->offset, document.span_of(*written.last).end};
    for (int term = 0; term < 3; ++term) {
      const float value = within_unit(written.terms[term]);
      swatch.color[term] =
          written.is_srgb ? value : within_unit(Gamma::srgb().from_linear(working.to_linear(value)));
    }
    swatch.color[3] = within_unit(1 - written.terms[transmit_term]);
  }
  return swatches;
}

std::string written_like(const Document& document, std::uint32_t offset, const ShownColor& color) {
  const std::vector<WrittenColor> all = written_colors_in(document);
  const auto found =
      std::ranges::find(all, offset, [](const WrittenColor& each) { return each.first->offset; });
  const WrittenColor old = found != all.end() ? *found : WrittenColor{};
  const Gamma working = working_gamma(document);

  // Four decimals tell a picker's darkest steps apart.
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
  std::vector<double> terms;
  for (int term = 0; term < 3; ++term)
    terms.push_back(
        rounded(old.is_srgb ? color[term] : working.from_linear(Gamma::srgb().to_linear(color[term]))));
  const bool has_transmit = old.has_transmit || color[3] < 1;
  if (old.has_filter) terms.push_back(old.terms[filter_term]);
  if (has_transmit) terms.push_back(rounded(1 - color[3]));
  return fmt::format("{}rgb{}{} <{}>", old.is_srgb ? "s" : "", old.has_filter ? "f" : "",
                     has_transmit ? "t" : "", fmt::join(terms, ", "));
}

}  // namespace sdl::lsp
