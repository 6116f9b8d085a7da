#include "interpreter/blocks/shapes/mesh_files.h"

#include <fmt/format.h>

#include <atomic>
#include <map>
#include <mutex>

#include "core/error.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/shapes/meshes.h"
#include "interpreter/provenance.h"
#include "io/image.h"
#include "io/mesh_file.h"
#include "material/texture.h"
#include "scene/scene.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

/// Enough to tell that a file has changed, appeared or gone.
struct MeshStamp {
  fs::file_time_type written;
  std::uintmax_t size;

  explicit MeshStamp(const fs::path& path) {
    std::error_code missing;
    written = fs::last_write_time(path, missing);
    size = fs::file_size(path, missing);
  }
  bool operator==(const MeshStamp&) const = default;
};

/// All of a mesh file that does not depend on the scene.
struct LoadedMesh {
  struct Source {
    std::optional<fs::path> found;
    MeshStamp stamp;

    explicit Source(std::optional<fs::path> path) : found(std::move(path)), stamp(found.value_or("")) {}
    bool operator==(const Source&) const = default;
  };

  Arena arena;
  Mesh mesh;  ///< Its textures are null.
  std::vector<MeshFile::Paint> paints;
  std::vector<MeshFile::Map> maps;
  std::vector<std::string> warnings;
  std::map<fs::path, Source> sources;
  bool has_lost_vertices = false;

  LoadedMesh(const fs::path& path, const FindFile& find_file) {
    const FindFile noting = [&](const fs::path& source) {
      return sources.try_emplace(source, find_file(source)).first->second.found;
    };
    noting(path);
    MeshFile file = read_mesh_file(path, noting);
    has_lost_vertices = !std::all_of(file.positions.values.begin(), file.positions.values.end(), fits_mesh);
    // A `Mesh` is wound the other way.
    for (auto* list :
         {&file.positions.indices, &file.normals.indices, &file.uvs.indices, &file.paints.indices}) {
      for (IndexTriple& corners : *list) std::swap(corners[1], corners[2]);
    }
    paints = std::move(file.paints.values);
    maps = std::move(file.maps);
    warnings = std::move(file.warnings);
    mesh = Mesh::from(arena, {std::move(file.positions),
                              std::move(file.normals),
                              std::move(file.uvs),
                              {std::vector<const Texture*>(paints.size()), std::move(file.paints.indices)}});
  }

  bool is_current(const FindFile& find_file) const {
    return std::all_of(sources.begin(), sources.end(),
                       [&](const auto& source) { return Source(find_file(source.first)) == source.second; });
  }
};

/// Numbers the scenes that load meshes.
struct SceneNumber {
  static inline std::atomic<std::size_t> count = 0;
  std::size_t value = ++count;
};

/// Keeps what this scene and the one before have used, so that a film with a file per frame does not pile up.
class MeshCache {
 public:
  std::shared_ptr<LoadedMesh> get(const fs::path& path, SceneNumber scene, const FindFile& find_file) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.last_scene + 1 < scene.value; });
    Entry& entry = entries_[fs::absolute(path)];
    entry.last_scene = scene.value;
    if (entry.mesh && !entry.mesh->is_current(find_file)) entry.mesh.reset();
    if (!entry.mesh) entry.mesh = std::make_shared<LoadedMesh>(path, find_file);
    return entry.mesh;
  }

 private:
  struct Entry {
    std::shared_ptr<LoadedMesh> mesh;
    std::size_t last_scene = 0;
  };

  std::mutex mutex_;
  std::map<fs::path, Entry> entries_;
};

std::optional<Pigment> pigment_of(Reader& in, const MeshFile::Map& map, Location at) {
  if (map.path.empty())
    return uv_image_pigment(in, std::make_shared<const ImageFile>(decode_image(map.bytes)));
  if (const auto found = in.look_for_file(map.path.string(), at)) return uv_image_pigment(in, *found, at);
  return std::nullopt;
}

std::span<const Texture* const> make_textures(Reader& in, const LoadedMesh& loaded, Location at,
                                              std::vector<std::string>& warnings) {
  std::vector<std::optional<Pigment>> maps;
  for (const MeshFile::Map& map : loaded.maps) {
    maps.push_back(pigment_of(in, map, at));
    if (!maps.back()) warnings.push_back(fmt::format("cannot find its image {:?}", map.path.string()));
  }
  const std::optional<Gamma> working = in.scene().settings.gamma;
  Layer layer{.finish = in.arena().intern(Finish{})};
  std::vector<const Texture*> textures(loaded.mesh.textures().size());
  for (std::size_t i = 0; i < loaded.paints.size(); ++i) {
    const MeshFile::Paint& paint = loaded.paints[i];
    layer.pigment = paint.map >= 0 && maps[paint.map] ? *maps[paint.map] : Pigment{paint.color};
    for (int channel = 0; paint.is_srgb && channel < 3; ++channel) {
      float& value = layer.pigment.color.rgb[channel];
      if (working) value = working->from_linear(Gamma::srgb().to_linear(value));
    }
    textures[i] = make_texture(in.arena(), {&layer, 1});
  }
  return in.arena().intern_list(std::move(textures));
}

}  // namespace

Mesh load_mesh(Reader& in, const MeshFileUse& use) {
  static MeshCache cache;
  const std::string path = in.find_file(use.name, use.at);
  if (Provenance* const provenance = provenance_of(in)) provenance->points().mesh_file = path;
  const FindFile find_file = [&](const fs::path& named) -> std::optional<fs::path> {
    return in.look_for_file(fs::absolute(named), use.at);
  };
  try {
    const LoadedMesh& loaded =
        *in.arena().keep(cache.get(path, in.builder().shared<SceneNumber>(), find_file));
    if (loaded.has_lost_vertices) {
      in.warn(use.at,
              fmt::format("a vertex of '{}' is not a finite point; its triangles are left out", path));
    }
    Mesh mesh = loaded.mesh;
    mesh.face_textures = {};
    if (!use.wants_colours) return mesh;
    mesh.has_only_pigments = true;
    std::vector<std::string> warnings = loaded.warnings;
    mesh.face_textures = {make_textures(in, loaded, use.at, warnings), loaded.mesh.face_textures.indices};
    for (const std::string& warning : warnings)
      in.warn(use.at, fmt::format("the mesh '{}': {}", path, warning));
    return mesh;
  } catch (const InputError& error) {
    in.fail(use.at, error.what());
  }
}

}  // namespace sdl
