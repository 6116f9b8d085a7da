#include "io/meshes/gltf/primitives.h"

#include <fmt/format.h>

#include <utility>

namespace sdl::gltf {
namespace {

constexpr std::size_t triangles_mode = 4;
constexpr std::size_t strip_mode = 5;
constexpr std::size_t fan_mode = 6;

/// An attribute, and what the morph targets add to it.
struct Morphed {
  Accessor base;
  std::vector<std::pair<Accessor, double>> changes;

  explicit operator bool() const { return static_cast<bool>(base); }

  glm::dvec4 at(std::size_t vertex) const {
    glm::dvec4 value = base.at(vertex);
    for (const auto& [change, weight] : changes) {
      value += weight * change.at(vertex) * glm::dvec4(1, 1, 1, change.width == 4 ? 1 : 0);
    }
    return value;
  }
};

/// Unlike the inverse, this serves for a transform that flattens.
Vec3 turned_normal(const Transform& t, const Vec3& normal) {
  const Transform cofactors{cross(t.y, t.z), cross(t.z, t.x), cross(t.x, t.y)};
  const Vec3 turned = cofactors.direction(t.determinant() < 0 ? -normal : normal);
  return unit_or(turned, turned);
}

class PrimitiveReader {
 public:
  PrimitiveReader(const Value& primitive, const Pose& pose, const ModelMaterial& material, Buffers& buffers)
      : primitive_(primitive), pose_(pose), material_(material), buffers_(buffers) {
    if (packing_) unpacked_ = buffers.unpack_draco(packing_);
    positions_ = morphed("POSITION", 3, 3);
    colors_ = morphed("COLOR_0", 3, 4);
    normals_ = morphed("NORMAL", 3, 3);
    if (normals_ && material.maps[ModelMaterial::Normals].image >= 0) tangents_ = morphed("TANGENT", 4, 4);
    for (int set = 0; set < model_uv_sets; ++set) {
      const auto uses = [&](const ModelMap& map) { return map.image >= 0 && map.uv_set == set; };
      if (set == 0 || std::any_of(material.maps.begin(), material.maps.end(), uses))
        uvs_[set] = morphed(fmt::format("TEXCOORD_{}", set), 2, 2);
    }
    for (int set = 0; !pose.joints.empty(); ++set) {
      Accessor joints = attribute(fmt::format("JOINTS_{}", set), 4, 4);
      Accessor weights = attribute(fmt::format("WEIGHTS_{}", set), 4, 4);
      if (!joints || !weights) break;
      influences_.emplace_back(std::move(joints), std::move(weights));
    }
  }

  void add_points(MeshFile::Body& body) const {
    for (const std::uint32_t vertex : read_indices()) {
      if (colors_ || material_.multiplies_colors) {
        body.colors.values.resize(body.positions.values.size(), glm::vec4(1));
        body.colors.values.emplace_back(material_.color * (colors_ ? Rgb(colors_.at(vertex)) : Rgb(1)), 1);
      }
      body.positions.values.push_back(placement_of(vertex).point(positions_.at(vertex)));
    }
    if (!body.colors.values.empty()) body.colors.values.resize(body.positions.values.size(), glm::vec4(1));
    check_triangle_count(body.positions.values.size());
  }

  void add_triangles(MeshFile::Body& body) const {
    std::vector<std::uint32_t> indices = read_indices();
    if (indices.size() < 3) return;
    const bool is_mirrored = placement_of(indices[0]).determinant() < 0;
    const std::vector<std::uint32_t> vertices = renumber(indices);
    const std::vector<IndexTriple> faces = faces_of(indices, is_mirrored);
    check_triangle_count(body.face_count() + faces.size());
    const auto add = [&, first_face = body.face_count()](auto& list, const Morphed& source, auto value_of) {
      if (!source) return;
      const auto first = static_cast<std::uint32_t>(list.values.size());
      for (const std::uint32_t vertex : vertices)
        list.values.emplace_back(value_of(source.at(vertex), vertex));
      list.indices.resize(first_face, no_indices);
      for (const auto& [a, b, c] : faces) list.indices.push_back({first + a, first + b, first + c});
    };
    using Terms = const glm::dvec4&;
    add(body.positions, positions_,
        [&](Terms p, std::uint32_t vertex) { return placement_of(vertex).point(p); });
    add(body.normals, normals_,
        [&](Terms n, std::uint32_t vertex) { return turned_normal(placement_of(vertex), n); });
    add(body.tangents, tangents_, [&](Terms t, std::uint32_t vertex) {
      return glm::dvec4(unit_or(placement_of(vertex).direction(t), Vec3(0)), is_mirrored ? -t.w : t.w);
    });
    add(body.colors, colors_, [](Terms color, std::uint32_t) { return color; });
    for (int set = 0; set < model_uv_sets; ++set)
      add(body.uvs[set], uvs_[set], [](Terms uv, std::uint32_t) { return Vec2(uv.x, 1 - uv.y); });
  }

 private:
  Accessor checked(Accessor accessor) const {
    if (accessor && positions_ && accessor.count < positions_.base.count)
      accessor.source.fail(
          fmt::format("it has {} elements for {} vertices", accessor.count, positions_.base.count));
    return accessor;
  }

  Accessor attribute(const std::string& name, int least_width, int most_width) const {
    Accessor accessor = buffers_.accessor(primitive_["attributes"][name], least_width, most_width);
    if (const Value id = packing_["attributes"][name]; id && accessor) {
      const auto found = unpacked_.attributes.find(id.whole());
      if (found == unpacked_.attributes.end() || found->second.width != accessor.width)
        id.fail("the compressed data has no such attribute");
      const std::vector<float>& values = found->second.values;
      accessor.count = values.size() / accessor.width;
      accessor.type = {StoredType::Kind::Float, sizeof(float)};
      accessor.bytes = reinterpret_cast<const char*>(values.data());
      accessor.stride = accessor.width * sizeof(float);
      accessor.replaced.clear();
    }
    return checked(std::move(accessor));
  }

  Morphed morphed(const std::string& name, int least_width, int most_width) const {
    Morphed values{attribute(name, least_width, most_width)};
    const std::vector<Value> targets = primitive_["targets"].elements();
    for (std::size_t i = 0; values && i < std::min(targets.size(), pose_.weights.size()); ++i) {
      if (pose_.weights[i] == 0 || !targets[i][name]) continue;
      values.changes.emplace_back(buffers_.accessor(targets[i][name], std::min(least_width, 3), most_width),
                                  pose_.weights[i]);
      if (values.changes.back().first.count < values.base.count)
        targets[i][name].fail("it has too few elements");
    }
    return values;
  }

  std::vector<std::uint32_t> read_indices() const {
    if (!positions_) return {};
    const Accessor listed = packing_ ? Accessor() : buffers_.accessor(primitive_["indices"], 1, 1);
    const std::size_t vertex_count = positions_.base.count;
    listed.check_count();
    positions_.base.check_count();
    const std::size_t count = packing_ ? unpacked_.indices.size() : listed ? listed.count : vertex_count;
    check_triangle_count(std::max(count, vertex_count) / 3);
    std::vector<std::uint32_t> indices(count);
    for (std::size_t i = 0; i < count; ++i) {
      const double index = packing_ ? unpacked_.indices[i] : listed ? listed.at(i).x : static_cast<double>(i);
      if (!(index >= 0 && index < static_cast<double>(vertex_count)))
        primitive_.fail(
            fmt::format("vertex {} is out of range: there are {}, counted from 0", index, vertex_count));
      indices[i] = static_cast<std::uint32_t>(index);
    }
    return indices;
  }

  /// Primitives may each use a few of the same vertices. Gives those in use, and makes the indices count
  /// them.
  static std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& indices) {
    const auto [first, last] = std::ranges::minmax(indices);
    std::vector<std::uint32_t> numbers(last - first + 1);
    for (const std::uint32_t index : indices) numbers[index - first] = 1;
    std::vector<std::uint32_t> used;
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
      if (std::exchange(numbers[i], used.size()) != 0) used.push_back(first + i);
    }
    for (std::uint32_t& index : indices) index = numbers[index - first];
    return used;
  }

  std::vector<IndexTriple> faces_of(const std::vector<std::uint32_t>& indices, bool is_mirrored) const {
    const std::size_t mode = packing_ ? triangles_mode : primitive_["mode"].whole(triangles_mode);
    std::vector<IndexTriple> faces;
    for (std::size_t i = 0; i + 2 < indices.size(); i += mode == triangles_mode ? 3 : 1) {
      IndexTriple& face =
          faces.emplace_back(IndexTriple{indices[mode == fan_mode ? 0 : i], indices[i + 1], indices[i + 2]});
      if (is_mirrored != (mode == strip_mode && i % 2 == 1)) std::swap(face[1], face[2]);
    }
    return faces;
  }

  Transform placement_of(std::uint32_t vertex) const {
    if (influences_.empty()) return pose_.placement;
    Transform sum{Vec3(0), Vec3(0), Vec3(0)};
    double total = 0;
    for (const auto& [joints, weights] : influences_) {
      const glm::dvec4 numbers = joints.at(vertex);
      const glm::dvec4 shares = weights.at(vertex);
      for (int i = 0; i < 4; ++i) {
        if (shares[i] == 0) continue;
        if (!(numbers[i] >= 0 && numbers[i] < static_cast<double>(pose_.joints.size())))
          joints.source.fail(
              fmt::format("joint {} is out of range: the skin has {}", numbers[i], pose_.joints.size()));
        const Transform& joint = pose_.joints[static_cast<std::size_t>(numbers[i])];
        for (const auto column : {&Transform::x, &Transform::y, &Transform::z, &Transform::offset})
          sum.*column += shares[i] * joint.*column;
        total += shares[i];
      }
    }
    return total > 0 ? Transform::scaling(Vec3(1 / total)) * sum : pose_.placement;
  }

  const Value& primitive_;
  const Pose& pose_;
  const ModelMaterial& material_;
  Buffers& buffers_;
  const Value packing_ = primitive_.extension("KHR_draco_mesh_compression");
  UnpackModule::DracoMesh unpacked_;
  Morphed positions_, normals_, tangents_, colors_;
  std::array<Morphed, model_uv_sets> uvs_;
  std::vector<std::pair<Accessor, Accessor>> influences_;  ///< Joints, and their weights.
};

}  // namespace

Topology topology_of(const Value& primitive) {
  const std::size_t mode = primitive["mode"].whole(triangles_mode);
  if (mode > fan_mode) primitive["mode"].fail("expected a mode from 0 to 6");
  return mode == 0 ? Topology::Points : mode < triangles_mode ? Topology::Lines : Topology::Triangles;
}

void add_primitive(const Value& primitive, const Pose& pose, std::uint32_t material,
                   std::span<const ModelMaterial> materials, Buffers& buffers, MeshFile::Body& body) {
  const bool has_material = material != MeshFile::no_material;
  const ModelMaterial look = has_material ? materials[material] : ModelMaterial{};
  const PrimitiveReader reader(primitive, pose, look, buffers);
  if (topology_of(primitive) == Topology::Points) return reader.add_points(body);
  if (has_material) body.materials.resize(body.face_count(), MeshFile::no_material);
  reader.add_triangles(body);
  if (has_material) body.materials.resize(body.face_count(), material);
}

}  // namespace sdl::gltf
