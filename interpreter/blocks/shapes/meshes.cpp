#include "interpreter/blocks/shapes/meshes.h"

#include <fmt/format.h>

#include <unordered_map>

#include "core/limits.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/shapes/mesh_files.h"
#include "interpreter/provenance.h"
#include "material/texture.h"

namespace sdl {
namespace {

/// What the items of `mesh` and `mesh2` write to.
struct MeshDraft {
  MeshSource source;
  MeshFileUse file;
  bool centered = false;
  Vec3 inside_direction{0};
  std::unordered_map<const Texture*, std::uint32_t> texture_numbers;

  std::size_t face_count() const { return source.positions.indices.size(); }

  std::uint32_t number_of(const Texture* texture) {
    std::vector<const Texture*>& known = source.textures.values;
    const auto [entry, is_new] = texture_numbers.try_emplace(texture, known.size());
    if (is_new) known.push_back(texture);
    return entry->second;
  }
};

Vec3 read_position(Reader& in) {
  skip_commas(in);
  const Vec3 position = read_vertex(in, &Reader::read_unchecked_vector);
  if (!fits_mesh(position)) {
    in.warn(in.last_location(), "this vertex is not a finite point; its triangles are left out");
  }
  return position;
}

Vec3 read_vertex_detail(Reader& in) {
  const Vec3 detail = in.read_unchecked_vector();
  if (is_finite(detail)) return detail;
  in.warn(in.last_location(), "this value is infinite or not a number; 0 is used");
  return Vec3(0);
}

Vec3f read_vertex_normal(Reader& in) {
  skip_commas(in);
  return unit_or(read_vertex_detail(in), Vec3(0));
}

Vec2f read_vertex_uv(Reader& in) {
  skip_commas(in);
  return Vec2(read_vertex_detail(in));
}

const Items<MeshDraft> solid_items{
    {Keyword::inside_vector,
     [](Reader& in, MeshDraft& draft) { draft.inside_direction = unit_or(in.read_vector(), Vec3(0)); }},
    {Keyword::hierarchy, [](Reader& in, MeshDraft&) { in.read_switch(); }},
};

/// A file's parts make a union, unless it is one shape.
Object with_model(Reader& in, const Block& block, Object object, const MeshFileUse& use) {
  Model model = load_model(in, use);
  if (model.shapes.empty()) return with_mesh(in, block, std::move(object), {});
  if (model.shapes.size() == 1 && model.shapes[0].parent_from_object.is_identity()) {
    Provenance* const provenance = provenance_of(in);
    if (provenance != nullptr && model.shapes[0].shape.as<Mesh>() != nullptr) {
      provenance->points().mesh_file = model.path;
      provenance->points().mesh_origin = model.origin;
      provenance->points().is_centred = use.centered;
    }
    return with_shape(in, block, std::move(object), model.shapes[0].shape);
  }
  object.kind = Object::Kind::Union;
  for (const Object& shape : model.shapes) add_part(in, block, object, shape);
  object.children = std::make_shared<Object::List>(std::move(model.shapes));
  return object;
}

Object finish(Reader& in, const Block& block, Object object, MeshDraft draft) {
  if (draft.file.at != Location{}) {
    if (draft.face_count() > 0) in.fail(draft.file.at, "a mesh has either a file or triangles, not both");
    draft.file.centered = draft.centered;
    draft.file.inside_direction = draft.inside_direction;
    return with_model(in, block, std::move(object), draft.file);
  }
  if (draft.file.point_radius > 0) in.fail(block.location(), "'radius' is only for a file of points");
  Mesh mesh = Mesh::from(in.arena(), std::move(draft.source));
  mesh.equal_normals_mean_flat = true;
  mesh.inside_direction = draft.inside_direction;
  if (Provenance* const provenance = provenance_of(in)) {
    provenance->points().mesh_origin = mesh.origin;
    provenance->points().is_centred = draft.centered;
  }
  if (draft.centered) mesh.origin = -mesh.triangles.tree.bounds.centre();
  return with_mesh(in, block, std::move(object), mesh);
}

// mesh: a list of triangles, or a file.

void read_corner_textures(Reader& in, MeshDraft& draft) {
  Block block(in, Keyword::texture_list);
  IndexTriple corners;
  for (std::uint32_t& corner : corners) {
    const auto declared = in.accept_declared<const Texture*>();
    if (!declared) in.fail_expected("a texture identifier");
    corner = draft.number_of(*declared);
    skip_commas(in);
  }
  block.close();
  draft.source.textures.assign(draft.face_count(), corners);
}

const Items<MeshDraft> triangle_items{
    {Keyword::uv_vectors,
     [](Reader& in, MeshDraft& draft) {
       CornerList<Vec2f>& uvs = draft.source.uvs;
       uvs.assign(draft.face_count(),
                  uvs.append({read_vertex_uv(in), read_vertex_uv(in), read_vertex_uv(in)}));
     }},
    {Keyword::texture,
     [](Reader& in, MeshDraft& draft) {
       const std::uint32_t number = draft.number_of(read_texture(in));
       draft.source.textures.assign(draft.face_count(), {number, number, number});
     }},
    {Keyword::texture_list, read_corner_textures},
};

void read_face(Reader& in, MeshDraft& draft, Keyword kind) {
  Block block(in, kind);
  if (draft.face_count() >= limits::mesh_triangles) {
    in.fail(block.location(), fmt::format("a mesh may have at most {} triangles", limits::mesh_triangles));
  }
  const bool smooth = kind == Keyword::smooth_triangle;
  std::array<Vec3, 3> positions;
  std::array<Vec3f, 3> normals;
  for (int corner = 0; corner < 3; ++corner) {
    positions[corner] = read_position(in);
    if (smooth) normals[corner] = read_vertex_normal(in);
  }
  block.read_to_end(triangle_items.into(draft));
  MeshSource& source = draft.source;
  if (smooth) source.normals.assign(draft.face_count(), source.normals.append(normals));
  source.positions.indices.push_back(source.positions.append(positions));
}

const Items<MeshDraft> mesh_items{
    {Keyword::triangle, [](Reader& in, MeshDraft& draft) { read_face(in, draft, Keyword::triangle); }},
    {Keyword::smooth_triangle,
     [](Reader& in, MeshDraft& draft) { read_face(in, draft, Keyword::smooth_triangle); }},
    {Keyword::file,
     [](Reader& in, MeshDraft& draft) {
       if (draft.file.at != Location{}) in.fail(in.last_location(), "this mesh already has a file");
       draft.file.at = in.location();
       draft.file.name = in.read_file_name();
     }},
    {Keyword::radius,
     [](Reader& in, MeshDraft& draft) {
       const Location at = in.location();
       draft.file.point_radius = in.read_float();
       if (!(draft.file.point_radius > 0 && draft.file.point_radius < limits::curve_coordinate))
         in.fail(at, "the radius of points must be above 0, and below 1e30");
     }},
    {Keyword::centered, [](Reader& in, MeshDraft& draft) { draft.centered = in.read_switch(); }},
    {Keyword::texture_list,
     [](Reader& in, MeshDraft& draft) { draft.file.wants_colours = in.read_switch(); }},
};

// mesh2: lists of values, then lists of indices into them.

/// The braces of `NAME { COUNT, ENTRY, … }`. Nothing is set aside for the count, which may be a lie.
class CountedList {
 public:
  CountedList(Reader& in, Keyword name, bool is_repeat) : in_(in), name_(name), block_(in, name) {
    if (is_repeat) in.fail(block_.location(), fmt::format("this mesh already has its '{}'", spelling(name)));
    const Location at = in.location();
    const int count = in.read_int();
    if (count < 0 || static_cast<std::size_t>(count) > 3 * limits::mesh_triangles) {
      in.fail(at, fmt::format("the count of '{}' must be from 0 to {}, found {}", spelling(name),
                              3 * limits::mesh_triangles, count));
    }
    count_ = count;
  }

  /// True if another entry is due; otherwise passes the `}`.
  bool next() {
    skip_commas(in_);
    if (entries_ == count_ && !in_.at_numbers()) {
      block_.close();
      return false;
    }
    if (block_.at_end()) {
      in_.fail(in_.location(),
               fmt::format("'{}' declares {} entries, but ends after {}", spelling(name_), count_, entries_));
    }
    count_entry();
    return true;
  }

  void count_entry() {
    if (entries_++ < count_) return;
    in_.fail(in_.location(),
             fmt::format("'{}' holds more than the {} entries that it declares", spelling(name_), count_));
  }

 private:
  Reader& in_;
  Keyword name_;
  Block block_;
  int count_ = 0;
  int entries_ = 0;
};

/// A second list replaces the first, unless indices have been checked against that.
template <class Value>
void read_values(Reader& in, Keyword name, CornerList<Value>& corners, Value (*read_value)(Reader&)) {
  const Location at = in.last_location();
  std::vector<Value>& values = corners.values;
  CountedList list(in, name, !values.empty() && !corners.indices.empty());
  if (!values.empty()) in.warn(at, fmt::format("this '{}' replaces the one before", spelling(name)));
  values.clear();
  while (list.next()) values.push_back(read_value(in));
}

const Texture* read_listed_texture(Reader& in) {
  in.expect(Keyword::texture);
  return read_texture(in);
}

/// Checks indices against the list of values that they point into.
struct IndexRange {
  Keyword list;
  std::size_t size;

  std::uint32_t check(Reader& in, double index) const {
    if (index > -1 && std::trunc(index) < static_cast<double>(size)) return static_cast<std::uint32_t>(index);
    in.fail(in.last_location(),
            size == 0 ? fmt::format("index {} needs a '{}' list before it", index, spelling(list))
                      : fmt::format("index {} is out of range: '{}' has entries 0 to {}", index,
                                    spelling(list), size - 1));
  }

  IndexTriple check(Reader& in, const Vec3& indices) const {
    return {check(in, indices.x), check(in, indices.y), check(in, indices.z)};
  }
};

template <class Value>
void read_indices(Reader& in, Keyword name, Keyword values_name, CornerList<Value>& corners) {
  const IndexRange range{values_name, corners.values.size()};
  for (CountedList list(in, name, !corners.indices.empty()); list.next();) {
    corners.indices.push_back(range.check(in, in.read_vector()));
  }
}

/// Reads the one or three texture indices that may follow a face. An expression shows that it is the next
/// face only once it has been read; that face is returned.
std::optional<Vec3> read_face_textures(Reader& in, CornerList<const Texture*>& textures, std::size_t face) {
  const IndexRange range{Keyword::texture_list, textures.values.size()};
  std::optional<Vec3> next_face;
  IndexTriple corners;
  int count = 0;
  for (skip_commas(in); count < 3 && in.at_numbers(); skip_commas(in)) {
    const Numbers numbers = in.read_numbers();
    if (numbers.size > 1) {
      next_face = Vec3(numbers.terms[0], numbers.terms[1], numbers.terms[2]);
      break;
    }
    corners[count++] = range.check(in, numbers.terms[0]);
  }
  if (count == 2) in.fail(in.last_location(), "a face takes one texture index or three, found two");
  if (count > 0)
    textures.assign(face, count == 1 ? IndexTriple{corners[0], corners[0], corners[0]} : corners);
  return next_face;
}

void read_face_indices(Reader& in, MeshDraft& draft) {
  std::vector<IndexTriple>& faces = draft.source.positions.indices;
  const IndexRange range{Keyword::vertex_vectors, draft.source.positions.values.size()};
  CountedList list(in, Keyword::face_indices, !faces.empty());
  std::optional<Vec3> face;
  while (face || list.next()) {
    if (face) list.count_entry();
    faces.push_back(range.check(in, face ? *face : in.read_vector()));
    face = read_face_textures(in, draft.source.textures, faces.size() - 1);
  }
}

const Items<MeshDraft> mesh2_items{
    {Keyword::vertex_vectors,
     [](Reader& in, MeshDraft& draft) {
       read_values(in, Keyword::vertex_vectors, draft.source.positions, read_position);
     }},
    {Keyword::normal_vectors,
     [](Reader& in, MeshDraft& draft) {
       read_values(in, Keyword::normal_vectors, draft.source.normals, read_vertex_normal);
     }},
    {Keyword::uv_vectors,
     [](Reader& in, MeshDraft& draft) {
       read_values(in, Keyword::uv_vectors, draft.source.uvs, read_vertex_uv);
     }},
    {Keyword::texture_list,
     [](Reader& in, MeshDraft& draft) {
       read_values(in, Keyword::texture_list, draft.source.textures, read_listed_texture);
     }},
    {Keyword::face_indices, read_face_indices},
    {Keyword::normal_indices,
     [](Reader& in, MeshDraft& draft) {
       read_indices(in, Keyword::normal_indices, Keyword::normal_vectors, draft.source.normals);
     }},
    {Keyword::uv_indices,
     [](Reader& in, MeshDraft& draft) {
       read_indices(in, Keyword::uv_indices, Keyword::uv_vectors, draft.source.uvs);
     }},
};

/// Values without indices of their own must come one to a vertex.
template <class Value>
void match_to_vertices(Reader& in, const Block& block, Keyword indices_name, CornerList<Value>& corners,
                       std::size_t vertex_count) {
  if (!corners.indices.empty() || corners.values.empty()) return;
  if (corners.values.size() != vertex_count) {
    in.fail(block.location(), fmt::format("this mesh needs '{}', since it has {} such values for {} vertices",
                                          spelling(indices_name), corners.values.size(), vertex_count));
  }
  corners.follows_positions = true;
}

}  // namespace

Object with_mesh(Reader& in, const Block& block, Object object, const Mesh& mesh) {
  if (!mesh.empty()) return with_shape(in, block, std::move(object), mesh);
  in.warn(block.location(), "this shape is left out: it has no triangle with any area");
  return nothing();
}

Object read_mesh(Reader& in) {
  Block block(in, Keyword::mesh);
  MeshDraft draft;
  Object object = read_modifiers(block, mesh_items.into(draft), solid_items.into(draft));
  return finish(in, block, std::move(object), std::move(draft));
}

Object read_mesh2(Reader& in) {
  Block block(in, Keyword::mesh2);
  MeshDraft draft;
  Object object = read_modifiers(block, mesh2_items.into(draft), solid_items.into(draft));
  const std::size_t vertex_count = draft.source.positions.values.size();
  match_to_vertices(in, block, Keyword::normal_indices, draft.source.normals, vertex_count);
  if (std::vector<Vec2f>& uvs = draft.source.uvs.values;
      uvs.size() == 1 && draft.source.uvs.indices.empty()) {
    uvs.resize(vertex_count, Vec2f(uvs[0]));
  }
  match_to_vertices(in, block, Keyword::uv_indices, draft.source.uvs, vertex_count);
  return finish(in, block, std::move(object), std::move(draft));
}

}  // namespace sdl
