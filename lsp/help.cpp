#include "lsp/help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "interpreter/json/scene.h"
#include "interpreter/syntax/directives.h"
#include "lsp/glossary.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

bool is_callable(const Definition& definition) {
  return definition.kind == Definition::Kind::Macro || !definition.parameters().empty();
}

bool is_in_macro(const Document& document, std::uint32_t offset) {
  return std::ranges::any_of(nesting_at(document, offset).bodies,
                             [](const OpenBody& body) { return body.opener->directive == Keyword::macro; });
}

/// Those of blocks and their items, as opposed to values.
Vocabulary::Keywords keywords_at(Vocabulary& vocabulary, const Document& document, std::uint32_t offset) {
  const std::size_t count = document.tokens_before(offset);
  if (count > 0 && document.tape.tokens[count - 1].kind == TokenKind::Equal) return vocabulary.declarable();

  Vocabulary::Keywords blocks;
  const std::vector<OpenBracket> brackets = nesting_at(document, offset).brackets;
  for (const OpenBracket& bracket : brackets) {
    const Keyword word = bracket.before != nullptr ? keyword_of(*bracket.before) : Keyword::none;
    if (bracket.opener->kind == TokenKind::LeftBracket) {
      blocks.push_back(Keyword::none);
    } else if (bracket.opener->kind != TokenKind::LeftBrace || bracket.before == nullptr) {
      blocks.clear();
    } else {
      blocks.push_back(is_directive(*bracket.before, Keyword::default_) ? Keyword::default_ : word);
    }
  }
  if (blocks.empty() && !brackets.empty()) return {};
  Vocabulary::Keywords keywords = vocabulary.in_block(blocks);
  if (blocks.empty() && is_in_macro(document, offset)) {
    // A macro may be called in an object, or for a value.
    for (const Keyword keyword : vocabulary.in_block({Keyword::object})) keywords.push_back(keyword);
    for (const Keyword keyword : vocabulary.declarable()) keywords.push_back(keyword);
  }
  return keywords;
}

std::string as_markdown_text(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("\\`*_[]<>&#!|~").find(character) != std::string_view::npos) escaped += '\\';
    if (character == '\n' && !escaped.empty() && escaped.back() != '\n') escaped += "  ";
    escaped += character;
  }
  return escaped;
}

std::string signature_of(const Definition& definition) {
  return fmt::format("{}({})", definition.name(), fmt::join(definition.parameters(), ", "));
}

Signature signature_of(const Definition& callee, int argument) {
  Signature signature{.label = signature_of(callee), .meaning = callee.comment(), .argument = argument};
  auto start = static_cast<std::uint32_t>(callee.name().size() + 1);
  for (const std::string_view name : callee.parameters()) {
    signature.parameters.push_back({start, start + static_cast<std::uint32_t>(name.size())});
    start = signature.parameters.back().end + 2;
  }
  return signature;
}

Signature signature_of(const GlossaryEntry& entry, int argument) {
  Signature signature{entry.heading, entry.parameters(), std::string(entry.meaning), argument};
  const int repeated = entry.repeated_parameters();
  const int count = static_cast<int>(signature.parameters.size());
  if (repeated > 0 && argument >= count)
    signature.argument = count - repeated + (argument - count) % repeated;
  return signature;
}

/// The word of the innermost block among these brackets.
std::string_view block_of(const Document& document, std::span<const OpenBracket> brackets) {
  for (auto bracket = brackets.rbegin(); bracket != brackets.rend(); ++bracket) {
    if (bracket->opener->kind == TokenKind::LeftBrace && bracket->before != nullptr)
      return document.text_of(*bracket->before);
  }
  return {};
}

const GlossaryEntry* entry_for(const Document& document, const Token& word, std::string_view block) {
  if (word.kind == TokenKind::Directive)
    return look_up(fmt::format("#{}", spelling(word.directive)), block, TokenKind::End);
  if (word.kind != TokenKind::Word) return nullptr;
  const GlossaryEntry* const entry = look_up(document.text_of(word), block, (&word)[1].kind);
  // `.red` is a term, but `.size` is a dictionary's key.
  const bool is_key =
      entry != nullptr && entry->kind != GlossaryEntry::Kind::Value && !document.owner_of(word).empty();
  return is_key ? nullptr : entry;
}

/// Directly inside a block: its last item if that takes values, or else the block itself.
std::optional<Signature> signature_in_block(const Document& document, std::span<const OpenBracket> brackets,
                                            std::uint32_t offset) {
  const OpenBracket& brace = brackets.back();
  const GlossaryEntry* const block =
      entry_for(document, *brace.before, block_of(document, brackets.first(brackets.size() - 1)));
  if (block == nullptr || block->opener() != TokenKind::LeftBrace) return std::nullopt;

  const GlossaryEntry* item = block;
  int commas_before = 0;
  bool is_past_values = false;
  Nesting nesting(document);
  const std::size_t count = document.tokens_before(offset);
  for (std::size_t i = brace.opener - document.tape.tokens.data(); i < count; nesting.pass(i++)) {
    const Token& token = document.tape.tokens[i];
    if (nesting.brackets.size() != 1 || keyword_of(token) == Keyword::none) continue;
    const GlossaryEntry* const entry = entry_for(document, token, document.text_of(*brace.before));
    if (entry == nullptr || entry->kind != GlossaryEntry::Kind::Item) continue;
    const bool is_block = entry->opener() == TokenKind::LeftBrace;
    // Such as `cubic_spline`, which comes before a lathe's values.
    const bool is_leading_switch =
        !is_block && entry->parameters().empty() && nesting.brackets[0].commas == 0;
    if (is_leading_switch && item == block) continue;
    is_past_values = is_block || entry->parameters().empty();
    item = is_past_values ? block : entry;
    commas_before = nesting.brackets.back().commas;
  }
  Signature signature = signature_of(*item, brace.commas - commas_before);
  if (is_past_values) signature.argument = static_cast<int>(signature.parameters.size());
  return signature;
}

}  // namespace

std::vector<Completion> complete(Workspace& workspace, Vocabulary& vocabulary, const Document& document,
                                 std::uint32_t offset) {
  std::vector<Completion> completions;
  if (is_json_scene(document.path) || document.is_in_comment_or_string(offset)) return completions;
  std::set<std::string_view> offered;
  const auto offer_keywords = [&](const auto& keywords, Completion::Kind kind) {
    for (const Keyword keyword : keywords) {
      if (offered.insert(spelling(keyword)).second)
        completions.push_back({std::string(spelling(keyword)), kind});
    }
  };

  const std::uint32_t start = word_around(document.text, offset).begin;
  if (start > 0 && document.text[start - 1] == '#') {
    offer_keywords(directive_keywords, Completion::Kind::Keyword);
    return completions;
  }
  offer_keywords(vocabulary.values(), Completion::Kind::BuiltIn);
  offer_keywords(keywords_at(vocabulary, document, start), Completion::Kind::Keyword);
  for (const Definition& definition : workspace.visible_at(document, start)) {
    const bool is_being_typed = definition.document == &document && definition.name_span.begin == start;
    if (is_being_typed || !offered.insert(definition.name()).second) continue;
    const bool callable = is_callable(definition);
    completions.push_back(
        {std::string(definition.name()), callable ? Completion::Kind::Macro : Completion::Kind::Variable,
         callable ? signature_of(definition) : definition.document->path.filename().string()});
  }
  return completions;
}

std::optional<Signature> signature_at(Workspace& workspace, const Document& document, std::uint32_t offset) {
  const std::vector<OpenBracket> all = nesting_at(document, offset).brackets;
  constexpr std::size_t most_tried = 16;
  for (std::span brackets(all); !brackets.empty() && all.size() - brackets.size() < most_tried;
       brackets = brackets.first(brackets.size() - 1)) {
    const OpenBracket& bracket = brackets.back();
    if (bracket.before == nullptr) break;
    if (bracket.opener->kind == TokenKind::LeftBrace) {
      if (std::optional<Signature> signature = signature_in_block(document, brackets, offset))
        return signature;
    } else if (bracket.opener->kind == TokenKind::LeftParen &&
               document.word_at(bracket.before->offset) == bracket.before) {
      const std::optional<Definition> callee = workspace.definition_at(document, bracket.before->offset);
      if (callee && is_callable(*callee)) return signature_of(*callee, bracket.commas);
      const GlossaryEntry* const entry = callee ? nullptr : entry_for(document, *bracket.before, {});
      if (entry != nullptr && entry->opener() == TokenKind::LeftParen)
        return signature_of(*entry, bracket.commas);
    }
  }
  return std::nullopt;
}

std::string Explanation::markdown() const {
  std::string fence = "```";
  while (code.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}pov\n{1}\n{0}\n{2}", fence, code, as_markdown_text(prose));
}

std::optional<Explanation> explain(Workspace& workspace, const Document& document, std::uint32_t offset) {
  const Token* const word = document.word_at(offset);
  if (word == nullptr) return std::nullopt;
  const Span span = document.span_of(*word);
  if (const std::optional<Definition> found = workspace.definition_at(document, span.begin)) {
    return Explanation{span, found->excerpt(),
                       fmt::format("{}\n{}{}, line {}", found->comment(),
                                   found->kind == Definition::Kind::Parameter ? "A parameter; " : "",
                                   found->document->path.filename().string(),
                                   found->document->lines.position_of(found->name_span.begin).line + 1)};
  }
  const GlossaryEntry* const entry =
      entry_for(document, *word, block_of(document, nesting_at(document, span.begin).brackets));
  if (entry == nullptr) return std::nullopt;
  return Explanation{span, entry->heading, std::string(entry->meaning)};
}

}  // namespace sdl::lsp
