#pragma once

#include <span>

#include "core/kernel.h"

namespace sdl {

template <class T>
struct MapEntry {
  float position;  ///< Under `average`, the weight.
  T value;
};

/// A `color_map`, or any of its kin. List patterns use one too, with entries at 0, 1, 2 …
template <class T>
using BlendMap = std::span<const MapEntry<T>>;

/// A place between two neighbouring entries.
template <class T>
struct Blend {
  const T& low;
  const T& high;
  float toward_high;  ///< 0 where `low` alone counts.
};

/// The map must have an entry.
template <class T>
SDL_KERNEL Blend<T> look_up(BlendMap<T> map, double position) {
  if (position >= map.back().position) return {map.back().value, map.back().value, 0};
  const MapEntry<T>* high = map.data();
  while (position > high->position) ++high;
  if (high == map.data() || position == high->position) return {high->value, high->value, 0};
  const MapEntry<T>* const low = high - 1;
  return {low->value, high->value,
          static_cast<float>((position - low->position) * (1.0 / (high->position - low->position)))};
}

/// What `evaluate` gives for the entries around `position`, blended.
template <class T, class Evaluate>
SDL_KERNEL auto blend_at(BlendMap<T> map, double position, Evaluate evaluate) {
  const Blend<T> blend = look_up(map, position);
  const auto low = evaluate(blend.low);
  if (blend.toward_high == 0) return low;
  return decltype(low)(low * (1 - blend.toward_high) + evaluate(blend.high) * blend.toward_high);
}

template <class T>
SDL_KERNEL float total_weight(BlendMap<T> map) {
  float total = 0;
  for (const MapEntry<T>& entry : map) total += entry.position;
  return total;
}

/// The weighted mean of what `evaluate` gives for all the entries.
template <class T, class Evaluate>
SDL_KERNEL auto average_of(BlendMap<T> map, Evaluate evaluate) {
  auto sum = evaluate(map[0].value) * map[0].position;
  for (const MapEntry<T>& entry : map.subspan(1)) sum = sum + evaluate(entry.value) * entry.position;
  return sum * (1 / total_weight(map));
}

}  // namespace sdl
