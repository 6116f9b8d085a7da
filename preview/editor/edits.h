#pragma once

#include "preview/editor/reading.h"

namespace sdl::preview {

/// New positions, in the coordinates in which the vertices are written.
using Positions = std::map<VertexId, Vec3>;

/// The moves that have not been saved, with their history.
class Edits {
 public:
  struct Summary {
    int savable = 0;
    int unsavable = 0;
    bool can_undo = false;
    bool can_redo = false;
  };

  explicit Edits(const Reading& reading) : reading_(reading) {}

  /// Vertices at the same position move along, so that a mesh does not tear, and so do those that share their
  /// text, so that the picture shows what saving will give. Moves with one `gesture` are undone together.
  void move(VertexId vertex, const Vec3& to, std::uint32_t gesture);
  void undo() { done_ -= done_ > 0 ? 1 : 0; }
  void redo() { done_ += done_ < steps_.size() ? 1 : 0; }
  void clear();
  /// Repeats the moves whose files and shapes are unchanged. False if one that was in force is lost.
  bool take_over(const Edits& earlier);

  Positions positions() const { return replay(false); }
  Positions savable_positions() const { return replay(true); }
  Summary summary() const;

 private:
  struct Step {
    VertexId vertex;
    Vec3 to;
    std::uint32_t gesture;
    std::vector<VertexId> group;  ///< In rising order.
    bool is_savable;
  };

  Positions replay(bool only_savable) const;

  const Reading& reading_;
  std::vector<Step> steps_;
  std::size_t done_ = 0;  ///< The rest have been undone.
};

}  // namespace sdl::preview
