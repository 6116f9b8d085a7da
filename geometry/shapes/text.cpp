#include "geometry/shapes/text.h"

#include "core/memory/arena.h"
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
    for (std::uint32_t i = first; i < first + count; ++i) {
      const Ray local{exchanged(ray.origin - letters[i].position), exchanged(ray.direction)};
      prism_of(letters[i], thickness).for_each_hit(local, sink, i);
    }
  });
}

SDL_KERNEL Surface Text::surface_at(const Vec3& point, const Hit& hit) const {
  const Letter& letter = letters[static_cast<std::size_t>(hit.local.y)];
  return {exchanged(prism_of(letter, thickness).surface_at(exchanged(point - letter.position), hit).normal)};
}

}  // namespace sdl
