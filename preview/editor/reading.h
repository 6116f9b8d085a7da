#pragma once

#include "interpreter/interpret.h"
#include "interpreter/provenance.h"
#include "preview/editor/literals.h"
#include "preview/watcher.h"

namespace sdl {
class Sources;
}

namespace sdl::preview {

/// Indices into the reading's shapes, and into that shape's points.
struct VertexId {
  std::uint32_t shape;
  std::uint32_t index;

  bool operator==(const VertexId&) const = default;
  bool operator<(const VertexId& other) const {
    return std::tie(shape, index) < std::tie(other.shape, other.index);
  }
};

struct VertexSource {
  std::string place;     ///< For people.
  std::string obstacle;  ///< Why it cannot be saved; empty if it can.
};

/// One reading of the scene, which knows where its shapes and their points are written.
class Reading {
 public:
  /// Throws `SceneError`. Even so, the watcher has the files that were read.
  Reading(SceneRequest request, Watcher& watcher);

  const Scene& scene() const { return *scene_; }
  const Provenance& provenance() const { return provenance_; }
  Vec2 picture_size() const { return picture_size_; }

  /// Those in the scene's own folder; a library's are its own business.
  const std::vector<Provenance::NumberDefault>& defaults() const { return provenance_.defaults; }
  const Provenance::NumberDefault* find_default(const std::string& name) const;
  bool is_written_whole(const Provenance::NumberDefault& number) const;

  /// The shape's keyword and place, the calls that led there, and the statement that put it in the scene.
  Diagnostic describe(std::optional<std::uint32_t> shape, std::uint32_t statement) const;
  std::optional<std::uint32_t> number_of(const Shape& shape) const;
  /// The shape of the same kind that is on the same line as one of an earlier reading.
  std::optional<std::uint32_t> counterpart(const Reading& earlier, std::uint32_t shape) const;

  std::uint32_t vertex_count(std::uint32_t shape) const;
  /// As written, whatever has been done to the shape since.
  Vec3 position(VertexId vertex) const;
  VertexSource source(VertexId vertex) const;
  /// The vertices of its shape that are at the same position.
  std::vector<VertexId> coincident(VertexId vertex) const;
  /// All vertices of any shape that are made from the same text as these of one shape.
  std::vector<VertexId> sharing_text(const std::vector<VertexId>& vertices) const;

  /// The file that holds the vertex, with links resolved; empty for built-in text.
  std::filesystem::path file_of(VertexId vertex) const;
  /// Whether that file was the same in an earlier reading.
  bool has_same_file(VertexId vertex, const Reading& earlier, VertexId earlier_vertex) const;
  /// What that file held; nothing for a mesh file, of which only a stamp is kept.
  std::optional<std::string_view> text_of(VertexId vertex) const;
  Stamp mesh_stamp(std::uint32_t shape) const { return mesh_files_.at(shape).stamp; }
  /// Nothing for a vertex that is computed, or in a mesh file.
  std::optional<Literal> literal(VertexId vertex) const;

 private:
  struct MeshFile {
    std::filesystem::path path;
    Stamp stamp;
    std::span<const Vec3f> positions;
  };

  const Sources& sources() const;
  const Provenance::Vertex& written(VertexId vertex) const;
  const MeshFile* mesh_file(std::uint32_t shape) const;
  std::vector<std::uint32_t> shapes_on_line(const std::string& file, int line, Keyword keyword) const;
  void add_calls(std::uint32_t call, Diagnostic& description) const;

  std::shared_ptr<FileCache> files_ = make_file_cache();
  Vec2 picture_size_;
  Provenance provenance_;
  std::shared_ptr<const Scene> scene_;
  std::map<std::uint32_t, MeshFile> mesh_files_;
};

}  // namespace sdl::preview
