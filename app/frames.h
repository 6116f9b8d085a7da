#pragma once

#include "app/options/options.h"
#include "interpreter/interpret.h"

namespace sdl {

/// The frames to render, by index from 0. A still picture is one frame.
class Frames {
 public:
  /// Throws `InputError` if the options select none.
  explicit Frames(const AnimationOptions& options);

  bool is_animation() const { return is_animation_; }
  int count() const { return count_; }
  Clock clock(int index) const;
  /// What goes between a file's name and its extension: the frame's number, as wide as the last frame's.
  std::string suffix(int index) const;

 private:
  bool is_animation_ = false;
  Clock first_;
  int step_ = 1;
  int count_ = 1;
  int digits_ = 0;
};

}  // namespace sdl
