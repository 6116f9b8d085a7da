#pragma once

#include "preview/editor/cage.h"
#include "preview/editor/reshaper.h"
#include "preview/editor/stage.h"
#include "preview/editor/viewpoint.h"

namespace sdl::preview {

struct Selection {
  std::size_t placement;
  std::optional<std::uint32_t> shape;
  Diagnostic origin;
  Vec3 point;  ///< Where it was clicked, in the world, like the normal.
  Vec3 normal;
  Vec3 written_point{0};  ///< The same, in the coordinates of its vertices.
  Cage cage;
};

/// A scene that has been read, and what the user has done to it since. Only `prepare` changes what rays read.
class Editor {
  std::unique_ptr<const Reading> reading_;  // First, since the other members refer to it.

 public:
  struct Handle {
    std::uint32_t vertex;
    Vec3 position;  ///< In the coordinates in which it is written.
    std::optional<Vec2> at;
    bool is_hidden;
    bool is_moved;
    const VertexSource* source;
  };

  explicit Editor(std::unique_ptr<const Reading> reading);

  /// Goes on with the selection and moves of an earlier reading. False if moves were lost.
  bool take_over(const Editor& earlier);
  bool has_camera_of(const Editor& earlier) const;
  void reset_viewpoint() { viewpoint = scenes_viewpoint_; }
  /// Brings the shapes and the camera up to date, for a render. None may be running.
  const Scene& prepare();

  void pick(const Vec2& place);
  void deselect() { selection_.reset(); }
  const std::optional<Selection>& selection() const { return selection_; }
  std::vector<Handle> handles() const;

  // These throw `InputError`.
  /// Moves a vertex of the selection to a place in the picture, keeping its depth, or a polygon's plane.
  void drag(std::uint32_t vertex, const Vec2& place, std::uint32_t gesture);
  /// Sets one coordinate. In a polygon, another follows if that is needed to stay in the plane.
  void place(std::uint32_t vertex, int axis, double value, std::uint32_t gesture);
  /// Says what was saved. The scene must then be read again.
  std::string save();

  const Reading& reading() const { return *reading_; }

  Viewpoint viewpoint;
  Edits edits{*reading_};

 private:
  Viewpoint first_viewpoint() const;
  void select(std::size_t placement, const Vec3& point, const Vec3& normal,
              std::optional<Vec3> written_point);
  Transform world_from_written() const;
  VertexId selected_vertex(std::uint32_t vertex) const;
  Vec3 current_position(VertexId vertex) const;
  /// In the written coordinates; nothing unless a polygon is selected.
  std::optional<Vec3> polygon_normal() const;

  Reshaper reshaper_{*reading_};
  std::unique_ptr<Stage> stage_;
  Viewpoint scenes_viewpoint_;
  std::optional<Selection> selection_;
};

}  // namespace sdl::preview
