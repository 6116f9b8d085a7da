#pragma once

#include "geometry/shapes/ray_spans.h"

// A search that branches too much for SIMD code can still have its field evaluated in lanes. It is then
// written to ask for one point at a time: `point()` says where, and `take(value)` says whether it wants
// another.
namespace sdl {

template <class Search, class Field>
SDL_KERNEL void search_alone(Search& search, Field field) {
  while (search.take(field(search.point()))) {
  }
}

/// Runs the searches of some lanes. `fields(points, count, values)` serves them until few are left.
template <class Search, class Fields, class Field>
void search_side_by_side(Search* searches, LaneList lanes, Fields fields, Field field) {
  while (lanes.size() >= fewest_lanes) {
    Packet<Vec3> points;
    Packet<double> values;
    for (int i = 0; i < lanes.size(); ++i) points.set(i, searches[lanes[i]].point());
    fields(points, lanes.size(), values);
    int place = 0;
    lanes.keep_if([&](int lane) { return searches[lane].take(values[place++]); });
  }
  for (const int lane : lanes) search_alone(searches[lane], field);
}

}  // namespace sdl
