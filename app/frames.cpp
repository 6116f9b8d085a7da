#include "app/frames.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"

namespace sdl {

Frames::Frames(const AnimationOptions& options)
    : is_animation_(options.initial_frame.value_or(0) > 0 || options.final_frame.value_or(0) > 0),
      step_(options.step) {
  if (!is_animation_) {
    first_ = {.on = options.clock.has_value(), .value = options.clock.value_or(0)};
    return;
  }
  const int initial = options.initial_frame.value_or(1);
  const int final = std::max(options.final_frame.value_or(0), initial);
  const auto frame_at = [&](double subset) {
    const bool is_fraction = subset > 0 && subset < 1;
    return static_cast<int>(is_fraction ? initial + subset * (final - initial) : subset);
  };
  const int start = std::max(frame_at(options.subset_start.value_or(initial)), initial);
  const int end = std::min(frame_at(options.subset_end.value_or(final)), final);
  if (start > end)
    throw InputError(fmt::format("the subset holds none of the frames from {} to {}", initial, final));

  // A cycle has one more frame, equal to the first, which is not rendered.
  const int last = options.cyclic ? final + 1 : final;
  first_ = {.on = true,
            .delta = last > initial ? (options.final_clock - options.initial_clock) / (last - initial) : 0,
            .initial = options.initial_clock,
            .final = options.final_clock,
            .frame = start,
            .initial_frame = initial,
            .final_frame = last};
  count_ = (end - start) / step_ + 1;
  digits_ = static_cast<int>(std::to_string(last).size());
}

Clock Frames::clock(int index) const {
  if (!is_animation_) return first_;
  Clock clock = first_;
  clock.frame += index * step_;
  const double done = static_cast<double>(clock.frame - clock.initial_frame) /
                      std::max(clock.final_frame - clock.initial_frame, 1);
  clock.value = clock.initial + done * (clock.final - clock.initial);
  return clock;
}

std::string Frames::suffix(int index) const {
  return is_animation_ ? fmt::format("{:0{}}", clock(index).frame, digits_) : "";
}

}  // namespace sdl
