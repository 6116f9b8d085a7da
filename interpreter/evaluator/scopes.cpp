#include "interpreter/evaluator/scopes.h"

#include "core/error.h"

namespace sdl {
namespace {

/// The array or dictionary, which no other value then shares. Throws if the value is of another kind.
template <class Collection>
Collection& unshared(Value& value) {
  auto* const shared = std::get_if<std::shared_ptr<Collection>>(&value);
  if (shared == nullptr) throw InputError("the array or dictionary of this member has been replaced");
  if (shared->use_count() > 1) *shared = std::make_shared<Collection>(**shared);
  return **shared;
}

}  // namespace

const Value* Variable::follow(std::span<const Selector> selectors) const {
  const Value* found = &owner->value;
  for (const Selector& selector : selectors) {
    if (const auto* const element = std::get_if<std::uint32_t>(&selector)) {
      const auto* const array = std::get_if<SharedArray>(found);
      found = array != nullptr ? (*array)->find(*element) : nullptr;
    } else {
      const auto* const dictionary = std::get_if<SharedDictionary>(found);
      found = dictionary != nullptr ? (*dictionary)->find(std::get<std::string>(selector)) : nullptr;
    }
  }
  return found;
}

Value& Variable::follow_to_write(std::span<const Selector> selectors) {
  Value* found = &owner->value;
  for (const Selector& selector : selectors) {
    const auto* const element = std::get_if<std::uint32_t>(&selector);
    found = element != nullptr ? unshared<Array>(*found).writable(*element)
                               : &unshared<Dictionary>(*found).writable(std::get<std::string>(selector));
    if (found == nullptr) throw InputError("the array of this element has been replaced");
  }
  return *found;
}

void Variable::remove_member() {
  if (const auto* const key = std::get_if<std::string>(&path.back())) {
    unshared<Dictionary>(follow_to_write(std::span(path).first(path.size() - 1))).erase(*key);
  } else {
    writable() = std::monostate();
  }
}

void Variable::recycle() {
  if (!std::holds_alternative<Numbers>(value)) value = Numbers{};
  owner = VariableRef();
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

void Scopes::unbind_at(Symbol symbol, std::uint32_t level) {
  std::vector<Binding>& bindings = bindings_[index(symbol)];
  std::erase_if(bindings, [&](const Binding& binding) { return binding.level == level; });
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
