#include <oneapi/tbb/parallel_invoke.h>

#include <array>

#include "core/memory/arena.h"
#include "core/memory/pages.h"
#include "geometry/bvh/bvh.h"
#include "geometry/bvh/padding.h"

namespace sdl {
namespace {

/// Four floats that the compiler keeps in one register.
using Float4 = float __attribute__((vector_size(16)));
using IntLanes = int __attribute__((vector_size(16)));

constexpr float endless = std::numeric_limits<float>::infinity();

struct Extent {
  Float4 low{endless, endless, endless, endless};
  Float4 high{-endless, -endless, -endless, -endless};

  void add(Float4 other_low, Float4 other_high) {
    low = other_low < low ? other_low : low;
    high = other_high > high ? other_high : high;
  }
  void add(const Extent& other) { add(other.low, other.high); }

  float half_area() const {
    const Float4 size = high - low;
    return size[0] * (size[1] + size[2]) + size[1] * size[2];
  }
};

/// An item's box. The spare lanes hold its number, as two halves that floats represent exactly.
struct Item {
  Float4 low;
  Float4 high;

  Float4 twice_centre() const { return low + high; }
  std::uint32_t number() const {
    return static_cast<std::uint32_t>(high[3]) << 16 | static_cast<std::uint32_t>(low[3]);
  }
};

/// Small enough that sums and differences of sides stay finite, as the bins need. NaN becomes the lowest.
Float4 tamed(Float4 sides) {
  constexpr Float4 most{1e37F, 1e37F, 1e37F, 1e37F};
  sides = sides > -most ? sides : -most;
  return sides < most ? sides : most;
}

struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Extent extent;
};

/// Moves the items below a plane to the front, and counts them. The misplaced ones at each end are first
/// listed without a branch, which would be a coin toss, and then swapped in pairs.
std::uint32_t partition_in_blocks(std::span<Item> items, int axis, float twice_plane) {
  const auto is_below = [&](const Item& item) { return item.low[axis] + item.high[axis] < twice_plane; };
  std::uint32_t count = 0;
  for (const Item& item : items) count += static_cast<std::uint32_t>(is_below(item));

  constexpr std::uint32_t block = 64;
  std::uint32_t misplaced[block];
  std::uint32_t partners[block];
  std::uint32_t back = count;
  for (std::uint32_t front = 0; front < count;) {
    std::uint32_t found = 0;
    for (const std::uint32_t end = std::min(front + block, count); front < end; ++front) {
      misplaced[found] = front;
      found += static_cast<std::uint32_t>(!is_below(items[front]));
    }
    for (std::uint32_t matched = 0; matched < found; ++back) {
      partners[matched] = back;
      matched += static_cast<std::uint32_t>(is_below(items[back]));
    }
    for (std::uint32_t i = 0; i < found; ++i) std::swap(items[misplaced[i]], items[partners[i]]);
  }
  return count;
}

class Builder {
 public:
  Builder(std::span<Item> items, int leaf_size) : items_(items), leaf_size_(leaf_size) {}

  Run measure(std::uint32_t first, std::uint32_t count) const {
    Run run{first, count};
    for (const Item& item : items_.subspan(first, count)) run.extent.add(item.low, item.high);
    return run;
  }

  /// Nodes are appended in depth-first order. A large run leaves its subtrees in `deferred`, for threads.
  struct Deferred {
    std::uint32_t parent;
    int slot;
    Run run;
    int depth;
    std::vector<BvhNode> nodes;
  };

  std::uint32_t add_node(const Run& run, int depth, std::vector<BvhNode>& nodes,
                         std::vector<Deferred>* deferred) const {
    std::array<Run, BvhNode::width> runs;
    const int count = divide(run, depth, runs);
    const auto index = static_cast<std::uint32_t>(nodes.size());
    nodes.emplace_back();
    for (int slot = 0; slot < BvhNode::width; ++slot) {
      BvhNode::Child child{};
      if (slot < count) {
        const Run& part = runs[slot];
        if (part.count <= leaf_size_) {
          child = BvhNode::Child::leaf(part.first, part.count);
        } else if (deferred != nullptr && part.count <= items_.size() / 8) {
          deferred->push_back({index, slot, part, depth + 1, {}});
        } else {
          child = BvhNode::Child::node(add_node(part, depth + 1, nodes, deferred));
        }
      }
      nodes[index].children[slot] = child;
      for (int axis = 0; axis < 3; ++axis) {
        nodes[index].sides[axis][slot] = runs[slot].extent.low[axis];
        nodes[index].sides[axis + 3][slot] = runs[slot].extent.high[axis];
      }
    }
    return index;
  }

  void build_all(std::span<Deferred> subtrees) const {
    if (subtrees.size() == 1) {
      add_node(subtrees[0].run, subtrees[0].depth, subtrees[0].nodes, nullptr);
    } else if (!subtrees.empty()) {
      const std::size_t half = subtrees.size() / 2;
      tbb::parallel_invoke([&] { build_all(subtrees.first(half)); },
                           [&] { build_all(subtrees.subspan(half)); });
    }
  }

 private:
  static constexpr int most_bins = 16;
  /// Below this depth runs are simply halved, which bounds the traversal stack.
  static constexpr int deepest_heuristic = 32;

  /// Splits the widest run until the node is full.
  int divide(const Run& whole, int depth, std::array<Run, BvhNode::width>& runs) const {
    if (whole.count <= BvhNode::width && leaf_size_ == 1) {
      for (std::uint32_t i = 0; i < whole.count; ++i) runs[i] = measure(whole.first + i, 1);
      return static_cast<int>(whole.count);
    }
    const bool by_count = depth >= deepest_heuristic;
    runs[0] = whole;
    int count = 1;
    for (; count < BvhNode::width; ++count) {
      int widest = -1;
      float most = -1;
      for (int i = 0; i < count; ++i) {
        if (runs[i].count <= leaf_size_) continue;
        const float size = by_count ? static_cast<float>(runs[i].count) : priority(runs[i], count);
        if (widest < 0 || size > most) {
          most = size;
          widest = i;
        }
      }
      if (widest < 0 || most < 0) break;
      const Run run = runs[widest];
      if (by_count || !split_by_area(run, runs[widest], runs[count])) {
        runs[widest] = measure(run.first, run.count / 2);
        runs[count] = measure(run.first + run.count / 2, run.count - run.count / 2);
      }
    }
    return count;
  }

  /// A run that fills one node is left whole unless its leaves all fit here: halving it would give two
  /// half-empty nodes.
  float priority(const Run& run, int slots_used) const {
    const std::uint32_t leaves = (run.count + leaf_size_ - 1) / leaf_size_;
    const bool fills_one_node = run.count <= (leaf_size_ == 1 ? BvhNode::width : leaf_size_ * 6);
    if (fills_one_node && slots_used - 1 + leaves > BvhNode::width) return -1;
    return run.extent.half_area();
  }

  bool split_by_area(const Run& run, Run& left, Run& right) const {
    const std::span<Item> items = items_.subspan(run.first, run.count);
    // A sample places the plane as well as all the items would. Triangles are alike in size, and need fewer.
    const std::size_t stride = (items.size() / (leaf_size_ > 1 ? 128 : 512)) | 1;
    Extent centres;
    for (std::size_t i = 0; i < items.size(); i += stride)
      centres.add(items[i].twice_centre(), items[i].twice_centre());

    const int bins = items.size() < 24 ? 4 : items.size() < 128 ? 8 : most_bins;
    const Float4 width = centres.high - centres.low;
    const Float4 scale = width > 1e-30F ? (static_cast<float>(bins) - 0.001F) / width : Float4{};
    Extent extents[3][most_bins];
    std::uint32_t counts[3][most_bins] = {};
    for (std::size_t i = 0; i < items.size(); i += stride) {
      const IntLanes bin = __builtin_convertvector((items[i].twice_centre() - centres.low) * scale, IntLanes);
      for (int axis = 0; axis < 3; ++axis) {
        extents[axis][bin[axis]].add(items[i].low, items[i].high);
        ++counts[axis][bin[axis]];
      }
    }

    float least_cost = endless;
    int best_axis = -1;
    int best_bin = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (scale[axis] == 0) continue;
      float cost_above[most_bins];
      Extent side;
      std::uint32_t count = 0;
      for (int bin = bins - 1; bin > 0; --bin) {
        side.add(extents[axis][bin]);
        cost_above[bin] = side.half_area() * leaves_for(count += counts[axis][bin]);
      }
      side = {};
      count = 0;
      for (int bin = 1; bin < bins; ++bin) {
        side.add(extents[axis][bin - 1]);
        const float cost = side.half_area() * leaves_for(count += counts[axis][bin - 1]) + cost_above[bin];
        if (cost < least_cost) {
          least_cost = cost;
          best_axis = axis;
          best_bin = bin;
        }
      }
    }
    if (best_axis < 0) return false;
    return partition(run, best_axis, centres.low[best_axis] + static_cast<float>(best_bin) / scale[best_axis],
                     left, right);
  }

  float leaves_for(std::uint32_t count) const {
    return std::ceil(static_cast<float>(count) / static_cast<float>(leaf_size_));
  }

  bool partition(const Run& run, int axis, float twice_plane, Run& left, Run& right) const {
    const std::uint32_t count = partition_in_blocks(items_.subspan(run.first, run.count), axis, twice_plane);
    if (count == 0 || count == run.count) return false;
    left = measure(run.first, count);
    right = measure(run.first + count, run.count - count);
    return true;
  }

  std::span<Item> items_;
  std::uint32_t leaf_size_;
};

/// Appends each subtree's nodes, renumbering them, and frees them as it goes.
void graft(std::vector<BvhNode>& nodes, std::span<Builder::Deferred> subtrees) {
  std::size_t total = nodes.size();
  for (const Builder::Deferred& subtree : subtrees) total += subtree.nodes.size();
  reserve_to_fill(nodes, total);
  for (Builder::Deferred& subtree : subtrees) {
    const auto base = static_cast<std::uint32_t>(nodes.size());
    nodes[subtree.parent].children[subtree.slot] = BvhNode::Child::node(base);
    for (BvhNode& node : subtree.nodes) {
      for (BvhNode::Child& child : node.children) {
        if (child.count() == 0 && !child.is_unused()) child = BvhNode::Child::node(child.index() + base);
      }
      nodes.push_back(node);
    }
    subtree.nodes = std::vector<BvhNode>();
  }
}

}  // namespace

BuiltBvh build_bvh(Arena& arena, std::size_t count, const std::function<Box3(std::size_t)>& box_of,
                   BvhOptions options) {
  BuiltBvh built{{.item_count = static_cast<std::uint32_t>(count)}, {}};
  if (count == 0) return built;
  for (std::size_t i = 0; i < count; ++i) built.tree.bounds.add(box_of(i));

  const Box3 exact = built.tree.bounds;
  const double padding = box_padding(exact);
  built.tree.bounds = exact.padded(padding);
  const Vec3 centre = built.tree.bounds.centre();

  std::vector<Item> items;
  reserve_to_fill(items, count);
  for (std::size_t i = 0; i < count; ++i) {
    const Box3 box = box_of(i);
    const Vec3f low(box.min - centre - padding);
    const Vec3f high(box.max - centre + padding);
    items.push_back({tamed(Float4{low.x, low.y, low.z, static_cast<float>(i & 0xffff)}),
                     -tamed(-Float4{high.x, high.y, high.z, static_cast<float>(i >> 16)})});
  }

  std::vector<BvhNode> nodes;
  std::vector<Builder::Deferred> subtrees;
  if (count > static_cast<std::size_t>(options.leaf_size)) {
    constexpr std::size_t worth_threads = 8192;
    const Builder builder(items, options.leaf_size);
    builder.add_node(builder.measure(0, built.tree.item_count), 0, nodes,
                     count >= worth_threads ? &subtrees : nullptr);
    builder.build_all(subtrees);
  }
  built.order.reserve(count);
  for (const Item& item : items) built.order.push_back(item.number());
  items = std::vector<Item>();
  graft(nodes, subtrees);
  if (!nodes.empty()) built.tree.nodes = arena.adopt(std::move(nodes)).data();
  return built;
}

}  // namespace sdl
