#pragma once

#include "preview/editor/camera_saving.h"
#include "preview/editor/reshaper.h"
#include "preview/editor/selection.h"

namespace sdl::preview {

/// A scene that has been read, and what the user has done to it since. Once it is shown, only `prepare`
/// changes what rays read.
class Editor {
  Reading reading_;  // First, since the other members refer to it.

 public:
  struct Handle {
    std::uint32_t name;
    Vec3 position;  ///< In the coordinates in which it is written.
    std::optional<Vec2> at;
    bool is_hidden;
    bool is_moved;
    const VertexSource* source;
  };

  /// What could not be taken over.
  struct Losses {
    std::vector<std::string> moves;
    bool view = false;
  };

  /// To be called once, first. The scene sees its shapes with these moves made. Throws `SceneError`.
  void read(SceneRequest request, Watcher& watcher, Moves moves = {});
  /// Goes on with the moves, selection and view of an earlier reading.
  Losses take_over(const Editor& earlier);
  /// For the next reading. None, unless the scene measures its objects: anything, such as the camera that
  /// frames a JSON scene, may then follow from a move.
  Moves moves_to_read_with() const;
  /// Whether only another reading can show what saving would give.
  bool needs_reading() const { return moves_to_read_with() != read_with_; }
  /// Brings the shapes and the camera up to date, for a render. None may be running.
  const Scene& prepare();

  void reset_viewpoint() { viewpoint = scenes_viewpoint_; }
  CameraText camera_text() const;
  const std::optional<CameraHome>& camera_home() const { return camera_home_; }

  void pick(const Vec2& place);
  void deselect() { selection_.reset(); }
  const std::optional<Selection>& selection() const { return selection_; }
  // Of the selection.
  Vec3 selected_point() const { return world_from_written().point(selection_->written_point); }
  bool is_centred() const { return selection_->shape && reshaper_.is_centred(*selection_->shape); }
  std::vector<Handle> handles() const;

  // These throw `InputError`.
  /// Moves a vertex of the selection to a place in the picture, keeping its depth, or a polygon's plane.
  void drag(std::uint32_t name, const Vec2& place, std::uint32_t gesture);
  /// Sets one coordinate. In a polygon, another follows if that is needed to stay in the plane.
  void place(std::uint32_t name, int axis, double value, std::uint32_t gesture);
  /// Says what was saved. The scene must then be read again.
  std::string save_view();

  const Reading& reading() const { return reading_; }

  Viewpoint viewpoint;
  Edits edits{reading_};

 private:
  void make_moves(std::uint32_t shape);
  void reshape();
  Transform world_from_written() const { return stage_->world_from_written(selection_->placement); }
  VertexId selected_vertex(std::uint32_t name) const;
  Vec3 current_position(VertexId vertex) const;
  /// In the written coordinates; nothing unless a polygon is selected.
  std::optional<Vec3> polygon_normal() const;

  Moves read_with_;
  Reshaper reshaper_{reading_};
  std::unique_ptr<Stage> stage_;
  Viewpoint scenes_viewpoint_;
  std::optional<CameraHome> camera_home_;
  bool has_saved_view_ = false;
  std::optional<Selection> selection_;
};

}  // namespace sdl::preview
