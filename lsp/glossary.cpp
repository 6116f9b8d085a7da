#include "lsp/glossary.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace sdl::lsp {
namespace {

constexpr std::string_view glossary_text =
#include "glossary_text.inl"
    ;

using Glossary = std::multimap<std::string_view, GlossaryEntry>;

/// Removes the text up to a separator, and the separator.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
  return taken;
}

std::size_t end_of_word(std::string_view heading) {
  return std::min(heading.find_first_of(" (["), heading.size());
}

Glossary read_glossary() {
  using enum GlossaryEntry::Kind;
  Glossary entries;
  GlossaryEntry::Kind kind = Item;
  std::vector<std::string> blocks;
  for (std::string_view rest = glossary_text; !rest.empty();) {
    std::string_view line = take_until(rest, "\n");
    if (line.starts_with('[')) {
      line = line.substr(1, line.size() - 2);
      const std::string_view name = take_until(line, " ");
      kind = name == "directive" ? Directive : name == "value" ? Value : Item;
      for (blocks.clear(); !line.empty();) blocks.emplace_back(take_until(line, " "));
    } else if (!line.empty() && !line.starts_with("//")) {
      const std::string_view heading = take_until(line, " | ");
      for (std::string_view spellings = heading.substr(0, end_of_word(heading)); !spellings.empty();) {
        const std::string_view word = take_until(spellings, "/");
        entries.insert(
            {word, {kind, std::string(word).append(heading.substr(end_of_word(heading))), line, blocks}});
      }
    }
  }
  return entries;
}

}  // namespace

TokenKind GlossaryEntry::opener() const {
  if (heading.ends_with('}')) return TokenKind::LeftBrace;
  const std::size_t next = heading.find_first_not_of(' ', end_of_word(heading));
  return next != std::string::npos && heading[next] == '(' ? TokenKind::LeftParen : TokenKind::End;
}

std::vector<Span> GlossaryEntry::parameters() const {
  std::vector<Span> found;
  for (auto at = static_cast<std::uint32_t>(end_of_word(heading)); at < heading.size(); ++at) {
    if (std::isupper(heading[at]) == 0) continue;
    const Span word = word_around(heading, at);
    if (word.end == at + 1 || std::islower(heading[at + 1]) != 0) found.push_back(word);
    at = word.end;
  }
  return found;
}

int GlossaryEntry::repeated_parameters() const {
  if (heading.find("...") == std::string::npos) return 0;
  const bool comes_in_pairs = heading.starts_with("spline ") || heading.starts_with("sphere_sweep ");
  return comes_in_pairs ? 2 : 1;
}

const GlossaryEntry* look_up(std::string_view word, std::string_view block, TokenKind next) {
  static const Glossary glossary = read_glossary();
  const auto fit = [&](const Glossary::value_type& row) {
    const GlossaryEntry& entry = row.second;
    const int of_place = entry.blocks.empty() ? 0 : std::ranges::count(entry.blocks, block) != 0 ? 1 : -3;
    return of_place + 2 * ((entry.opener() == TokenKind::LeftBrace) == (next == TokenKind::LeftBrace));
  };
  const auto [first, last] = glossary.equal_range(word);
  return first == last ? nullptr : &std::ranges::max_element(first, last, {}, fit)->second;
}

}  // namespace sdl::lsp
