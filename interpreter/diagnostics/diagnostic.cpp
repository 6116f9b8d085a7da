#include "interpreter/diagnostics/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <locale>
#include <numeric>

#include "interpreter/diagnostics/printable.h"

namespace sdl {
namespace {

/// Zero if the text starts with no valid character.
int bytes_of_first_character(std::string_view text) {
  static const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::mbstate_t state{};
  const auto* const first = reinterpret_cast<const char8_t*>(text.data());
  return utf8.length(state, first, first + text.size(), 1);
}

bool is_control(std::string_view character) {
  return (character < " " && character != "\n") || (character >= "\x7F" && character < "\xC2\xA0");
}

struct Style {
  std::string_view name;
  std::string_view escape;
};

constexpr Style error_style{"error", "\x1B[1;31m"};
constexpr Style warning_style{"warning", "\x1B[1;35m"};
constexpr Style note_style{"note", "\x1B[1;36m"};

std::string entry(const SourcePlace& place, const Style& style, std::string_view message, bool colour) {
  const auto paint = [&](std::string_view escape, const std::string& text) {
    return colour ? fmt::format("{}{}\x1B[0m", escape, text) : text;
  };
  std::string where = printable(place.file);
  if (place.line > 0) where += fmt::format(":{}:{}", place.line, place.column);
  if (!where.empty()) where += ": ";
  std::string text = fmt::format("{}{} {}\n", paint("\x1B[1m", where),
                                 paint(style.escape, fmt::format("{}:", style.name)), printable(message));
  if (!place.excerpt.empty()) {
    const std::string number = fmt::format("{:5}", place.line);
    text += fmt::format("{} | {}\n{} | {}{}\n", number, place.excerpt, std::string(number.size(), ' '),
                        std::string(place.caret, ' '), paint(style.escape, "^"));
  }
  return text;
}

/// Insertions, deletions, replacements and swaps of neighbours; letter case is free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i])) == std::tolower(static_cast<unsigned char>(b[j]));
  };
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({row[j] + 1, old[j + 1] + 1, old[j] + (same(i, j) ? 0 : 1)});
      if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j))
        row[j + 1] = std::min(row[j + 1], older[j - 1] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::string_view character = bytes.substr(0, bytes_of_first_character(bytes));
    text += character == "\t" ? " " : is_control(character) ? "\uFFFD" : character;
    bytes.remove_prefix(std::max<std::size_t>(character.size(), 1));
  }
  return text;
}

std::string to_text(const Diagnostic& diagnostic, bool colour) {
  const Style& style = diagnostic.severity == Diagnostic::Severity::Error ? error_style : warning_style;
  std::string text = entry(diagnostic.place, style, diagnostic.message, colour);
  for (const Diagnostic::Note& note : diagnostic.notes)
    text += entry(note.place, note_style, note.message, colour);
  return text;
}

std::optional<std::string_view> closest_spelling(std::string_view word,
                                                 std::span<const std::string_view> candidates) {
  constexpr std::size_t longest_compared = 100;
  if (word.size() > longest_compared) return std::nullopt;
  std::optional<std::string_view> closest;
  std::size_t too_far = std::min<std::size_t>(word.size() / 3, 3) + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate == word || candidate.size() >= word.size() + too_far) continue;
    const std::size_t distance = edit_distance(word, candidate);
    if (distance < too_far) {
      too_far = distance;
      closest = candidate;
    }
  }
  return closest;
}

}  // namespace sdl
