#include "lsp/name_scopes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "lsp/definitions.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

class ScopeFinder {
 public:
  ScopeFinder(const Document& document, std::span<const std::string_view> names)
      : document_(document), tokens_(document.tape.tokens), names_(names), nesting_(document) {
    for (const Definition& definition : definitions_in(document)) {
      if (std::ranges::count(names_, definition.name()) != 0)
        definitions_.emplace(definition.name_span.begin, definition);
    }
  }

  std::vector<NameScope> find_all() {
    for (at_ = 0; tokens_[at_].kind != TokenKind::End; ++at_) {
      const Token& token = tokens_[at_];
      if (is_directive(token, Keyword::macro)) enter_macro();
      if (is_directive(token, Keyword::include)) current().includes.push_back(&token);
      if (document_.is_variable(token)) pass_name(token);
      if (starts_branch(token) || is_directive(token, Keyword::end)) leave_branch();
      nesting_.pass(at_);
      while (has_ended(open_.back())) open_.pop_back();
    }
    return std::move(scopes_);
  }

 private:
  struct OpenScope {
    std::size_t index = 0;
    std::size_t bodies = 0;  ///< Of a macro, which ends once fewer are open.
    /// Of a function or a sum, which ends with this kind of token once fewer brackets are open.
    TokenKind closer = TokenKind::End;
    std::size_t brackets = 0;
    bool has_local = false;
    /// The number of open bodies at the local that is sure to have run, if one is.
    std::optional<std::size_t> sure_depth;
    std::size_t sure_from = 0;  ///< The token after that local's value.
  };

  NameScope& current() { return scopes_[open_.back().index]; }

  void enter(OpenScope scope) {
    scope.index = scopes_.size();
    current().inner.push_back(scope.index);
    scopes_.emplace_back();
    open_.push_back(scope);
  }

  void enter_macro() {
    enter({.bodies = nesting_.bodies.size() + 1});
    current().macro = document_.text_of(tokens_[at_ + 1]);
  }

  bool has_ended(const OpenScope& scope) const {
    return nesting_.bodies.size() < scope.bodies ||
           (tokens_[at_].kind == scope.closer && nesting_.brackets.size() < scope.brackets);
  }

  void leave_branch() {
    std::optional<std::size_t>& depth = open_.back().sure_depth;
    if (depth && *depth > 0 && *depth >= nesting_.bodies.size()) depth.reset();
  }

  /// Enters the function whose parameter this is, or the `sum` or `prod` whose counter.
  bool enter_formula() {
    if (!nesting_.is_inside(TokenKind::LeftParen) || nesting_.brackets.back().before == nullptr) return false;
    const OpenBracket& list = nesting_.brackets.back();
    const Keyword word = keyword_of(*list.before);
    const bool is_counter =
        (word == Keyword::sum || word == Keyword::prod) && list.opener + 1 == &tokens_[at_];
    if (!is_counter && word != Keyword::function) return false;
    if (std::exchange(last_list_, list.opener) == list.opener) return true;
    enter({.bodies = nesting_.bodies.size(),
           .closer = is_counter ? TokenKind::RightParen : TokenKind::RightBrace,
           .brackets = nesting_.brackets.size()});
    return true;
  }

  void pass_name(const Token& token) {
    const std::string_view name = document_.text_of(token);
    const auto found = definitions_.find(token.offset);
    const Definition* const definition = found != definitions_.end() ? &found->second : nullptr;
    const bool names_macro = at_ > 0 && is_directive(tokens_[at_ - 1], Keyword::macro);
    if (tokens_[at_ + 1].kind == TokenKind::LeftParen && !names_macro) current().calls.push_back(name);
    if (std::ranges::count(names_, name) == 0) return;

    const bool is_parameter =
        enter_formula() || (definition && definition->kind == Definition::Kind::Parameter);
    OpenScope& scope = open_.back();
    // Until it is declared, a word such as `file` is a keyword.
    if (keyword_of(token) != Keyword::none && scope.index == 0 && !definitions_.empty() &&
        token.offset < definitions_.begin()->first) {
      return;
    }
    NameScope& owner = names_macro ? scopes_[0] : current();
    owner.mentions.push_back({&document_, document_.span_of(token), is_parameter || definition != nullptr});
    if (is_parameter || (definition && definition->kind == Definition::Kind::Local)) {
      if (scope.sure_depth) return;
      const bool is_local = !is_parameter && tokens_[definition->directive].directive != Keyword::for_;
      scope.has_local = true;
      scope.sure_depth = is_parameter ? 0 : nesting_.bodies.size();
      scope.sure_from = is_local ? definition->end() : at_;
    } else if (names_macro || !scope.has_local || at_ < scope.sure_from ||
               document_.owner_of(token) == "global") {
      owner.looks_outside |= document_.owner_of(token) != "local";
    } else if (!scope.sure_depth) {
      owner.may_look_outside = true;
    }
  }

  const Document& document_;
  const std::vector<Token>& tokens_;
  std::span<const std::string_view> names_;
  Nesting nesting_;
  std::map<std::uint32_t, Definition> definitions_;  ///< By the offsets of their names.
  std::size_t at_ = 0;
  const Token* last_list_ = nullptr;  ///< The `(` of the last formula that was entered.
  std::vector<NameScope> scopes_{1};
  std::vector<OpenScope> open_{1};
};

}  // namespace

std::vector<NameScope> scopes_in(const Document& document, std::span<const std::string_view> names) {
  return ScopeFinder(document, names).find_all();
}

}  // namespace sdl::lsp
