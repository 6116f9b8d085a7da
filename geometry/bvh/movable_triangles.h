#pragma once

#include "core/memory/arena.h"
#include "geometry/bvh/triangle_tree.h"

namespace sdl {

/// A copy of a triangle tree that follows its vertices. It keeps the tree's structure and refits the boxes.
class MovableTriangles {
 public:
  /// `faces` must outlive it.
  MovableTriangles(const TriangleTree& built, std::span<const IndexTriple> faces);

  /// Changes the tree that the last call returned, so no ray may be in that.
  TriangleTree refit(std::span<const Vec3f> positions);

 private:
  struct Pass;

  void copy(const TriangleTree& built);
  void copy_node(const BvhNode* nodes, std::uint32_t index, std::vector<bool>& in_tree);
  void mark_faces(std::uint32_t first, std::uint32_t count, std::vector<bool>& in_tree) const;
  Box3 refit_leaf(std::uint32_t first, std::uint32_t count, const Pass& pass);
  Box3 refit_node(BvhNode& node, const Pass& pass);

  std::span<const IndexTriple> faces_;
  std::uint32_t item_count_ = 0;
  std::vector<BvhNode> nodes_;
  std::vector<float> leaves_;
  std::vector<std::uint32_t>
      left_out_;  ///< Faces that had no area. If one gains some, the tree is built anew.
};

}  // namespace sdl
