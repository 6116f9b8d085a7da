#pragma once

#include <unordered_map>

#include "interpreter/interpret.h"
#include "interpreter/provenance.h"
#include "preview/editor/document.h"

namespace sdl {
class Sources;
}

namespace sdl::preview {

/// Indices into the reading's shapes, and into that shape's points.
struct VertexId {
  std::uint32_t shape;
  std::uint32_t index;

  auto operator<=>(const VertexId&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct VertexSource {
  std::string place;     ///< For people.
  std::string obstacle;  ///< Why it cannot be saved; empty if it can.
};

/// One reading of the scene, which knows where its shapes and their points are written.
class Reading {
 public:
  /// To be called once. `on_shape` may change each shape that has points, before the scene goes on. Throws
  /// `SceneError`; even so, the watcher has the files that were read, and `defaults` those that were reached.
  void read(SceneRequest request, Watcher& watcher, const std::function<void(std::uint32_t shape)>& on_shape);

  const Scene& scene() const { return *scene_; }
  const Provenance& provenance() const { return provenance_; }
  const Sources& sources() const;
  std::string_view name_of(Symbol macro) const;
  Vec2 picture_size() const { return picture_size_; }
  /// With links resolved.
  const std::filesystem::path& scene_file() const { return scene_file_; }
  /// Whether it is in the scene's own folder; a library is its own business.
  bool is_own(std::uint32_t file) const;

  /// Those in the scene's own files.
  const std::vector<Provenance::NumberDefault>& defaults() const { return provenance_.defaults; }
  const Provenance::NumberDefault* find_default(const std::string& name) const;
  bool is_written_whole(const Provenance::NumberDefault& number) const;

  std::optional<std::uint32_t> number_of(const Shape& shape) const;
  std::uint32_t vertex_count(std::uint32_t shape) const;
  /// As written, whatever has been done to the shape since.
  Vec3 position(VertexId vertex) const;
  std::vector<Vec3> positions(std::uint32_t shape) const;
  VertexSource source(VertexId vertex) const;
  /// The vertices of its shape that are at the same position.
  std::vector<VertexId> coincident(VertexId vertex) const;

  Spot spot(Location location) const { return {file_names_[location.file], location.offset}; }
  Spot spot(VertexId vertex) const;
  /// All vertices of any shape that are made from the text there, in rising order.
  std::vector<VertexId> vertices_at(const Spot& spot) const;
  /// Nothing unless the scene has read a file with this name, as a `Spot` gives it.
  std::optional<Document> document(const std::string& file) const;

 private:
  struct MeshFile {
    std::filesystem::path path;
    Stamp stamp;
    std::span<const Vec3f> positions;
  };

  void name_new_files();
  const Provenance::Vertex& written(VertexId vertex) const;
  const MeshFile* mesh_file(std::uint32_t shape) const;
  bool is_literal(const Provenance::Vertex& vertex) const;

  std::shared_ptr<FileCache> files_ = make_file_cache();
  std::filesystem::path scene_file_;
  std::vector<std::string> file_names_;  ///< By number. A large file that is included twice has two.
  Vec2 picture_size_{0};
  Provenance provenance_;
  std::shared_ptr<const Scene> scene_;
  std::unordered_map<const void*, std::uint32_t> shape_numbers_;
  std::map<std::uint32_t, MeshFile> mesh_files_;
};

}  // namespace sdl::preview
