#include "lsp/help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "interpreter/json/scene.h"
#include "interpreter/syntax/directives.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

bool is_callable(const Definition& definition) {
  return definition.kind == Definition::Kind::Macro || !definition.parameters().empty();
}

bool is_in_macro(const Document& document, std::uint32_t offset) {
  std::vector<Keyword> bodies;
  for (const Token& token : document.tape.tokens) {
    if (token.offset >= offset) break;
    if (token.kind == TokenKind::Directive && opens_body(token.directive)) bodies.push_back(token.directive);
    if (is_directive(token, Keyword::end) && !bodies.empty()) bodies.pop_back();
  }
  return std::count(bodies.begin(), bodies.end(), Keyword::macro) != 0;
}

/// Those of blocks and their items, as opposed to values.
Vocabulary::Keywords keywords_at(Vocabulary& vocabulary, const Document& document, std::uint32_t offset) {
  const std::size_t count = document.tokens_before(offset);
  if (count > 0 && document.tape.tokens[count - 1].kind == TokenKind::Equal) return vocabulary.declarable();

  Vocabulary::Keywords blocks;
  const std::vector<OpenBracket> brackets = brackets_around(document, offset);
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
    if (character == '\n') escaped += "  ";
    escaped += character;
  }
  return escaped;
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

std::optional<CallInProgress> call_at(Workspace& workspace, const Document& document, std::uint32_t offset) {
  const std::vector<OpenBracket> brackets = brackets_around(document, offset);
  for (auto bracket = brackets.rbegin(); bracket != brackets.rend(); ++bracket) {
    const Token* const name = bracket->before;
    if (bracket->opener->kind != TokenKind::LeftParen || name == nullptr || name->kind != TokenKind::Word ||
        is_reserved(name->symbol)) {
      continue;
    }
    const std::optional<Definition> callee = workspace.definition_at(document, name->offset);
    if (callee && is_callable(*callee)) return CallInProgress{*callee, bracket->commas};
  }
  return std::nullopt;
}

std::string signature_of(const Definition& definition) {
  return fmt::format("{}({})", definition.name(), fmt::join(definition.parameters(), ", "));
}

std::string describe(const Definition& definition) {
  const std::string code = definition.excerpt();
  std::string fence = "```";
  while (code.find(fence) != std::string::npos) fence += '`';
  const Document& document = *definition.document;
  const std::string place = fmt::format(
      "{}{}, line {}", definition.kind == Definition::Kind::Parameter ? "A parameter; " : "",
      document.path.filename().string(), document.lines.position_of(definition.name_span.begin).line + 1);
  return fmt::format("{0}pov\n{1}\n{0}\n{2}\n{3}", fence, code, as_markdown_text(definition.comment()),
                     as_markdown_text(place));
}

}  // namespace sdl::lsp
