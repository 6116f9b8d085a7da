#include "interpreter/blocks/materials/patterns.h"

namespace sdl {
namespace {

/// Reads the rest of the block.
template <class Kind>
Warp finish_warp(Reader& in, Block& block, Kind warp, const Items<Kind>& items) {
  block.read_to_end(items.into(warp));
  return in.arena().intern(warp);
}

struct WarpBlock {
  Block& block;
  Warp warp;
};

void read_repeat(Reader& in, WarpBlock& target) {
  static const Items<RepeatWarp> items{
      {Keyword::offset, [](Reader& in, RepeatWarp& w) { w.offset = in.read_vector(); }},
      {Keyword::flip, [](Reader& in, RepeatWarp& w) { w.flip = 1.0 - 2.0 * abs(sign(in.read_vector())); }},
  };
  const Location at = in.last_location();
  const Vec3 step = in.read_vector();
  if (dot(abs(sign(step)), Vec3(1)) != 1) in.fail(at, "'repeat' needs a vector along just one axis");
  const int axis = largest_axis(abs(step));
  target.warp = finish_warp(in, target.block, RepeatWarp{axis, step[axis]}, items);
}

void read_black_hole(Reader& in, WarpBlock& target) {
  using Hole = BlackHoleWarp;
  static const Items<Hole> items{
      {Keyword::strength, [](Reader& in, Hole& h) { h.strength = in.read_float(); }},
      {Keyword::falloff, [](Reader& in, Hole& h) { h.falloff = in.read_float(); }},
      {Keyword::inverse, [](Reader&, Hole& h) { h.inverse = true; }},
      {Keyword::type, [](Reader& in, Hole&) { read_int_or(in, Keyword::type, 0, 0, 0); }},
      {Keyword::repeat, [](Reader& in, Hole& h) { h.period = max(in.read_vector(), 0.0); }},
      {Keyword::turbulence, [](Reader& in, Hole& h) { h.scatter = in.read_vector(); }},
  };
  Hole hole{in.read_vector()};
  in.skip_comma();
  hole.radius = in.read_float();
  target.block.read_to_end(items.into(hole));
  // A repeated hole must fit in its cell.
  for (int axis = 0; axis < 3; ++axis) {
    if (hole.period[axis] == 0) continue;
    hole.centre[axis] = std::max(hole.centre[axis], hole.radius);
    hole.period[axis] = std::max(hole.period[axis], hole.centre[axis] + hole.radius + hole.scatter[axis]);
  }
  target.warp = in.arena().intern(hole);
}

Vec3 read_orientation(Reader& in) { return unit_or(in.read_vector(), {0, 0, 1}); }

template <MappingWarp::Onto Shape>
void read_mapping(Reader& in, WarpBlock& target) {
  static const Items<MappingWarp> items{
      {Keyword::orientation, [](Reader& in, MappingWarp& w) { w.orientation = read_orientation(in); }},
      {Keyword::dist_exp, [](Reader& in, MappingWarp& w) { w.distance_exponent = in.read_float(); }},
      {Keyword::major_radius, [](Reader& in, MappingWarp& w) { w.major_radius = in.read_float(); }},
  };
  MappingWarp warp{Shape};
  if (Shape == MappingWarp::Onto::Plane && in.at_numbers()) {
    warp.orientation = read_orientation(in);
    in.skip_comma();
    warp.plane_distance = in.read_float();
  }
  target.warp = finish_warp(in, target.block, warp, items);
}

}  // namespace

const Items<TurbulenceWarp>& turbulence_warp_items() {
  static const Items<TurbulenceWarp> items{
      {Keyword::turbulence, [](Reader& in, TurbulenceWarp& w) { w.amount = in.read_vector(); }},
      {Keyword::octaves,
       [](Reader& in, TurbulenceWarp& w) { w.shape.octaves = std::clamp(in.read_int(), 1, most_octaves); }},
      {Keyword::omega, [](Reader& in, TurbulenceWarp& w) { w.shape.omega = in.read_float(); }},
      {Keyword::lambda, [](Reader& in, TurbulenceWarp& w) { w.shape.lambda = in.read_float(); }},
  };
  return items;
}

Warp read_warp(Reader& in) {
  static const Items<WarpBlock> kinds{
      {Keyword::turbulence,
       [](Reader& in, WarpBlock& w) {
         w.warp = finish_warp(in, w.block, TurbulenceWarp{in.read_vector()}, turbulence_warp_items());
       }},
      {Keyword::repeat, read_repeat},
      {Keyword::black_hole, read_black_hole},
      {Keyword::planar, read_mapping<MappingWarp::Onto::Plane>},
      {Keyword::cylindrical, read_mapping<MappingWarp::Onto::Cylinder>},
      {Keyword::spherical, read_mapping<MappingWarp::Onto::Sphere>},
      {Keyword::toroidal, read_mapping<MappingWarp::Onto::Torus>},
      {Keyword::cubic, read_mapping<MappingWarp::Onto::Cube>},
  };
  Block block(in, Keyword::warp);
  WarpBlock target{block};
  if (!block.read_item(kinds.into(target))) {
    std::vector<Keyword> names;
    kinds.list(names);
    in.fail_expected("a kind of warp, such as 'turbulence'", names);
  }
  return target.warp;
}

}  // namespace sdl
