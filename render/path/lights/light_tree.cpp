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
  constexpr int deepest_uneven_cut = 24;
  const bool usable = cut != items.begin() && cut != items.end() && depth < deepest_uneven_cut;
  return usable ? cut - items.begin() : items.size() / 2;
}

Item joined(std::span<const Item> items) {
  Item all{};
  for (const Item& item : items) {
    all.box.add(item.box);
    all.intensity += item.intensity;
  }
  return all;
}

/// Stretches `number`, as `decide` does.
template <int width>
SDL_KERNEL int slot_for(const float* importances, float sum, double& number) {
  const double wanted = number * sum;
  // Without a branch, which would be a coin toss.
  float before[width] = {0};
  int slot = 0;
#pragma GCC unroll 8
  for (int next = 1; next < width; ++next) {
    before[next] = before[next - 1] + importances[next - 1];
    slot += static_cast<int>(before[next] <= wanted);
  }
  number = std::min((wanted - before[slot]) / importances[slot], 1 - 1e-9);
  return slot;
}

}  // namespace

LightTree::LightTree(Arena& arena, std::span<Item> items) {
  if (items.empty()) return;
  std::vector<Node> nodes;
  build(items, 0, 0, nodes);
  nodes_ = arena.adopt(std::move(nodes));
}

std::uint32_t LightTree::build(std::span<Item> items, std::uint32_t first, int depth,
                               std::vector<Node>& nodes) {
  std::vector<std::span<Item>> parts{items};
  while (parts.size() < std::min<std::size_t>(width, items.size())) {
    const auto largest =
        std::max_element(parts.begin(), parts.end(), [](auto a, auto b) { return a.size() < b.size(); });
    const std::span<Item> whole = *largest;
    const std::size_t cut = split(whole, depth);
    *largest = whole.subspan(cut);
    parts.insert(largest, whole.first(cut));
  }
  const Item all = joined(items);
  Node node{all.box.centre(), 1 / std::max(max_component(all.box.size()), 1e-300)};
  const auto index = static_cast<std::uint32_t>(nodes.size());
  nodes.emplace_back();
  for (std::size_t slot = 0; slot < width; ++slot) {
    node.ends[slot] = first;
    if (slot >= parts.size()) continue;
    const Item part = joined(parts[slot]);
    for (int axis = 0; axis < 3; ++axis) {
      node.centres[axis][slot] = static_cast<float>((part.box.centre() - node.centre)[axis] * node.scale);
      // The margin covers rounding, so that no light in front of a receiver seems to be behind it.
      node.reaches[axis][slot] = static_cast<float>(0.5 * part.box.size()[axis] * node.scale + 1e-6);
    }
    node.intensities[slot] = static_cast<float>(std::max(part.intensity / all.intensity, 1e-12));
    node.children[slot] = parts[slot].size() > 1 ? build(parts[slot], first, depth + 1, nodes) : 0;
    node.ends[slot] = first += parts[slot].size();
  }
  nodes[index] = node;
  return index;
}

SDL_KERNEL float LightTree::Node::weigh(const ReferencePoint& receiver, float* importances) const {
  const Vec3 offset = (receiver.point - centre) * scale;
  // From afar only the direction matters, and the squares must stay in range.
  const double farthest = max_component(abs(offset));
  const Vec3f point(farthest > 1e9 ? offset * (1e9 / farthest) : offset);
  const Vec3f facing(receiver.facing);
  const float least_slant = receiver.facing == Vec3(0) ? 1 : 0;
  const auto importance_of = [&, point, facing, least_slant](int slot) {
    const Vec3f way = Vec3f(centres[0][slot], centres[1][slot], centres[2][slot]) - point;
    const Vec3f reach(reaches[0][slot], reaches[1][slot], reaches[2][slot]);
    const float apart = dot(way, way);
    const float across = dot(reach, reach) + 1e-12F;
    const float per_square = 1 / (apart > across ? apart : across);
    const float highest = dot(facing, way) + std::abs(facing.x) * reach.x + std::abs(facing.y) * reach.y +
                          std::abs(facing.z) * reach.z;
    const float slant = highest * std::sqrt(per_square);
    const float capped = slant < 1 ? slant : 1;
    return intensities[slot] * per_square * (capped > least_slant ? capped : least_slant);
  };
#pragma omp simd
  for (int slot = 0; slot < width; ++slot) importances[slot] = importance_of(slot);
  float sum = 0;
#pragma GCC unroll 8
  for (int slot = 0; slot < width; ++slot) sum += importances[slot];
  return sum;
}

/// `pick(node, importances, sum)` gives the slot to take at each node.
template <class Pick>
SDL_KERNEL [[gnu::flatten]] std::optional<LightTree::Choice> LightTree::descend(
    const ReferencePoint& receiver, Pick pick) const {
  if (nodes_.empty()) return std::nullopt;
  double chance = 1;
  for (const Node* node = nodes_.data();;) {
    float importances[width];
    const float sum = node->weigh(receiver, importances);
    if (!(sum > 0)) return std::nullopt;
    const int slot = pick(*node, importances, sum);
    chance *= importances[slot] / sum;
    if (node->children[slot] == 0) return Choice{node->ends[slot] - 1, chance};
    node = &nodes_[node->children[slot]];
  }
}

SDL_KERNEL std::optional<LightTree::Choice> LightTree::choose(const ReferencePoint& receiver,
                                                              double& number) const {
  return descend(receiver, [&](const Node&, const float* importances, float sum) {
    return slot_for<width>(importances, sum, number);
  });
}

/// A level at a time, so that the processor can work on several lanes at once.
[[gnu::flatten]] void LightTree::choose(const Packet<Vec3>& points, const Packet<Vec3>& facings, int count,
                                        Packet<double>& numbers, Choice* choices) const {
  std::fill_n(choices, count, Choice{0, nodes_.empty() ? 0.0 : 1.0});
  for (LaneList open = LaneList::first(nodes_.empty() ? 0 : count); !open.empty();) {
    alignas(32) float importances[packet_size][width];
    float sums[packet_size];
    for (const int lane : open)
      sums[lane] = nodes_[choices[lane].index].weigh({points[lane], facings[lane]}, importances[lane]);
    LaneList deeper;
    for (const int lane : open) {
      Choice& choice = choices[lane];
      const Node& node = nodes_[choice.index];
      if (!(sums[lane] > 0)) {
        choice.chance = 0;
        continue;
      }
      const int slot = slot_for<width>(importances[lane], sums[lane], numbers.values[lane]);
      const std::uint32_t child = node.children[slot];
      choice = {child != 0 ? child : node.ends[slot] - 1,
                choice.chance * (importances[lane][slot] / sums[lane])};
      deeper.add_if(child != 0, lane);
    }
    open = deeper;
  }
}

SDL_KERNEL double LightTree::chance_of(const ReferencePoint& receiver, std::uint32_t index) const {
  const auto holder = [&](const Node& node, const float*, float) {
    int slot = 0;
    for (const std::uint32_t end : node.ends) slot += static_cast<int>(end <= index);
    return slot;
  };
  return descend(receiver, holder).value_or(Choice{}).chance;
}

}  // namespace sdl::path
