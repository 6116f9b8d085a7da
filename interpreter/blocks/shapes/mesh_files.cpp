#include "interpreter/blocks/shapes/mesh_files.h"

#include <fmt/format.h>

#include <atomic>

#include "core/error.h"
#include "interpreter/blocks/shapes/model_paints.h"
#include "interpreter/evaluator/evaluator.h"
#include "interpreter/provenance.h"
#include "io/files.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

/// Numbers the scenes that load meshes.
struct SceneNumber {
  static inline std::atomic<std::size_t> count = 0;
  std::size_t value = ++count;
};

/// Keeps what this scene and the one before have used, so that a film with a file per frame does not pile up.
class ModelCache {
 public:
  std::shared_ptr<LoadedModel> get(const fs::path& path, LoadedModel::Options options, SceneNumber scene,
                                   const FindFile& find_file) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.last_scene + 1 < scene.value; });
    Entry& entry = entries_[{fs::absolute(path), options}];
    entry.last_scene = scene.value;
    if (entry.model && !entry.model->is_current(find_file)) entry.model.reset();
    if (!entry.model) entry.model = std::make_shared<LoadedModel>(path, options, find_file);
    return entry.model;
  }

 private:
  struct Entry {
    std::shared_ptr<LoadedModel> model;
    std::size_t last_scene = 0;
  };

  std::mutex mutex_;
  std::map<std::pair<fs::path, LoadedModel::Options>, Entry> entries_;
};

/// A file may need several warnings, each of them once however often it is used.
void warn_of_model(Reader& in, Location at, const std::string& message) {
  struct ModelWarnings {
    std::set<std::string> given;
  };
  if (in.builder().shared<ModelWarnings>().given.insert(message).second) in.evaluator().warn(at, message);
}

Object::List shapes_of(Reader& in, const LoadedModel& loaded, std::span<const Painting* const> paintings,
                       const MeshFileUse& use) {
  Object::List shapes;
  std::vector<Vec3*> origins;
  Box3 box;
  for (std::size_t i = 0; i < loaded.parts.size(); ++i) {
    const auto add = [&]<class S>(S shape) {
      shape.painting = paintings[i];
      S* const made = in.arena().make(shape);
      origins.push_back(&made->origin);
      for (const Transform& placement : loaded.parts[i].placements)
        box.add(extent(shapes.emplace_back(
            Object{.shape = static_cast<const S*>(made), .parent_from_object = placement})));
    };
    Mesh mesh = loaded.parts[i].mesh;
    mesh.inside_direction = use.inside_direction;
    if (!loaded.points) add(mesh);
    if (loaded.points && loaded.points->tree.item_count > 0) add(*loaded.points);
  }
  if (!use.centered) return shapes;
  if (shapes.size() == 1 && shapes[0].parent_from_object.is_identity()) {
    *origins[0] -= box.centre();
  } else {
    for (Object& shape : shapes) shape.parent_from_object.offset -= box.centre();
  }
  return shapes;
}

}  // namespace

Model load_model(Reader& in, const MeshFileUse& use) {
  static ModelCache cache;
  const std::string path = in.find_file(use.name, use.at);
  const FindFile find_file = [&](const fs::path& named) -> std::optional<fs::path> {
    return in.look_for_file(fs::absolute(named), use.at);
  };
  // An inside goes by all the faces together, and the preview edits an OBJ file's vertices by their numbers.
  const bool is_one_mesh =
      use.inside_direction != Vec3(0) || (provenance_of(in) != nullptr && has_extension(path, ".obj"));
  LoadedModel* loaded = nullptr;
  std::set<std::string> warnings;
  std::vector<const Painting*> paintings;
  try {
    loaded = in.arena().keep(
        cache.get(path, {is_one_mesh, use.point_radius}, in.builder().shared<SceneNumber>(), find_file));
    paintings.resize(loaded->parts.size());
    if (use.wants_colours) {
      warnings = loaded->file.material_warnings;
      paintings = paint_model(in, *loaded, use.at, warnings);
    }
  } catch (const InputError& error) {
    in.fail(use.at, loaded == nullptr ? error.what() : fmt::format("the mesh '{}': {}", path, error.what()));
  }
  if (loaded->has_lost_vertices) {
    warn_of_model(in, use.at,
                  fmt::format("a vertex of '{}' is not a finite point; its triangles are left out", path));
  }
  warnings.insert(loaded->file.warnings.begin(), loaded->file.warnings.end());
  if (use.point_radius > 0 && !loaded->points) warnings.insert("'radius' is ignored, since it has faces");
  for (const std::string& warning : warnings)
    warn_of_model(in, use.at, fmt::format("the mesh '{}': {}", path, warning));
  return {shapes_of(in, *loaded, paintings, use), &loaded->file.setting, path,
          loaded->parts.empty() ? Vec3(0) : loaded->parts[0].mesh.origin};
}

}  // namespace sdl
