#include "lsp/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "core/error.h"
#include "lsp/glossary.h"

namespace sdl::lsp {
namespace {

/// Documents that may be run together, and the calls and includes between their scopes.
class NameSearch {
 public:
  NameSearch(Workspace& workspace, std::vector<std::string_view> names)
      : workspace_(workspace), names_(std::move(names)) {}

  std::vector<Mention> mentions_like(const Document& document, const Token& word) {
    const auto is_it = [&](const Mention& mention) {
      return mention.document == &document && mention.span.begin == word.offset;
    };
    // A scene that shares the variable may pass it to its other includes, and those to their other scenes.
    for (std::vector<const Document*> sharers{&document};;) {
      for (const Document* const sharer : sharers) add_with_includers(*sharer);
      link_calls();
      const std::vector<const Node*> shared = find_shared();
      const auto home = std::ranges::find_if(
          nodes_, [&](const Node& node) { return std::ranges::any_of(node.scope.mentions, is_it); });
      if (home == nodes_.end()) return {};
      if (std::ranges::count(shared, &*home) == 0) return home->scope.mentions;

      std::vector<Mention> mentions;
      sharers.clear();
      for (const Node* const node : shared) {
        mentions.insert(mentions.end(), node->scope.mentions.begin(), node->scope.mentions.end());
        if (!node->is_library && !climbed_.contains(node->document)) sharers.push_back(node->document);
      }
      if (sharers.empty()) return mentions;
    }
  }

 private:
  struct Node {
    const Document* document;
    bool is_library;
    NameScope scope;
    std::vector<std::size_t> entered;  ///< By being written in it, or included.
    std::vector<std::size_t> called;
  };

  void add_with_includers(const Document& document) {
    if (!climbed_.insert(&document).second) return;
    std::set<const Document*> seen;
    if (const Document* const header = workspace_.header_of(document)) add(document, *header, seen);
    add(document, document, seen);
    for (const Document* const other : workspace_.possible_includers(document)) {
      const auto includes_it = [&](const Token& token) {
        return is_directive(token, Keyword::include) &&
               workspace_.included_by(*other, *other, token) == &document;
      };
      if (std::ranges::any_of(other->tape.tokens, includes_it)) add_with_includers(*other);
    }
  }

  /// Adds a document and its includes, as `scene` finds them. Returns the node of its file.
  std::size_t add(const Document& scene, const Document& document, std::set<const Document*>& seen) {
    const auto [known, is_new] = first_nodes_.try_emplace(&document, nodes_.size());
    const std::size_t first = known->second;
    if (is_new) {
      const bool is_library = !climbed_.contains(&document) && workspace_.is_library(document);
      for (NameScope& scope : scopes_in(document, names_)) {
        Node& node = nodes_.emplace_back(Node{&document, is_library, std::move(scope)});
        if (!node.scope.macro.empty()) macros_.emplace(node.scope.macro, nodes_.size() - 1);
      }
      for (std::size_t i = first; i < nodes_.size(); ++i) {
        for (const std::size_t inner : nodes_[i].scope.inner) {
          // A library's macro matters only if it is called.
          if (!is_library || nodes_[first + inner].scope.macro.empty())
            nodes_[i].entered.push_back(first + inner);
        }
      }
    }
    if (!seen.insert(&document).second) return first;
    for (std::size_t i = first; i < nodes_.size() && nodes_[i].document == &document; ++i) {
      for (const Token* const directive : nodes_[i].scope.includes) {
        if (const Document* const included = workspace_.included_by(scene, document, *directive))
          nodes_[i].entered.push_back(add(scene, *included, seen));
      }
    }
    return first;
  }

  void link_calls() {
    for (Node& node : nodes_) {
      node.called = node.entered;
      for (const std::string_view name : std::set(node.scope.calls.begin(), node.scope.calls.end())) {
        for (auto [macro, last] = macros_.equal_range(name); macro != last; ++macro)
          node.called.push_back(macro->second);
      }
    }
  }

  /// Marks all that can be reached from what is marked.
  template <class Neighbours>
  static void spread(std::vector<bool>& marks, Neighbours neighbours_of) {
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if (marks[i]) pending.push_back(i);
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
      for (const std::size_t neighbour : neighbours_of(pending[next])) {
        if (!marks[neighbour]) pending.push_back(neighbour);
        marks[neighbour] = true;
      }
    }
  }

  /// The scopes that look outside themselves for the name, and those whose own variable they might find.
  std::vector<const Node*> find_shared() const {
    const std::size_t count = nodes_.size();
    std::vector<bool> may_run(count), shares(count);
    std::vector<std::vector<std::size_t>> callers(count);
    for (std::size_t i = 0; i < count; ++i) {
      may_run[i] = !nodes_[i].is_library;
      for (const std::size_t callee : nodes_[i].called) callers[callee].push_back(i);
    }
    spread(
        may_run, [&](std::size_t i) -> const auto& { return nodes_[i].called; });

    bool is_used_outside = false;
    for (std::size_t i = 0; i < count; ++i) is_used_outside |= may_run[i] && nodes_[i].scope.looks_outside;
    for (std::size_t i = 0; i < count; ++i) {
      const bool might = is_used_outside && !nodes_[i].is_library && nodes_[i].scope.may_look_outside;
      shares[i] = may_run[i] && (nodes_[i].scope.looks_outside || might);
    }
    spread(
        shares, [&](std::size_t i) -> const auto& { return callers[i]; });

    std::vector<const Node*> shared;
    for (std::size_t i = 0; i < count; ++i) {
      if (may_run[i] && shares[i] && !nodes_[i].scope.mentions.empty()) shared.push_back(&nodes_[i]);
    }
    return shared;
  }

  Workspace& workspace_;
  const std::vector<std::string_view> names_;
  std::deque<Node> nodes_;
  std::map<const Document*, std::size_t> first_nodes_;
  std::multimap<std::string_view, std::size_t> macros_;
  std::set<const Document*> climbed_;  ///< Those whose includers have been added.
};

const Token* variable_at(const Document& document, std::uint32_t offset) {
  const Token* const word = document.word_at(offset);
  return word != nullptr && document.is_variable(*word) ? word : nullptr;
}

std::string place_of(const Mention& mention) {
  return fmt::format("{}, line {}", mention.document->path.filename().string(),
                     mention.document->lines.position_of(mention.span.begin).line + 1);
}

void check_new_name(Workspace& workspace, const Document& document, std::uint32_t offset,
                    const std::string& name, std::size_t count) {
  const Document alone("name.sdl", name);
  const Token& scanned = alone.tape.tokens.front();
  if (alone.text_of(scanned) != name ||
      (scanned.kind != TokenKind::Word && scanned.kind != TokenKind::Directive))
    throw InputError(
        fmt::format("'{}' is no name: use A to Z, a to z, _ and, after the first, digits", name));
  if (!is_name(scanned) || keyword_of(scanned) != Keyword::none ||
      look_up(name, {}, TokenKind::End) != nullptr)
    throw InputError(fmt::format("'{}' is a word of the language", name));

  const Token* const word = document.word_at(offset);
  if (document.text_of(*word) == name) return;
  // If the two names were one, the variable must have the very mentions that it has now.
  const std::vector<Mention> merged =
      NameSearch(workspace, {document.text_of(*word), name}).mentions_like(document, *word);
  for (const Mention& mention : merged) {
    if (mention.document->slice(mention.span) == name)
      throw InputError(fmt::format("'{}' is already in use: {}", name, place_of(mention)));
  }
  if (merged.size() != count)
    throw InputError(fmt::format("'{}' is already in use, in a macro or function that needs this one", name));
}

}  // namespace

std::vector<Mention> references_to(Workspace& workspace, const Document& document, std::uint32_t offset) {
  const Token* const word = variable_at(document, offset);
  if (word == nullptr) return {};
  std::vector<Mention> mentions =
      NameSearch(workspace, {document.text_of(*word)}).mentions_like(document, *word);
  std::ranges::sort(mentions, [](const Mention& a, const Mention& b) {
    return a.document != b.document ? a.document->path < b.document->path : a.span.begin < b.span.begin;
  });
  return mentions;
}

std::vector<Mention> renamable_mentions(Workspace& workspace, const Document& document,
                                        std::uint32_t offset) {
  std::vector<Mention> mentions = references_to(workspace, document, offset);
  if (std::ranges::none_of(mentions, &Mention::defines))
    throw InputError("only a name that the scene declares can be renamed");
  const Document* checked = &document;
  for (const Mention& mention : mentions) {
    if (std::exchange(checked, mention.document) == mention.document) continue;
    if (mention.document != &document && workspace.is_library(*mention.document)) {
      throw InputError(fmt::format("'{}' cannot be renamed, since a library uses it: {}",
                                   mention.document->slice(mention.span), place_of(mention)));
    }
  }
  return mentions;
}

std::vector<Mention> mentions_to_rename(Workspace& workspace, const Document& document, std::uint32_t offset,
                                        const std::string& new_name) {
  std::vector<Mention> mentions = renamable_mentions(workspace, document, offset);
  check_new_name(workspace, document, offset, new_name, mentions.size());
  return mentions;
}

}  // namespace sdl::lsp
