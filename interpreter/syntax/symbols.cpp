#include "interpreter/syntax/symbols.h"

#include <deque>
#include <string>
#include <vector>

namespace sdl {

/// An open-addressed table, because every word of a scene passes through it.
struct SymbolTable::State {
  static constexpr Symbol vacant = symbol_of(Keyword::none);

  std::vector<std::string_view> names;
  std::deque<std::string> identifiers;
  std::vector<Symbol> slots = std::vector<Symbol>(4096, vacant);

  std::string_view name(Symbol symbol) const { return names[static_cast<std::size_t>(symbol)]; }

  Symbol& slot_of(std::string_view word) {
    for (std::size_t probe = std::hash<std::string_view>{}(word);; ++probe) {
      Symbol& slot = slots[probe & (slots.size() - 1)];
      if (slot == vacant || name(slot) == word) return slot;
    }
  }

  Symbol add(std::string_view lasting_word) {
    if (names.size() * 4 > slots.size()) grow();
    const auto symbol = static_cast<Symbol>(names.size());
    names.push_back(lasting_word);
    return slot_of(lasting_word) = symbol;
  }

  void grow() {
    slots.assign(slots.size() * 2, vacant);
    for (std::size_t i = 0; i < names.size(); ++i) slot_of(names[i]) = static_cast<Symbol>(i);
  }
};

SymbolTable::SymbolTable() : state_(std::make_unique<State>()) {
  for (int i = 0; i < static_cast<int>(Keyword::end_of_list); ++i)
    state_->add(spelling(static_cast<Keyword>(i)));
}

SymbolTable::~SymbolTable() = default;

Symbol SymbolTable::intern(std::string_view word) {
  const Symbol known = state_->slot_of(word);
  return known != State::vacant ? known : state_->add(state_->identifiers.emplace_back(word));
}

std::string_view SymbolTable::name(Symbol symbol) const { return state_->name(symbol); }

std::size_t SymbolTable::size() const { return state_->names.size(); }

}  // namespace sdl
