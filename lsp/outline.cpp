#include "lsp/outline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <set>

#include "lsp/definitions.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

class Outliner {
 public:
  explicit Outliner(const Document& document)
      : document_(document), tokens_(document.tape.tokens), nesting_(document) {}

  std::vector<OutlineEntry> outline() {
    const std::vector<Definition> definitions = definitions_in(document_);
    auto definition = definitions.begin();
    for (std::size_t i = 0; tokens_[i].kind != TokenKind::End; ++i) {
      for (; definition != definitions.end() && definition->directive == i; ++definition) add(*definition);
      if (starts_statement(i)) add_statement(i);
      nesting_.pass(i);
      const std::uint32_t end = document_.span_of(tokens_[i]).end;
      Level& level = levels_.back();
      if (level.open_statement) level.entry.children[*level.open_statement].whole.end = end;
      if (tokens_[i].kind == TokenKind::RightBrace && is_outermost()) level.open_statement.reset();
      if (nesting_.bodies.size() < level.bodies) end_macro(end);
    }
    while (levels_.size() > 1) end_macro(static_cast<std::uint32_t>(document_.text.size()));
    return std::move(levels_[0].entry.children);
  }

 private:
  /// The file, or a macro whose `#end` is still to come.
  struct Level {
    OutlineEntry entry;
    std::size_t bodies = 0;
    std::size_t brackets = 0;
    std::set<std::string_view> declared;
    std::optional<std::size_t> open_statement;
  };

  bool is_outermost() const { return nesting_.brackets.size() <= levels_.back().brackets; }

  bool starts_statement(std::size_t i) const {
    return tokens_[i].offset >= end_of_declaration_ && keyword_of(tokens_[i]) != Keyword::none &&
           tokens_[i + 1].kind == TokenKind::LeftBrace && is_outermost();
  }

  void add_statement(std::size_t i) {
    Level& level = levels_.back();
    const Span word = document_.span_of(tokens_[i]);
    const bool is_copy = keyword_of(tokens_[i]) == Keyword::object && is_name(tokens_[i + 2]);
    level.open_statement = level.entry.children.size();
    level.entry.children.push_back({OutlineEntry::Kind::Statement, std::string(document_.slice(word)),
                                    std::string(is_copy ? document_.text_of(tokens_[i + 2]) : ""), word,
                                    word});
  }

  void add(const Definition& definition) {
    using enum OutlineEntry::Kind;
    const Keyword directive = tokens_[definition.directive].directive;
    const bool is_macro = definition.kind == Definition::Kind::Macro;
    if (!is_macro && directive != Keyword::declare && directive != Keyword::local) return;
    OutlineEntry entry{Variable, std::string(definition.name()), "", definition.span(), definition.name_span};
    const Token* const value =
        &tokens_[std::min(document_.tokens_before(entry.name_span.end) + 1, tokens_.size() - 1)];
    if (is_macro || keyword_of(*value) == Keyword::function) {
      entry.kind = is_macro ? Macro : Function;
      entry.detail = fmt::format("({})", fmt::join(definition.parameters(), ", "));
    } else if (keyword_of(*value) != Keyword::none && value[1].kind == TokenKind::LeftBrace) {
      entry.kind = DeclaredBlock;
      entry.detail = document_.text_of(*value);
    }
    // The protocol's readers recurse.
    constexpr std::size_t deepest = 16;
    if (is_macro && levels_.size() < deepest) {
      levels_.push_back({std::move(entry), nesting_.bodies.size() + 1, nesting_.brackets.size()});
      return;
    }
    end_of_declaration_ = std::max(end_of_declaration_, entry.whole.end);
    if (levels_.back().declared.insert(definition.name()).second)
      levels_.back().entry.children.push_back(std::move(entry));
  }

  void end_macro(std::uint32_t end) {
    OutlineEntry macro = std::move(levels_.back().entry);
    levels_.pop_back();
    macro.whole.end = end;
    // An unfinished declaration seems to run on.
    for (OutlineEntry& child : macro.children) child.whole.end = std::min(child.whole.end, end);
    end_of_declaration_ = std::min(end_of_declaration_, end);
    levels_.back().entry.children.push_back(std::move(macro));
  }

  const Document& document_;
  const std::vector<Token>& tokens_;
  Nesting nesting_;
  std::vector<Level> levels_{1};
  std::uint32_t end_of_declaration_ = 0;
};

}  // namespace

std::vector<OutlineEntry> outline_of(const Document& document) { return Outliner(document).outline(); }

}  // namespace sdl::lsp
