#include "geometry/bvh/movable_triangles.h"

#include "geometry/bvh/padding.h"
#include "geometry/bvh/triangle_leaf.h"

namespace sdl {

struct MovableTriangles::Pass {
  std::span<const Vec3f> positions;
  Vec3 centre;
  double padding;
};

MovableTriangles::MovableTriangles(const TriangleTree& built, std::span<const IndexTriple> faces)
    : faces_(faces) {
  copy(built);
}

void MovableTriangles::copy(const TriangleTree& built) {
  item_count_ = built.tree.item_count;
  leaves_.assign(built.leaves, built.leaves + TriangleLeaf::rows * item_count_ + TriangleLeaf::width);
  nodes_.clear();
  std::vector<bool> in_tree(faces_.size());
  if (built.tree.nodes != nullptr) {
    copy_node(built.tree.nodes, 0, in_tree);
  } else {
    mark_faces(0, item_count_, in_tree);
  }
  left_out_.clear();
  for (std::uint32_t face = 0; face < faces_.size(); ++face) {
    if (!in_tree[face]) left_out_.push_back(face);
  }
}

void MovableTriangles::copy_node(const BvhNode* nodes, std::uint32_t index, std::vector<bool>& in_tree) {
  if (index >= nodes_.size()) nodes_.resize(index + 1);
  nodes_[index] = nodes[index];
  for (const BvhNode::Child child : nodes[index].children) {
    if (child.count() > 0) {
      mark_faces(child.index(), child.count(), in_tree);
    } else if (!child.is_unused()) {
      copy_node(nodes, child.index(), in_tree);
    }
  }
}

void MovableTriangles::mark_faces(std::uint32_t first, std::uint32_t count,
                                  std::vector<bool>& in_tree) const {
  const TriangleLeaf leaf{&leaves_[TriangleLeaf::rows * first], count};
  for (std::uint32_t slot = 0; slot < count; ++slot) in_tree[leaf.face(slot)] = true;
}

TriangleTree MovableTriangles::refit(std::span<const Vec3f> positions) {
  const auto has_area = [&](std::uint32_t face) {
    const auto corner = [&](int which) { return Vec3(positions[faces_[face][which]]); };
    const double area = length_squared(cross(corner(1) - corner(0), corner(2) - corner(0)));
    return area > 0 && area < infinity;
  };
  if (std::any_of(left_out_.begin(), left_out_.end(), has_area)) {
    Arena scratch;
    copy(TriangleTree::over(scratch, positions, faces_));
  }

  Box3 exact;
  for (const Vec3f& position : positions) {
    if (is_finite(position)) exact.add(position);
  }
  const Box3 bounds = exact.padded(box_padding(exact));
  const Pass pass{positions, bounds.centre(), box_padding(exact)};
  if (nodes_.empty()) {
    refit_leaf(0, item_count_, pass);
  } else {
    refit_node(nodes_[0], pass);
  }
  return {{bounds, nodes_.empty() ? nullptr : nodes_.data(), item_count_}, leaves_.data()};
}

Box3 MovableTriangles::refit_leaf(std::uint32_t first, std::uint32_t count, const Pass& pass) {
  float* const values = &leaves_[TriangleLeaf::rows * first];
  Vec3f low(infinity);
  Vec3f high(-infinity);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const IndexTriple& face = faces_[TriangleLeaf{values, count}.face(slot)];
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3f position = pass.positions[face[corner]];
      low = glm::min(low, position);
      high = glm::max(high, position);
      for (int axis = 0; axis < 3; ++axis) {
        values[TriangleLeaf::row_of(corner, axis) * count + slot] = component(position, axis);
      }
    }
  }
  return {low, high};
}

Box3 MovableTriangles::refit_node(BvhNode& node, const Pass& pass) {
  Box3 whole;
  for (int slot = 0; slot < BvhNode::width; ++slot) {
    const BvhNode::Child child = node.children[slot];
    if (child.is_unused()) continue;
    const Box3 box = child.count() > 0 ? refit_leaf(child.index(), child.count(), pass)
                                       : refit_node(nodes_[child.index()], pass);
    const Vec3f low(box.min - pass.centre - pass.padding);
    const Vec3f high(box.max - pass.centre + pass.padding);
    for (int axis = 0; axis < 3; ++axis) {
      node.sides[axis][slot] = component(low, axis);
      node.sides[axis + 3][slot] = component(high, axis);
    }
    whole.add(box);
  }
  return whole;
}

}  // namespace sdl
