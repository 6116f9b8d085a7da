#include "preview/editor/reading.h"

#include <fmt/format.h>
#include <strings.h>

#include "interpreter/evaluator/file_cache.h"
#include "interpreter/json/scene.h"
#include "io/files.h"

namespace sdl::preview {
namespace {

namespace fs = std::filesystem;

int line_of(std::string_view text, std::size_t offset) {
  return static_cast<int>(std::count(text.begin(), text.begin() + offset, '\n'));
}

std::pair<std::size_t, std::size_t> span_of_line(std::string_view text, int line) {
  std::size_t start = 0;
  for (; line > 0 && start < text.size(); --line) start = std::min(text.find('\n', start), text.size()) + 1;
  return {start, text.find('\n', start)};
}

}  // namespace

Reading::Reading(SceneRequest request, Watcher& watcher) : picture_size_(request.width, request.height) {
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
  watcher.clear();
  scene_ = interpret(request);

  std::erase_if(provenance_.defaults, [&](const Provenance::NumberDefault& number) {
    return !std::isfinite(number.in_force) ||
           !lies_under(real_path(sources().path(number.number.file)), real_path(request.file).parent_path());
  });
  for (std::uint32_t number = 0; number < provenance_.shapes.size(); ++number) {
    const Provenance::WrittenShape& shape = provenance_.shapes[number];
    if (!shape.points || shape.points->mesh_file.empty()) continue;
    const fs::path& path = shape.points->mesh_file;
    mesh_files_[number] = {real_path(path), stamps[path], shape.shape.as<Mesh>()->positions.values};
  }
}

const Sources& Reading::sources() const { return files_->sources; }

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

void Reading::add_calls(std::uint32_t call, Diagnostic& description) const {
  constexpr int most_shown = 12;
  int count = 0;
  for (; call != Provenance::no_call; call = provenance_.calls[call].caller) {
    if (++count > most_shown) continue;
    const Provenance::Call& made = provenance_.calls[call];
    const bool is_include = made.macro == symbol_of(Keyword::none);
    description.notes.push_back(
        {sources().place(made.from),
         is_include ? "in the file included here"
                    : fmt::format("in the macro '{}', called here", files_->symbols.name(made.macro))});
  }
  if (count > most_shown)
    description.notes.push_back({{}, fmt::format("and {} more calls", count - most_shown)});
}

Diagnostic Reading::describe(std::optional<std::uint32_t> shape, std::uint32_t statement) const {
  const Provenance::Site& placed = provenance_.statements[statement].site;
  const Provenance::Site& made = shape ? provenance_.shapes[*shape].site : placed;
  Diagnostic description{
      .place = sources().place(made.at),
      .message = std::string(spelling(shape ? provenance_.shapes[*shape].keyword : Keyword::object))};
  add_calls(made.call, description);
  // The statements of a JSON scene are our own making.
  if (placed.at == made.at || is_json_scene(sources().path(placed.at.file))) return description;
  description.notes.push_back({sources().place(placed.at), "put in the scene here"});
  if (placed.call != made.call) add_calls(placed.call, description);
  return description;
}

std::optional<std::uint32_t> Reading::number_of(const Shape& shape) const {
  for (std::uint32_t number = 0; number < provenance_.shapes.size(); ++number) {
    if (provenance_.shapes[number].shape == shape) return number;
  }
  return std::nullopt;
}

std::vector<std::uint32_t> Reading::shapes_on_line(const std::string& file, int line, Keyword keyword) const {
  std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> spans;
  std::vector<std::uint32_t> found;
  for (std::uint32_t number = 0; number < provenance_.shapes.size(); ++number) {
    const Provenance::WrittenShape& shape = provenance_.shapes[number];
    const Location at = shape.site.at;
    if (shape.keyword != keyword || sources().name(at.file) != file) continue;
    if (!spans.contains(at.file)) spans[at.file] = span_of_line(sources().text(at.file), line);
    if (at.offset >= spans[at.file].first && at.offset < spans[at.file].second) found.push_back(number);
  }
  return found;
}

std::optional<std::uint32_t> Reading::counterpart(const Reading& earlier, std::uint32_t shape) const {
  const Provenance::WrittenShape& old = earlier.provenance_.shapes[shape];
  const std::string& file = earlier.sources().name(old.site.at.file);
  const int line = line_of(earlier.sources().text(old.site.at.file), old.site.at.offset);
  const std::vector<std::uint32_t> before = earlier.shapes_on_line(file, line, old.keyword);
  const std::vector<std::uint32_t> now = shapes_on_line(file, line, old.keyword);
  const std::size_t rank = std::find(before.begin(), before.end(), shape) - before.begin();
  return rank < now.size() ? std::optional(now[rank]) : std::nullopt;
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

std::optional<Literal> Reading::literal(VertexId vertex) const {
  if (mesh_file(vertex.shape) != nullptr) return std::nullopt;
  const auto& [value, first, last] = written(vertex);
  const std::string_view text = sources().text(first.file);
  const bool is_json = is_json_scene(sources().path(first.file));
  std::optional<Literal> found = is_json ? json_literal(text, first.offset) : sdl_literal(text, first.offset);
  if (!found || found->value != value) return std::nullopt;
  // A plain vector is one token.
  const bool is_all = last == first || (last.file == first.file && last.offset == found->closing);
  return is_all ? found : std::nullopt;
}

VertexSource Reading::source(VertexId vertex) const {
  if (const MeshFile* const file = mesh_file(vertex.shape)) {
    const std::string name = provenance_.shapes[vertex.shape].points->mesh_file.string();
    if (strcasecmp(file->path.extension().c_str(), ".obj") != 0)
      return {name, "Only OBJ mesh files can be written."};
    return {fmt::format("{}, vertex {}", name, vertex.index + 1), ""};
  }
  const auto& [value, first, last] = written(vertex);
  const SourcePlace place = sources().place(first);
  VertexSource found{fmt::format("{}:{}:{}", place.file, place.line, place.column), ""};
  if (sources().path(first.file).empty()) {
    found.obstacle = "It is in a file that is built into sdlrender.";
  } else if (literal(vertex)) {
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

std::vector<VertexId> Reading::sharing_text(const std::vector<VertexId>& vertices) const {
  std::vector<VertexId> found;
  if (const MeshFile* const own = mesh_file(vertices[0].shape)) {
    for (const auto& [shape, file] : mesh_files_) {
      if (file.path != own->path || file.stamp != own->stamp) continue;
      for (const VertexId vertex : vertices) found.push_back({shape, vertex.index});
    }
    return found;
  }
  // A large file that is included twice has two numbers.
  const auto text_place = [&](const Provenance::Vertex& vertex) {
    return std::pair(vertex.first.offset, std::string_view(sources().name(vertex.first.file)));
  };
  std::set<std::pair<std::uint32_t, std::string_view>> places;
  for (const VertexId vertex : vertices) places.insert(text_place(written(vertex)));
  const Vec3 wanted = position(vertices[0]);
  for (std::uint32_t shape = 0; shape < provenance_.shapes.size(); ++shape) {
    const auto& points = provenance_.shapes[shape].points;
    for (std::uint32_t index = 0; points && index < points->vertices.size(); ++index) {
      const Provenance::Vertex& other = points->vertices[index];
      if (other.position == wanted && places.contains(text_place(other))) found.push_back({shape, index});
    }
  }
  return found;
}

fs::path Reading::file_of(VertexId vertex) const {
  const MeshFile* const file = mesh_file(vertex.shape);
  return file != nullptr ? file->path : real_path(sources().path(written(vertex).first.file));
}

std::optional<std::string_view> Reading::text_of(VertexId vertex) const {
  if (mesh_file(vertex.shape) != nullptr) return std::nullopt;
  return sources().text(written(vertex).first.file);
}

bool Reading::has_same_file(VertexId vertex, const Reading& earlier, VertexId earlier_vertex) const {
  if (text_of(vertex) != earlier.text_of(earlier_vertex)) return false;
  return text_of(vertex) || mesh_stamp(vertex.shape) == earlier.mesh_stamp(earlier_vertex.shape);
}

}  // namespace sdl::preview
