#include "geometry/shapes/text.h"

#include "core/memory/arena.h"
#include "geometry/bvh/ray_stream.h"
#include "geometry/bvh/traverse.h"

namespace sdl {
namespace {

/// A letter is a prism with y and z exchanged.
SDL_KERNEL Vec3 exchanged(const Vec3& vector) { return {vector.x, vector.z, vector.y}; }

SDL_KERNEL Prism prism_of(const Text::Letter& letter, double thickness) {
  return {*letter.glyph, std::min(thickness, 0.0), std::max(thickness, 0.0)};
}

Box3 box_of(const Text::Letter& letter, double thickness) {
  // As in POV-Ray, a blank counts in the extent by its starting point. Layout macros measure that.
  const Box2 flat = letter.glyph->pieces.empty() ? Box2{Vec2(0), Vec2(0)} : letter.glyph->bounds();
  Box3 box;
  box.add(letter.position + Vec3(flat.min, 0));
  box.add(letter.position + Vec3(flat.max, thickness));
  return box;
}

SDL_KERNEL Ray in_letter(const Text::Letter& letter, const Ray& ray) {
  return {exchanged(ray.origin - letter.position), exchanged(ray.direction)};
}

}  // namespace

Text Text::of(Arena& arena, std::vector<Letter> letters, double thickness) {
  Box3 extent;
  for (const Letter& letter : letters) extent.add(box_of(letter, thickness));
  std::erase_if(letters, [](const Letter& letter) { return letter.glyph->pieces.empty(); });
  const BuiltBvh built =
      build_bvh(arena, letters.size(), [&](std::size_t i) { return box_of(letters[i], thickness); });
  return {arena.adopt(in_tree_order(letters, built.order)), built.tree, extent, thickness};
}

SDL_KERNEL bool Text::contains(const Vec3& point) const {
  return any_leaf_at(tree, point, [&](std::uint32_t first, std::uint32_t count) {
    return std::any_of(&letters[first], &letters[first] + count, [&](const Letter& letter) {
      return prism_of(letter, thickness).contains(exchanged(point - letter.position));
    });
  });
}

SDL_KERNEL void Text::for_each_hit(const Ray& ray, HitSink& sink) const {
  for_each_leaf_on_ray(tree, ray, sink.range(), [&](std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t i = first; i < first + count; ++i)
      prism_of(letters[i], thickness).for_each_hit(in_letter(letters[i], ray), sink, i);
  });
}

[[gnu::flatten]] void Text::find_first_crossings(const RaySpans<>& rays, FirstCrossings& found) const {
  compute(found.t, rays.count, [&](int lane) { return rays.ends[lane]; });
  const auto keep = [&](int lane, const Hit& hit) {
    found.t.set(lane, hit.t), found.parts.set(lane, hit.part), found.locals.set(lane, hit.local);
  };
  const auto cross_singly = [&](std::uint32_t index, int lane) {
    const Ray ray = in_letter(letters[index], rays[lane]);
    HitSink sink(ray, {rays.starts[lane], found.t[lane]});
    prism_of(letters[index], thickness).for_each_hit(ray, sink, index);
    if (sink.hit().t < found.t[lane]) keep(lane, sink.hit());
  };
  const auto cross_together = [&](std::uint32_t index, std::uint32_t, const LaneList& lanes) {
    if (lanes.size() < 2 * fewest_lanes) {
      for (const int lane : lanes) cross_singly(index, lane);
      return;
    }
    RaySpans<> own;
    own.count = lanes.count();
    for (int i = 0; i < lanes.size(); ++i) {
      const Ray ray = in_letter(letters[index], rays[lanes[i]]);
      own.origins.set(i, ray.origin), own.directions.set(i, ray.direction);
      own.starts.set(i, rays.starts[lanes[i]]), own.ends.set(i, found.t[lanes[i]]);
    }
    FirstCrossings met;
    prism_of(letters[index], thickness).find_first_crossings(own, met, index);
    for (const int i : LaneList::where(own.count, [&](int i) { return met.t[i] < own.ends[i]; }))
      keep(lanes[i],
           {.t = met.t[i], .part = static_cast<std::uint32_t>(met.parts[i]), .local = met.locals[i]});
  };
  if (tree.nodes == nullptr) return cross_together(0, 1, LaneList::first(rays.count));
  RayStream(tree, rays.origins, rays.directions, rays.starts, found.t, rays.count)
      .for_each_leaf(cross_together, [&](const RayStream::LoneLeaves& lone) {
        lone.for_each([&](std::uint32_t index, std::uint32_t, int lane) { cross_singly(index, lane); });
      });
}

SDL_KERNEL Surface Text::surface_at(const Vec3& point, const Hit& hit) const {
  const Letter& letter = letters[static_cast<std::size_t>(hit.local.y)];
  return {exchanged(prism_of(letter, thickness).surface_at(exchanged(point - letter.position), hit).normal)};
}

}  // namespace sdl
