#include "interpreter/evaluator/value.h"

#include <fmt/format.h>

namespace sdl {

std::string describe(const Value& value) {
  struct Describer {
    std::string operator()(std::monostate) const { return "nothing"; }
    std::string operator()(const SharedString&) const { return "a string"; }
    std::string operator()(const SharedArray&) const { return "an array"; }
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

// A loop can nest arrays deeper than any stack, so they are freed without recursion.
Array::~Array() {
  std::vector<SharedArray> inner;
  hand_over_inner_arrays(inner);
  while (!inner.empty()) {
    const SharedArray array = std::move(inner.back());
    inner.pop_back();
    if (array.use_count() == 1) array->hand_over_inner_arrays(inner);
  }
}

void Array::hand_over_inner_arrays(std::vector<SharedArray>& inner) {
  for (std::vector<Value>& page : pages_) {
    for (Value& value : page) {
      if (auto* const array = std::get_if<SharedArray>(&value)) inner.push_back(std::move(*array));
    }
  }
  pages_.clear();
}

Value* Array::writable(std::uint32_t element) {
  if (element >= element_count_) return nullptr;
  const std::uint32_t page = element / page_size;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (pages_[page].empty()) pages_[page].resize(std::min(page_size, element_count_ - page * page_size));
  return &pages_[page][element % page_size];
}

}  // namespace sdl
