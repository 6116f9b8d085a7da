#pragma once

#include <vector>

#include "preview/editor/viewpoint.h"

namespace sdl::preview {

/// A view, written as a scene's camera: a `camera` block, or the value of a JSON scene's "camera".
class CameraText {
 public:
  /// If the view fits a picture of this size, the text fits one of any size.
  CameraText(const Viewpoint& viewpoint, const Vec2& picture_size, bool is_json);

  /// Not for a camera that follows a mesh.
  bool exists() const { return !view_.empty(); }
  /// The items that say where the camera is, what it spans and what is sharp.
  const std::vector<std::string>& view() const { return view_; }
  /// Those, and the rest of the lens.
  std::vector<std::string> items() const;
  /// `indent` is that of the line on which the block starts.
  std::string block(const std::vector<std::string>& items, std::string_view indent = "") const;

 private:
  std::string item(std::string_view keyword, const std::string& value) const;
  std::string pair(double first, double second) const;
  std::string vector(const Vec3& terms, double scale) const;
  std::string along(int axis, double length) const;
  void add_projection(const Camera& camera);
  void add_square_axes(const Viewpoint& viewpoint, double aspect);
  void add_lens(const Camera& camera);

  bool is_json_;
  std::vector<std::string> view_;
  std::vector<std::string> lens_;
};

}  // namespace sdl::preview
