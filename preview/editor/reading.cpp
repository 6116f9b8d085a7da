#include "preview/editor/reading.h"

#include <fmt/format.h>

#include "interpreter/evaluator/file_cache.h"
#include "interpreter/json/scene.h"
#include "io/files.h"

namespace sdl::preview {
namespace {

namespace fs = std::filesystem;

const void* address_of(const Shape& shape) {
  const void* address = nullptr;
  shape.visit([&](const auto& value) { address = std::addressof(value); });
  return address;
}

}  // namespace

void Reading::read(SceneRequest request, Watcher& watcher,
                   const std::function<void(std::uint32_t shape)>& on_shape) {
  scene_file_ = real_path(request.file);
  picture_size_ = {request.width, request.height};
  std::map<fs::path, Stamp> stamps;
  request.cache = files_;
  request.provenance = &provenance_;
  request.on_file = [&](const fs::path& path) {
    watcher.add(path);
    if (!stamps.contains(path)) stamps[path] = Stamp::of(path);
  };
  request.on_use = [&watcher, check = request.on_use](const fs::path& path, FileUse use) {
    if (check) check(path, use);
    if (use == FileUse::Missing) watcher.add(path);
    if (use == FileUse::Written) watcher.ignore(path);
  };
  provenance_.on_shape = [&] {
    const auto number = static_cast<std::uint32_t>(provenance_.shapes.size() - 1);
    const Provenance::WrittenShape& shape = provenance_.shapes.back();
    shape_numbers_.try_emplace(address_of(shape.shape), number);
    if (!shape.points) return;
    if (const fs::path& path = shape.points->mesh_file; !path.empty()) {
      mesh_files_[number] = {real_path(path), stamps[path], shape.shape.as<Mesh>()->positions.values};
    }
    name_new_files();
    on_shape(number);
  };
  watcher.clear();
  std::exception_ptr failure;
  try {
    scene_ = interpret(request);
  } catch (const SceneError&) {
    failure = std::current_exception();
  }
  provenance_.on_shape = nullptr;
  name_new_files();
  std::erase_if(provenance_.defaults, [&](const Provenance::NumberDefault& number) {
    return !std::isfinite(number.in_force) || !is_own(number.number.file);
  });
  if (failure) std::rethrow_exception(failure);
}

void Reading::name_new_files() {
  for (std::uint32_t file = file_names_.size(); file <= sources().last_file(); ++file) {
    const fs::path& path = sources().path(file);
    file_names_.push_back(path.empty() ? fmt::format("<{}>", sources().name(file))
                                       : real_path(path).string());
  }
}

const Sources& Reading::sources() const { return files_->sources; }

std::string_view Reading::name_of(Symbol macro) const { return files_->symbols.name(macro); }

bool Reading::is_own(std::uint32_t file) const {
  return !sources().path(file).empty() && lies_under(file_names_[file], scene_file_.parent_path());
}

const Provenance::NumberDefault* Reading::find_default(const std::string& name) const {
  for (const Provenance::NumberDefault& number : defaults()) {
    if (number.name == name) return &number;
  }
  return nullptr;
}

bool Reading::is_written_whole(const Provenance::NumberDefault& number) const {
  const std::string_view text = sources().text(number.number.file);
  const std::size_t end = text.find_first_not_of("0123456789", number.number.offset);
  return end == std::string_view::npos || (text[end] != '.' && text[end] != 'e' && text[end] != 'E');
}

std::optional<std::uint32_t> Reading::number_of(const Shape& shape) const {
  const auto found = shape_numbers_.find(address_of(shape));
  return found != shape_numbers_.end() ? std::optional(found->second) : std::nullopt;
}

const Reading::MeshFile* Reading::mesh_file(std::uint32_t shape) const {
  const auto found = mesh_files_.find(shape);
  return found != mesh_files_.end() ? &found->second : nullptr;
}

const Provenance::Vertex& Reading::written(VertexId vertex) const {
  return provenance_.shapes[vertex.shape].points->vertices[vertex.index];
}

std::uint32_t Reading::vertex_count(std::uint32_t shape) const {
  if (const MeshFile* const file = mesh_file(shape)) return file->positions.size();
  const auto& points = provenance_.shapes[shape].points;
  return points ? points->vertices.size() : 0;
}

Vec3 Reading::position(VertexId vertex) const {
  const MeshFile* const file = mesh_file(vertex.shape);
  if (file == nullptr) return written(vertex).position;
  return provenance_.shapes[vertex.shape].points->mesh_origin + Vec3(file->positions[vertex.index]);
}

std::vector<Vec3> Reading::positions(std::uint32_t shape) const {
  std::vector<Vec3> all(vertex_count(shape));
  for (std::uint32_t index = 0; index < all.size(); ++index) all[index] = position({shape, index});
  return all;
}

bool Reading::is_literal(const Provenance::Vertex& vertex) const {
  const auto& [value, first, last] = vertex;
  const std::optional<Literal> found =
      scene_literal(sources().path(first.file), sources().text(first.file), first.offset);
  // A plain vector is one token.
  return found && found->value == value &&
         (last == first || (last.file == first.file && last.offset == found->closing));
}

VertexSource Reading::source(VertexId vertex) const {
  if (const MeshFile* const file = mesh_file(vertex.shape)) {
    const std::string name = provenance_.shapes[vertex.shape].points->mesh_file.string();
    return {fmt::format("{}, vertex {}", name, vertex.index + 1),
            has_extension(file->path, ".obj") ? "" : "Only OBJ mesh files can be written."};
  }
  const auto& [value, first, last] = written(vertex);
  const SourcePlace place = sources().place(first);
  VertexSource found{fmt::format("{}:{}:{}", place.file, place.line, place.column), ""};
  if (sources().path(first.file).empty()) {
    found.obstacle = "It is in a file that is built into sdlrender.";
  } else if (is_literal(written(vertex))) {
    return found;
  } else if (is_json_scene(sources().path(first.file))) {
    found.obstacle = "It is computed from the primitive's size.";
  } else {
    found.obstacle =
        "It is computed by an expression or taken from a name, not written there as plain numbers.";
  }
  return found;
}

std::vector<VertexId> Reading::coincident(VertexId vertex) const {
  const Vec3 wanted = position(vertex);
  std::vector<VertexId> found;
  for (std::uint32_t index = 0, count = vertex_count(vertex.shape); index < count; ++index) {
    if (position({vertex.shape, index}) == wanted) found.push_back({vertex.shape, index});
  }
  return found;
}

Spot Reading::spot(VertexId vertex) const {
  const MeshFile* const file = mesh_file(vertex.shape);
  return file != nullptr ? Spot{file->path, vertex.index} : spot(written(vertex).first);
}

std::vector<VertexId> Reading::vertices_at(const Spot& spot) const {
  std::vector<VertexId> found;
  for (std::uint32_t shape = 0; shape < provenance_.shapes.size(); ++shape) {
    if (const MeshFile* const file = mesh_file(shape)) {
      if (file->path == spot.file && spot.place < file->positions.size())
        found.push_back({shape, spot.place});
      continue;
    }
    const auto& points = provenance_.shapes[shape].points;
    for (std::uint32_t index = 0; points && index < points->vertices.size(); ++index) {
      const Location at = points->vertices[index].first;
      if (at.offset == spot.place && file_names_[at.file] == spot.file) found.push_back({shape, index});
    }
  }
  return found;
}

std::optional<Document> Reading::document(const std::string& file) const {
  for (const auto& [shape, mesh] : mesh_files_) {
    if (mesh.path != file) continue;
    return Document{mesh.path, "", positions(shape), provenance_.shapes[shape].points->mesh_origin,
                    mesh.stamp};
  }
  for (std::uint32_t number = sources().last_file(); number > 0; --number) {
    if (file_names_[number] != file) continue;
    return Document{sources().path(number).empty() ? "" : file, std::string(sources().text(number))};
  }
  return std::nullopt;
}

}  // namespace sdl::preview
