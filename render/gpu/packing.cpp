#include "render/gpu/packing.h"

#include <unordered_map>
#include <unordered_set>

#include "core/math/spline.h"
#include "function/builtins.h"
#include "function/library/library.h"
#include "function/sampled_field.h"
#include "function/tape.h"
#include "geometry/all_shapes.h"
#include "geometry/bvh/triangle_leaf.h"
#include "geometry/solids/motion.h"
#include "material/microfacets.h"
#include "material/pattern.h"
#include "material/principled.h"
#include "render/classic/context.h"
#include "render/classic/radiosity/irradiance.h"
#include "render/gpu/members.h"
#include "render/path/world.h"
#include "render/photons/photon_map.h"
#include "scene/mesh_camera.h"

namespace sdl::gpu {
namespace {

std::size_t node_count(const Bvh& tree) {
  std::size_t count = 0;
  for (std::vector<std::uint32_t> waiting(tree.nodes != nullptr ? 1 : 0); !waiting.empty();) {
    const std::uint32_t index = waiting.back();
    waiting.pop_back();
    count = std::max<std::size_t>(count, index + 1);
    for (const BvhNode::Child child : tree.nodes[index].children) {
      if (child.count() == 0 && !child.is_unused()) waiting.push_back(child.index());
    }
  }
  return count;
}

std::size_t register_bytes(const Function& function) {
  std::size_t loops = 0;
  for (const Instruction& step : function.code) {
    if (step.op == Op::Sum || step.op == Op::Product)
      loops = std::max(loops, 512 + register_bytes(*static_cast<const Function*>(step.data)));
  }
  return loops + (function.register_count + 2 * function.most_inputs) * sizeof(double);
}

/// A plain struct needs nothing here. The overloads are for those whose types do not say where they point, or
/// at how much.
class Packer {
 public:
  template <class Plan>
  static PackedScene pack(const Plan& plan) {
    Packer packer;
    packer.keep(&plan, 1);
    // Not by recursion: a pattern may have a chain of thousands of warps.
    while (!packer.waiting_.empty()) {
      const auto [first, count, scan_list] = packer.waiting_.back();
      packer.waiting_.pop_back();
      scan_list(packer, first, count);
    }
    packer.packed_.image.arrange();
    return std::move(packer.packed_);
  }

 private:
  struct List {
    const void* first;
    std::size_t count;
    void (*scan)(Packer&, const void* first, std::size_t count);

    bool operator==(const List&) const = default;
  };
  struct ByAddress {
    std::size_t operator()(const List& list) const noexcept { return std::hash<const void*>()(list.first); }
  };

  template <class T>
  void keep(const T* first, std::size_t count) {
    const List list{first, count, [](Packer& packer, const void* values, std::size_t size) {
                      for (const T& value : std::span(static_cast<const T*>(values), size))
                        packer.scan(value);
                    }};
    if (!seen_.insert(list).second) return;
    packed_.image.add(std::as_bytes(std::span(first, count)), alignof(T));
    waiting_.push_back(list);
  }

  /// `holder` is, or contains, a pointer to `first`.
  template <class Holder, class T>
  void follow(const Holder& holder, const T* first, std::size_t count = 1) {
    if (first == nullptr) return;
    packed_.image.link(std::as_bytes(std::span(&holder, 1)), first, count > 0);
    if (count > 0) keep(first, count);
  }

  template <class... Members>
  void scan_all(const Members&... members) {
    (scan(members), ...);
  }

  template <class T>
  void scan_members(const T& value) {
    with_members(value, [this](const auto&... members) { this->scan_all(members...); });
  }

  template <class T>
  void scan(const T& value) {
    if constexpr (std::is_pointer_v<T>) {
      static_assert(std::is_class_v<std::remove_pointer_t<T>>, "say how many it points to, in an overload");
      follow(value, value);
    } else if constexpr (std::is_array_v<T>) {
      for (const auto& element : value) scan(element);
    } else if constexpr (requires { value.for_each_member([](const auto&...) {}); }) {
      value.for_each_member([this](const auto&... members) { this->scan_all(members...); });
    } else if constexpr (std::is_class_v<T> && alignof(T) >= alignof(void*)) {
      scan_members(value);
    }
  }

  template <class T>
  void scan(const std::span<T>& list) {
    follow(list, list.data(), list.size());
  }
  void scan(const std::string_view& text) { follow(text, text.data(), text.size()); }
  template <class T, std::size_t N>
  void scan(const std::array<T, N>& list) {
    for (const T& element : list) scan(element);
  }
  template <class T>
  void scan(const std::optional<T>& value) {
    if (value) scan(*value);
  }
  template <class... Types>
  void scan(const OneOf<Types...>& choice) {
    choice.visit([&](const auto& known) { follow(choice, &known); });
  }
  template <glm::length_t N, class T>
  void scan(const glm::vec<N, T>&) {}

  void scan(const Bvh& tree) {
    // Copies of a mesh share its tree.
    const auto [entry, is_new] = node_counts_.try_emplace(tree.nodes);
    if (is_new) entry->second = node_count(tree);
    follow(tree.nodes, tree.nodes, entry->second);
  }
  void scan(const Aggregate::Tree& tree) {
    scan(tree.bvh);
    follow(tree.solids, tree.solids, tree.bvh.item_count);
  }
  void scan(const TriangleTree& triangles) {
    scan(triangles.tree);
    follow(triangles.leaves, triangles.leaves, TriangleLeaf::rows * triangles.tree.item_count);
  }
  void scan(const Polynomial& shape) {
    scan(shape.terms);
    const std::size_t order = std::max(shape.order, 3);
    follow(shape.dense, shape.dense, (order + 1) * (order + 2) * (order + 3) / 6);
  }
  void scan(const Solid& solid) {
    scan_members(solid);
    if (solid.combination == nullptr) return;
    int depth = 0;
    for (const Solid* around = &solid; around != nullptr && depth < limits::block_depth;
         around = around->parent)
      ++depth;
    packed_.csg_depth = std::max(packed_.csg_depth, depth);
  }

  void scan(const Pixels& pixels) {
    scan_all(pixels.levels, pixels.palette);
    const std::size_t count = static_cast<std::size_t>(pixels.width) * pixels.height * pixels.channels;
    follow(pixels.samples8, pixels.samples8, count);
    follow(pixels.samples16, pixels.samples16, count);
    follow(pixels.samples_float, pixels.samples_float, count);
  }
  void scan_grid(const auto& grid) {
    follow(grid.samples, grid.samples, static_cast<std::size_t>(grid.size.x) * grid.size.y * grid.size.z);
  }
  void scan(const DensityFile& grid) { scan_grid(grid); }
  void scan(const SampledField& grid) { scan_grid(grid); }
  void scan(const FunctionPattern& pattern) { scan(pattern.function); }
  template <class Entry>
  void scan_patterned(const Patterned<Entry>& patterned) {
    scan_members(patterned);
    packed_.pattern_depth = std::max<int>(packed_.pattern_depth, patterned.traits.depth);
  }
  void scan(const PigmentPattern& pigment) { scan_patterned(pigment); }
  void scan(const TexturePattern& texture) { scan_patterned(texture); }
  void scan(const Normal& normal) {
    scan_patterned(normal);
    scan(normal.slopes);
  }

  void scan(const Function& function) {
    scan_members(function);
    packed_.function_bytes = std::max(packed_.function_bytes, register_bytes(function));
  }
  void scan(const Instruction& step) {
    scan(step.inputs);
    switch (step.op) {
      case Op::LibraryFunction: return follow(step.data, static_cast<const LibraryFunction*>(step.data));
      case Op::SampledField: return follow(step.data, static_cast<const SampledField*>(step.data));
      case Op::Pattern: return follow(step.data, static_cast<const Pattern*>(step.data));
      case Op::Pigment: return follow(step.data, static_cast<const Pigment*>(step.data));
      case Op::Spline: return follow(step.data, static_cast<const Spline*>(step.data));
      case Op::Sum:
      case Op::Product: return follow(step.data, static_cast<const Function*>(step.data));
      default: return follow(step.data, static_cast<const Builtin*>(step.data));
    }
  }
  void scan(const LibraryFunction&) {}  // Kernels read only its number.

  PackedScene packed_;
  std::unordered_set<List, ByAddress> seen_;
  std::vector<List> waiting_;
  std::unordered_map<const BvhNode*, std::size_t> node_counts_;
};

}  // namespace

PackedScene pack(const classic::Plan& plan) { return Packer::pack(plan); }

PackedScene pack(const path::Plan& plan) { return Packer::pack(plan); }

}  // namespace sdl::gpu
