#include "render/path/lights/light_tree.h"

#include "core/memory/arena.h"
#include "render/path/sampler.h"

namespace sdl::path {
namespace {

using Item = LightTree::Item;

/// Cuts across the middle of the centres' longest spread, which keeps clusters whole. Returns how many items
/// come before the cut.
std::size_t split(std::span<Item> items, int depth) {
  Box3 centres;
  for (const Item& item : items) centres.add(item.box.centre());
  const int axis = largest_axis(centres.size());
  const double middle = centres.centre()[axis];
  const auto cut = std::partition(items.begin(), items.end(),
                                  [&](const Item& item) { return item.box.centre()[axis] < middle; });
  constexpr int deepest_uneven_cut = 48;
  const bool usable = cut != items.begin() && cut != items.end() && depth < deepest_uneven_cut;
  return usable ? cut - items.begin() : items.size() / 2;
}

}  // namespace

LightTree::LightTree(Arena& arena, std::span<Item> items) {
  if (items.empty()) return;
  std::vector<Node> nodes;
  nodes.reserve(2 * items.size());
  build(items, 0, nodes);
  nodes_ = arena.adopt(std::move(nodes));
}

void LightTree::build(std::span<Item> items, int depth, std::vector<Node>& nodes) {
  Box3 box;
  double intensity = 0;
  for (const Item& item : items) {
    box.add(item.box);
    intensity += item.intensity;
  }
  const std::size_t first_count = items.size() > 1 ? split(items, depth) : 0;
  nodes.push_back({box.centre(), box.size() / 2.0, intensity, static_cast<std::uint32_t>(first_count)});
  if (first_count == 0) return;
  build(items.first(first_count), depth + 1, nodes);
  build(items.subspan(first_count), depth + 1, nodes);
}

SDL_KERNEL double LightTree::Node::importance(const ReferencePoint& receiver) const {
  const Vec3 way = centre - receiver.point;
  const double squared_distance = std::max(length_squared(way), length_squared(reach));
  if (receiver.facing == Vec3(0)) return intensity / squared_distance;
  const double highest = dot(receiver.facing, way) + dot(abs(receiver.facing), reach);
  return intensity * saturate(highest / std::sqrt(squared_distance)) / squared_distance;
}

/// `takes_first(chance, end)` is asked at each fork; `end` is the index after the first child's last light.
template <class TakesFirst>
SDL_KERNEL std::optional<LightTree::Choice> LightTree::descend(const ReferencePoint& receiver,
                                                               TakesFirst takes_first) const {
  if (nodes_.empty()) return std::nullopt;
  Choice choice{0, 1};
  for (const Node* node = nodes_.data(); node->first_count > 0;) {
    const Node* const second = node + std::size_t{2} * node->first_count;
    const double of_first = node[1].importance(receiver);
    const double chance = of_first / (of_first + second->importance(receiver));
    if (std::isnan(chance)) return std::nullopt;
    if (takes_first(chance, choice.index + node->first_count)) {
      choice.chance *= chance;
      ++node;
    } else {
      choice = {choice.index + node->first_count, choice.chance * (1 - chance)};
      node = second;
    }
  }
  return choice;
}

SDL_KERNEL std::optional<LightTree::Choice> LightTree::choose(const ReferencePoint& receiver,
                                                              double number) const {
  return descend(receiver, [&](double chance, std::uint32_t) { return decide(number, chance); });
}

SDL_KERNEL double LightTree::chance_of(const ReferencePoint& receiver, std::uint32_t index) const {
  return descend(receiver, [&](double, std::uint32_t end) { return index < end; }).value_or(Choice{}).chance;
}

}  // namespace sdl::path
