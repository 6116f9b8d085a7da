#pragma once

#include "preview/editor/reading.h"

namespace sdl::preview {

/// New positions, in the coordinates in which the vertices are written.
using Positions = std::map<VertexId, Vec3>;

/// The vertices that some text makes at some position. An expression may make others too.
struct Anchor {
  Spot spot;
  Vec3 position;

  bool operator==(const Anchor&) const = default;
  bool operator<(const Anchor& other) const {
    const auto terms = [](const Anchor& a) {
      return std::tie(a.spot, a.position.x, a.position.y, a.position.z);
    };
    return terms(*this) < terms(other);
  }
};

/// New positions, in terms that outlast a reading.
using Moves = std::map<Anchor, Vec3>;

/// The moves that have not been saved, with their history. A move belongs to the text of its vertex, so it
/// lasts while that is unchanged, even if for the moment the scene makes no shape from it.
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
  /// Throws `InputError`.
  void move(VertexId vertex, const Vec3& to, std::uint32_t gesture);
  void undo() { done_ -= summary().can_undo ? 1 : 0; }
  void redo() { done_ += summary().can_redo ? 1 : 0; }
  /// Says what was saved. The moves stay in the picture, but no more can be made in this reading. Throws
  /// `InputError`.
  std::string save();
  /// Goes on with the history of an earlier reading. Describes the moves that were in force, and are lost.
  std::vector<std::string> take_over(const Edits& earlier);

  Positions positions() const;
  Moves moves(bool only_savable = false) const;
  Summary summary() const;
  bool is_saved() const { return is_saved_; }
  /// Describes each move that is in force.
  std::vector<std::string> descriptions() const;
  const std::map<std::string, Document>& documents() const { return documents_; }

 private:
  struct Step {
    std::vector<Spot> spots;
    Vec3 from;  ///< As written.
    Vec3 to;
    std::uint32_t gesture;
    bool is_savable;
    std::string place;            ///< For people.
    std::vector<VertexId> group;  ///< In rising order.

    std::string description() const;
  };

  /// Adds the vertices that are written there to the step. False if the text no longer gives the step's
  /// position.
  bool join(Step& step, const Spot& spot) const;
  /// The latest step of each vertex that is not where it is written.
  std::vector<const Step*> in_force() const;

  const Reading& reading_;
  std::map<std::string, Document> documents_;  ///< Those that the spots are in.
  std::vector<Step> steps_;
  std::size_t done_ = 0;  ///< The rest have been undone.
  bool is_saved_ = false;
};

}  // namespace sdl::preview
