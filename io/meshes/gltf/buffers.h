#pragma once

#include <map>

#include "io/meshes/gltf/document.h"
#include "io/meshes/gltf/unpack_module.h"

namespace sdl::gltf {

/// The elements of an accessor, decoded as they are asked for. All of them lie within their buffer.
struct Accessor {
  Value source;  ///< Lacking if there is no accessor.
  std::size_t count = 0;
  int width = 0;
  StoredType type;
  double unit = 1;              ///< What a stored 1 stands for.
  double least = -infinity;     ///< A normalised signed type has two codes for -1.
  const char* bytes = nullptr;  ///< Null for zeros.
  std::size_t stride = 0;
  std::map<std::size_t, const char*> replaced;  ///< Those that `sparse` gives.

  explicit operator bool() const { return static_cast<bool>(source); }
  /// The terms from `first` on. Those that it lacks are 0, but for a fourth, which is 1.
  glm::dvec4 at(std::size_t index, int first = 0) const;
  /// Nothing in the file bears out the count of an accessor that is all zeros, so it fails if that is large.
  void check_count() const;
};

/// The bytes of a `data:` URI; nothing if it is another kind.
std::optional<std::string> inline_bytes(const Value& uri);
/// The name of a file, without its escapes.
std::string unescaped(std::string_view uri);

/// A file's binary data, read and unpacked when first needed.
class Buffers {
 public:
  Buffers(const MeshRequest& request, const Document& document) : request_(request), document_(document) {}

  /// Each takes the number of one in the file.
  std::string_view view(const Value& number);
  /// Its elements must have from `least_width` to `most_width` terms. The number may be lacking.
  Accessor accessor(const Value& number, int least_width, int most_width);

  /// Takes a primitive's `KHR_draco_mesh_compression`.
  UnpackModule::DracoMesh unpack_draco(const Value& extension);

 private:
  std::string_view buffer(const Value& number);
  std::string_view range_of(const Value& view);
  /// Where a run of elements starts in the view that `user` names.
  const char* locate(const Value& user, std::size_t count, std::size_t size, std::size_t stride);
  void read_sparse(const Value& sparse, Accessor& accessor);

  const MeshRequest& request_;
  const Document& document_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> unpacked_views_;
};

}  // namespace sdl::gltf
