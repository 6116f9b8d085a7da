#include "interpreter/evaluator/scopes.h"

#include "core/error.h"

namespace sdl {

const Value* Variable::find_element() const {
  const Value* found = &array->value;
  for (const std::uint32_t element : path) {
    const auto* const holder = std::get_if<SharedArray>(found);
    if (holder == nullptr) return nullptr;
    found = (*holder)->find(element);
  }
  return found;
}

Value& Variable::writable_element() {
  Value* found = &array->value;
  for (const std::uint32_t element : path) {
    auto* const holder = std::get_if<SharedArray>(found);
    if (holder != nullptr && holder->use_count() > 1) *holder = std::make_shared<Array>(**holder);
    found = holder == nullptr ? nullptr : (*holder)->writable(element);
    if (found == nullptr) throw InputError("the array of this element has been replaced");
  }
  return *found;
}

void Variable::recycle() {
  if (!std::holds_alternative<Numbers>(value)) value = Numbers{};
  array = VariableRef();
  is_deprecated = false;
  next_free = std::exchange(*pool, this);
}

void Scopes::make_room(std::size_t symbol_count) {
  visible_.resize(symbol_count);
  bindings_.resize(symbol_count);
}

VariableRef Scopes::make_variable() {
  if (free_variables_ == nullptr) {
    free_variables_ = &variables_.emplace_back();
    free_variables_->pool = &free_variables_;
  }
  return VariableRef(std::exchange(free_variables_, free_variables_->next_free));
}

Variable* Scopes::find_at(Symbol symbol, std::uint32_t level) const {
  const std::vector<Binding>& bindings = bindings_[index(symbol)];
  auto binding = bindings.rbegin();
  while (binding != bindings.rend() && binding->level > level) ++binding;
  return binding != bindings.rend() && binding->level == level ? binding->variable.get() : nullptr;
}

void Scopes::bind(Symbol symbol, std::uint32_t level, VariableRef variable) {
  std::vector<Binding>& bindings = bindings_[index(symbol)];
  auto above = bindings.end();
  while (above != bindings.begin() && above[-1].level > level) --above;
  if (above != bindings.begin() && above[-1].level == level) {
    above[-1].variable = std::move(variable);
  } else {
    bindings.insert(above, {std::move(variable), level});
    if (level != global_level) bound_at_level_[level].push_back(symbol);
  }
  visible_[index(symbol)] = bindings.back().variable.get();
}

void Scopes::unbind(Symbol symbol) {
  std::vector<Binding>& bindings = bindings_[index(symbol)];
  bindings.pop_back();
  visible_[index(symbol)] = bindings.empty() ? nullptr : bindings.back().variable.get();
}

void Scopes::open_level() {
  if (++level_ == bound_at_level_.size()) bound_at_level_.emplace_back();
}

void Scopes::close_level() {
  std::vector<Symbol>& symbols = bound_at_level_[level_];
  for (const Symbol symbol : symbols) {
    const std::vector<Binding>& bindings = bindings_[index(symbol)];
    if (!bindings.empty() && bindings.back().level == level_) unbind(symbol);
  }
  symbols.clear();
  --level_;
}

}  // namespace sdl
