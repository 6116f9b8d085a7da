#include "interpreter/evaluator/value.h"

#include <fmt/format.h>

#include "core/limits.h"

namespace sdl {
namespace {

void take_if_collection(Value& value, std::vector<Value>& taken) {
  if (std::holds_alternative<SharedArray>(value) || std::holds_alternative<SharedDictionary>(value))
    taken.push_back(std::move(value));
}

template <class Shared>
void empty_if_last_holder(const Value& value, std::vector<Value>& inner) {
  const auto* const shared = std::get_if<Shared>(&value);
  if (shared != nullptr && shared->use_count() == 1) (*shared)->hand_over(inner);
}

/// A loop can nest arrays and dictionaries deeper than any stack, so they are freed without recursion.
template <class Collection>
void free_contents(Collection& collection) {
  std::vector<Value> inner;
  collection.hand_over(inner);
  while (!inner.empty()) {
    const Value value = std::move(inner.back());
    inner.pop_back();
    empty_if_last_holder<SharedArray>(value, inner);
    empty_if_last_holder<SharedDictionary>(value, inner);
  }
}

}  // namespace

std::string describe(const Value& value) {
  struct Describer {
    std::string operator()(std::monostate) const { return "nothing"; }
    std::string operator()(const SharedString&) const { return "a string"; }
    std::string operator()(const SharedArray&) const { return "an array"; }
    std::string operator()(const SharedDictionary&) const { return "a dictionary"; }
    std::string operator()(const Macro&) const { return "a macro"; }
    std::string operator()(const SharedFile&) const { return "an open file"; }

    std::string operator()(const Numbers& numbers) const {
      if (numbers.size == 1) return "a float";
      if (numbers.size == color_size) return "a colour";
      return numbers.size == 3 ? "a vector" : fmt::format("a vector of {} terms", numbers.size);
    }

    std::string operator()(const Entity& entity) const {
      const std::string_view kind = spelling(entity.kind());
      return fmt::format("{} {}", kind.find_first_of("aeio") == 0 ? "an" : "a", kind);
    }
  };
  return std::visit(Describer{}, value);
}

Array::Array(std::vector<std::uint32_t> sizes) : sizes_(std::move(sizes)) {
  for (const std::uint32_t size : sizes_) element_count_ *= size;
}

Array::~Array() { free_contents(*this); }

void Array::hand_over(std::vector<Value>& inner) {
  for (std::vector<Value>& page : pages_) {
    for (Value& value : page) take_if_collection(value, inner);
  }
  pages_.clear();
}

Value* Array::writable(std::uint32_t element) {
  if (element >= element_count_) {
    if (!grows_ || element >= limits::array_elements) return nullptr;
    sizes_[0] = element_count_ = element + 1;
  }
  const std::uint32_t page = element / page_size;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (element % page_size >= pages_[page].size())
    pages_[page].resize(std::min(page_size, element_count_ - page * page_size));
  return &pages_[page][element % page_size];
}

Dictionary::~Dictionary() { free_contents(*this); }

void Dictionary::hand_over(std::vector<Value>& inner) {
  for (auto& [key, value] : entries_) take_if_collection(value, inner);
  entries_.clear();
}

std::vector<std::string_view> Dictionary::keys() const {
  std::vector<std::string_view> keys;
  keys.reserve(entries_.size());
  for (const auto& [key, value] : entries_) keys.push_back(key);
  return keys;
}

}  // namespace sdl
