#include "lsp/definitions.h"

#include <algorithm>

#include "interpreter/syntax/directives.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

/// Whether the token only says something of the name that follows it.
bool qualifies_name(const Token* token) {
  const Keyword keyword = keyword_of(*token);
  return keyword == Keyword::deprecated || keyword == Keyword::once || token->kind == TokenKind::String ||
         (keyword == Keyword::optional && token[1].kind == TokenKind::Word);
}

/// The names between `opener`, if it is a `(`, and its `)`.
std::vector<const Token*> words_in_parentheses(const Token* opener) {
  std::vector<const Token*> words;
  if (opener->kind != TokenKind::LeftParen) return words;
  for (const Token* token = opener + 1; token->kind == TokenKind::Word || token->kind == TokenKind::Comma;
       ++token) {
    if (token->kind == TokenKind::Word && !qualifies_name(token)) words.push_back(token);
  }
  return words;
}

std::string_view without(std::string_view text, std::string_view at_start, std::string_view at_end) {
  text.remove_prefix(std::min(text.find_first_not_of(at_start), text.size()));
  return text.substr(0, text.find_last_not_of(at_end) + 1);
}

class DefinitionFinder {
 public:
  explicit DefinitionFinder(const Document& document) : document_(document), tokens_(document.tape.tokens) {}

  std::vector<Definition> find_all() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      if (tokens_[at_].kind == TokenKind::Directive) pass(tokens_[at_]);
    }
    while (!bodies_.empty()) end_body(static_cast<std::uint32_t>(document_.text.size()));
    return std::move(found_);
  }

 private:
  struct Body {
    const Token* opener;
    std::size_t first_inside;  ///< In `found_`.
  };

  void pass(const Token& directive) {
    using enum Definition::Kind;
    const Token* name = &directive + 1;
    if (directive.directive == Keyword::macro) add(Macro, *name);
    if (opens_body(directive.directive)) bodies_.push_back({&directive, found_.size()});
    switch (directive.directive) {
      case Keyword::macro:
        if (!is_name(*name)) break;
        for (const Token* parameter : words_in_parentheses(name + 1)) add(Parameter, *parameter);
        break;
      case Keyword::declare:
      case Keyword::local: add_declared(directive.directive == Keyword::local ? Local : Global, name); break;
      case Keyword::fopen: add(Global, *name); break;
      case Keyword::for_:
        if (name->kind == TokenKind::LeftParen) add(Local, name[1]);
        break;
      case Keyword::read:
        for (const Token* word : words_in_parentheses(name)) {
          if (word != name + 1) add(Global, *word);
        }
        break;
      case Keyword::end:
        if (!bodies_.empty()) end_body(directive.offset);
        break;
      default: break;
    }
  }

  /// One name, or those of a tuple such as `(A, , C)`.
  void add_declared(Definition::Kind kind, const Token* first) {
    using enum TokenKind;
    if (first->kind != LeftParen && first->kind != Less && first->kind != LeftBrace)
      return add_place(kind, first);
    add_place(kind, first + 1);
    int depth = 0;
    for (const Token* token = first + 1; token->kind != Equal && token->kind < Directive; ++token) {
      depth += (token->kind == LeftBracket) - (token->kind == RightBracket);
      if (token->kind == Comma && depth == 0) add_place(kind, token + 1);
    }
  }

  void add_place(Definition::Kind kind, const Token* name) {
    while (qualifies_name(name)) ++name;
    const Keyword scope = keyword_of(*name);
    if ((scope == Keyword::local || scope == Keyword::global) && name[1].kind == TokenKind::Dot) {
      kind = scope == Keyword::local ? Definition::Kind::Local : Definition::Kind::Global;
      name += 2;
    }
    // Setting an element or an entry defines no array or dictionary.
    if (is_name(*name) && name[1].kind != TokenKind::LeftBracket && name[1].kind != TokenKind::Dot)
      add(kind, *name);
  }

  void add(Definition::Kind kind, const Token& name) {
    if (is_name(name)) found_.push_back({&document_, kind, at_, document_.span_of(name)});
  }

  void end_body(std::uint32_t end) {
    const Body body = bodies_.back();
    bodies_.pop_back();
    if (body.opener->directive != Keyword::macro) return;
    for (std::size_t i = body.first_inside; i < found_.size(); ++i) {
      if (found_[i].macro.end == 0) found_[i].macro = {body.opener->offset, end};
    }
  }

  const Document& document_;
  const std::vector<Token>& tokens_;
  std::size_t at_ = 0;
  std::vector<Body> bodies_;
  std::vector<Definition> found_;
};

}  // namespace

std::vector<Definition> definitions_in(const Document& document) {
  return DefinitionFinder(document).find_all();
}

std::size_t Definition::end() const {
  const std::vector<Token>& tokens = document->tape.tokens;
  const bool is_heading = opens_body(tokens[directive].directive);
  const std::size_t limit = is_heading ? tokens.size() - 1 : end_of_statement(*document, directive);
  std::size_t last = directive;
  for (int depth = 0; last + 1 < limit;) {
    const TokenKind token = tokens[++last].kind;
    depth += (token == TokenKind::LeftParen || token == TokenKind::LeftBrace) -
             (token == TokenKind::RightParen || token == TokenKind::RightBrace);
    if (depth < 0) return last;  // It stands in a block, which ends here.
    if (depth == 0 && token == (is_heading ? TokenKind::RightParen : TokenKind::Semicolon)) break;
  }
  return last + 1;
}

Span Definition::span() const {
  const std::vector<Token>& tokens = document->tape.tokens;
  return {tokens[directive].offset, std::max(document->span_of(tokens[end() - 1]).end, name_span.end)};
}

std::string Definition::excerpt() const {
  const std::string_view whole = document->slice(span());

  constexpr std::size_t most_bytes = 800;
  constexpr int most_lines = 12;
  std::size_t shown = 0;
  for (int lines = 0; shown < std::min(whole.size(), most_bytes); ++shown) {
    if (whole[shown] == '\n' && ++lines == most_lines) break;
  }
  std::string text(without(whole.substr(0, shown), "", " \t\r\n"));
  std::erase(text, '\r');
  return shown < whole.size() ? text + "\n..." : text;
}

std::string Definition::comment() const {
  if (kind == Kind::Parameter) return {};
  const Lines& lines = document->lines;
  const std::vector<Token>& tokens = document->tape.tokens;
  const int code_above = directive == 0 ? -1 : lines.position_of(tokens[directive - 1].offset).line;
  std::string comment;
  for (int line = lines.position_of(tokens[directive].offset).line - 1; line > code_above; --line) {
    const std::string_view written = as_editors_show(document->slice(lines.line(line)));
    if (without(written, " \t", "").empty()) break;
    const std::string_view words = without(written, " \t/*", " \t/*");
    if (words.find_first_not_of("-=") != std::string_view::npos) comment.insert(0, std::string(words) + '\n');
  }
  return comment;
}

std::vector<std::string_view> Definition::parameters() const {
  const Token* opener = &document->tape.tokens[document->tokens_before(name_span.end)];
  if (kind != Kind::Macro) {
    if (opener->kind != TokenKind::Equal || keyword_of(opener[1]) != Keyword::function) return {};
    opener += 2;
  }
  std::vector<std::string_view> names;
  for (const Token* word : words_in_parentheses(opener)) names.push_back(document->text_of(*word));
  return names;
}

}  // namespace sdl::lsp
