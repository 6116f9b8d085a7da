#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "interpreter/syntax/keywords.h"

namespace sdl {

/// An interned word. Symbols are numbered densely, and the first ones are the keywords, in their order.
enum class Symbol : std::uint32_t {};

constexpr Symbol symbol_of(Keyword keyword) { return static_cast<Symbol>(keyword); }

/// `Keyword::none` for a word that is neither reserved nor contextual.
constexpr Keyword keyword_of(Symbol symbol) {
  return symbol < symbol_of(Keyword::end_of_list) ? static_cast<Keyword>(symbol) : Keyword::none;
}

constexpr bool is_reserved(Symbol symbol) { return symbol < symbol_of(Keyword::end_of_reserved); }

class SymbolTable {
 public:
  SymbolTable();
  ~SymbolTable();

  Symbol intern(std::string_view word);
  std::string_view name(Symbol symbol) const;
  std::size_t size() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl
