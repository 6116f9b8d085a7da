#pragma once

#include <deque>
#include <utility>

#include "interpreter/evaluator/value.h"

namespace sdl {

struct Variable;

/// A counted pointer to a variable. Macro calls make and drop millions, so unlike `std::shared_ptr` it is
/// not atomic, and it returns the variable to a pool.
class VariableRef {
 public:
  VariableRef() = default;
  explicit VariableRef(Variable* variable);
  VariableRef(VariableRef&& other) noexcept : variable_(std::exchange(other.variable_, nullptr)) {}
  ~VariableRef();

  VariableRef& operator=(VariableRef&& other) noexcept {
    std::swap(variable_, other.variable_);
    return *this;
  }

  Variable* get() const { return variable_; }
  Variable* operator->() const { return variable_; }
  explicit operator bool() const { return variable_ != nullptr; }

 private:
  Variable* variable_ = nullptr;
};

/// An element's number in an array, or an entry's key in a dictionary.
using Selector = std::variant<std::uint32_t, std::string>;

/// Holds a value, or stands for a member of another variable: an element or entry, at any depth. A macro's
/// parameter shares the variable of an argument that is passed by reference.
struct Variable {
  /// Null for a member that is unset or missing, or whose array or dictionary is gone.
  const Value* find() const { return owner ? follow(path) : &value; }
  /// The array or dictionary that a member is directly in, or null.
  const Value* find_holder() const { return follow(std::span(path).first(path.size() - 1)); }
  /// These throw `InputError` for a member whose array or dictionary is gone.
  Value& writable() { return owner ? follow_to_write(path) : value; }
  void remove_member();
  void recycle();

  Value value;
  VariableRef owner;
  std::vector<Selector> path;  ///< From `owner` to the member.
  bool is_deprecated = false;
  std::uint32_t holders = 0;
  Variable** pool = nullptr;
  Variable* next_free = nullptr;

 private:
  const Value* follow(std::span<const Selector> selectors) const;
  Value& follow_to_write(std::span<const Selector> selectors);
};

inline VariableRef::VariableRef(Variable* variable) : variable_(variable) {
  if (variable_ != nullptr) ++variable_->holders;
}

inline VariableRef::~VariableRef() {
  if (variable_ != nullptr && --variable_->holders == 0) variable_->recycle();
}

/// What each name stands for. Every macro call and include opens a level, and sees the levels below it. The
/// visible variable of each symbol is kept in a table, so a look-up is one load at any depth.
class Scopes {
 public:
  static constexpr std::uint32_t global_level = 0;

  Scopes() = default;
  Scopes(const Scopes&) = delete;

  /// Must be called before symbols are used.
  void make_room(std::size_t symbol_count);
  std::size_t symbol_count() const { return visible_.size(); }
  VariableRef make_variable();

  Variable* find(Symbol symbol) const { return visible_[index(symbol)]; }
  /// Null unless the name is bound at exactly that level.
  Variable* find_at(Symbol symbol, std::uint32_t level) const;
  /// Replaces what the name has at that level. Deeper levels go on hiding it.
  void bind(Symbol symbol, std::uint32_t level, VariableRef variable);
  /// Drops the name's visible variable, and uncovers the one that it hid.
  void unbind(Symbol symbol);
  /// The name must be bound at that level.
  void unbind_at(Symbol symbol, std::uint32_t level);

  std::uint32_t level() const { return level_; }
  void open_level();
  void close_level();

 private:
  struct Binding {
    VariableRef variable;
    std::uint32_t level;
  };

  static std::size_t index(Symbol symbol) { return static_cast<std::size_t>(symbol); }

  std::deque<Variable> variables_;
  Variable* free_variables_ = nullptr;
  std::vector<Variable*> visible_;
  std::vector<std::vector<Binding>> bindings_;  ///< Of each symbol, by rising level.
  std::vector<std::vector<Symbol>> bound_at_level_{1};
  std::uint32_t level_ = global_level;
};

}  // namespace sdl
