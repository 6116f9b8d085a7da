#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "io/meshes/gltf/primitives.h"

namespace sdl::gltf {
namespace {

constexpr std::string_view followed_extensions[] = {
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression", "KHR_lights_punctual",
    "KHR_materials_clearcoat",    "KHR_materials_emissive_strength",
    "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",     "KHR_materials_transmission",
    "KHR_materials_unlit",        "KHR_materials_variants",
    "KHR_materials_volume",       "KHR_mesh_quantization",
    "KHR_node_visibility",        "KHR_texture_transform"};

/// These change nothing in a still picture, have a plain copy beside them, or get their warnings where they
/// have an effect.
constexpr std::string_view quiet_extensions[] = {"EXT_texture_avif",          "EXT_texture_webp",
                                                 "KHR_animation_pointer",     "KHR_materials_anisotropy",
                                                 "KHR_materials_iridescence", "KHR_materials_sheen",
                                                 "KHR_texture_basisu",        "KHR_xmp",
                                                 "KHR_xmp_json_ld",           "MSFT_lod",
                                                 "MSFT_texture_dds"};

void check_extensions(const Value& root, MeshFile& file) {
  const auto is_in = [](const auto& list, const Value& name) {
    return std::find(std::begin(list), std::end(list), name.text()) != std::end(list);
  };
  for (const Value& name : root["extensionsRequired"].elements()) {
    if (!is_in(followed_extensions, name))
      throw InputError(fmt::format("it requires the extension {:?}, which is not supported", name.text()));
  }
  for (const Value& name : root["extensionsUsed"].elements()) {
    if (!is_in(followed_extensions, name) && !is_in(quiet_extensions, name))
      file.warnings.insert(fmt::format("its extension {:?} is left out", name.text()));
  }
}

Transform composed(const Vec3& translation, const glm::dvec4& quaternion, const Vec3& scale) {
  const double size = dot(quaternion, quaternion);
  const auto turned = [&, axis = Vec3(quaternion)](const Vec3& v) {
    return size > 0 ? v + 2 / size * cross(axis, cross(axis, v) + quaternion.w * v) : v;
  };
  return {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z}), translation};
}

Transform own_transform(const Value& node) {
  if (!node["matrix"]) {
    return composed(node["translation"].vector(Vec3(0)), node["rotation"].vector(glm::dvec4(0, 0, 0, 1)),
                    node["scale"].vector(Vec3(1)));
  }
  double m[16];
  node["matrix"].read_numbers(m);
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

class SceneReader {
 public:
  explicit SceneReader(const MeshRequest& request)
      : request_(request),
        document_(request.path),
        buffers_(request, document_),
        materials_(request, buffers_, file_) {}

  MeshFile read() && {
    check_extensions(root_, file_);
    place_nodes();
    file_.bodies.emplace_back();
    const std::vector<std::size_t> shown = shown_nodes();
    for (const std::size_t node : shown) read_node(nodes_[node], placements_[node]);
    if (nodes_.empty()) {
      for (const Value& mesh : root_["meshes"].elements()) add_mesh(mesh, {}, file_.bodies[0]);
    }
    for (auto& [use, copies] : copies_) add_copies(copies, use.second);
    if (std::any_of(file_.bodies.begin(), file_.bodies.end(),
                    [](const auto& body) { return body.face_count() > 0; })) {
      if (!points_.positions.values.empty()) file_.warnings.insert(points_are_left_out);
    } else {
      file_.bodies[0] = std::move(points_);
    }
    materials_.list_all_images(root_["images"]);
    return std::move(file_);
  }

 private:
  struct Copies {
    Value mesh;
    std::vector<Transform> placements;
  };

  /// Joints need not be in the scene, so all nodes get their places.
  void place_nodes() {
    std::vector<bool> is_child(nodes_.size());
    for (const Value& node : nodes_) {
      for (const Value& child : node["children"].elements()) {
        if (is_child[child.index_in("nodes")])
          child.fail(fmt::format("nodes[{}] has another parent", child.whole()));
        is_child[child.whole()] = true;
      }
      placements_.push_back(own_transform(node));
    }
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (!is_child[node]) roots_.push_back(node);
    }
    std::vector<std::size_t> placed = roots_;
    for (std::size_t i = 0; i < placed.size(); ++i) {
      for (const Value& child : nodes_[placed[i]]["children"].elements()) {
        placements_[child.whole()] = placements_[placed[i]] * placements_[child.whole()];
        placed.push_back(child.whole());
      }
    }
    if (placed.size() < nodes_.size()) root_["nodes"].fail("a node is its own ancestor");
  }

  /// In the order of their numbers.
  std::vector<std::size_t> shown_nodes() const {
    const std::vector<Value> scenes = root_["scenes"].elements();
    std::vector<std::size_t> waiting = scenes.empty() ? roots_ : std::vector<std::size_t>();
    if (!scenes.empty()) {
      for (const Value& node :
           scenes[root_["scene"] ? root_["scene"].index_in("scenes") : 0]["nodes"].elements())
        waiting.push_back(node.index_in("nodes"));
    }
    std::set<std::size_t> shown;
    while (!waiting.empty()) {
      const std::size_t node = waiting.back();
      waiting.pop_back();
      if (!nodes_[node].extension("KHR_node_visibility")["visible"].flag(true) || !shown.insert(node).second)
        continue;
      for (const Value& child : nodes_[node]["children"].elements()) waiting.push_back(child.whole());
    }
    return {shown.begin(), shown.end()};
  }

  void read_node(const Value& node, const Transform& placement) {
    if (placement.is_invertible()) {
      if (node["camera"] && !file_.setting.camera) read_camera(node["camera"].entry_of("cameras"), placement);
      if (const Value light = node.extension("KHR_lights_punctual")["light"]) read_light(light, placement);
    }
    const Value mesh = node["mesh"].entry_of("meshes");
    if (!mesh) return;
    std::vector<double> weights;
    for (const Value& weight : (node["weights"] ? node : mesh)["weights"].elements())
      weights.push_back(weight.number());
    if (const Value skin = node["skin"].entry_of("skins"))
      return add_mesh(mesh, {placement, joints_of(skin), weights}, file_.bodies[0]);
    Copies& copies = copies_[{node["mesh"].whole(), weights}];
    copies.mesh = mesh;
    if (const Value instances = node.extension("EXT_mesh_gpu_instancing")["attributes"]) {
      read_instances(instances, placement, copies.placements);
    } else {
      copies.placements.push_back(placement);
    }
  }

  void read_instances(const Value& attributes, const Transform& placement,
                      std::vector<Transform>& placements) {
    const Accessor moves = buffers_.accessor(attributes["TRANSLATION"], 3, 3);
    const Accessor turns = buffers_.accessor(attributes["ROTATION"], 4, 4);
    const Accessor scales = buffers_.accessor(attributes["SCALE"], 3, 3);
    const std::size_t count = std::max({moves.count, turns.count, scales.count});
    for (const Accessor* accessor : {&moves, &turns, &scales}) {
      if (*accessor && accessor->count != count) attributes.fail("their counts differ");
      accessor->check_count();
    }
    if ((instance_count_ += count) > limits::scene_shapes)
      attributes.fail(fmt::format("a scene may have at most {} shapes", limits::scene_shapes));
    for (std::size_t i = 0; i < count; ++i) {
      placements.push_back(placement *
                           composed(moves.at(i), turns.at(i), scales ? Vec3(scales.at(i)) : Vec3(1)));
    }
  }

  std::vector<Transform> joints_of(const Value& skin) {
    const Accessor binds = buffers_.accessor(skin["inverseBindMatrices"], 16, 16);
    std::vector<Transform> joints;
    for (const Value& joint : skin.required("joints").elements()) {
      const std::size_t i = joints.size();
      if (binds && i >= binds.count) skin.fail("it has more joints than inverse bind matrices");
      const Transform bind =
          binds ? Transform{binds.at(i, 0), binds.at(i, 4), binds.at(i, 8), binds.at(i, 12)} : Transform{};
      joints.push_back(placements_[joint.index_in("nodes")] * bind);
    }
    return joints;
  }

  /// Rays go faster through plain copies, so a file gets some of those before its instances share their
  /// meshes.
  bool shares_mesh(const Copies& copies) {
    constexpr double affordable_vertices = 1 << 18;
    constexpr std::size_t least_cost = 16;
    if (copies.placements.size() < 2 || request_.options.copies_instances) return false;
    double vertices = 0;
    for (const Value& primitive : copies.mesh["primitives"].elements()) {
      if (topology_of(primitive) == Topology::Points) return false;
      const Value listed = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
      const std::size_t count = std::max(listed.entry_of("accessors")["count"].whole(), least_cost);
      vertices += static_cast<double>(count) * static_cast<double>(copies.placements.size() - 1);
    }
    if (copied_vertices_ + vertices > affordable_vertices) return true;
    copied_vertices_ += vertices;
    return false;
  }

  /// Copies that are not shared join the first body. A flattened one cannot be shared.
  void add_copies(Copies& copies, const std::vector<double>& weights) {
    std::vector<Transform>& placements = copies.placements;
    const bool shares = shares_mesh(copies);
    std::erase_if(placements, [&](const Transform& placement) {
      if (shares && placement.is_invertible()) return false;
      add_mesh(copies.mesh, {.placement = placement, .weights = weights}, file_.bodies[0]);
      return true;
    });
    if (placements.empty()) return;
    add_mesh(copies.mesh, {.weights = weights}, file_.bodies.emplace_back());
    file_.bodies.back().placements = std::move(placements);
  }

  void add_mesh(const Value& mesh, const Pose& pose, MeshFile::Body& body) {
    for (const Value& primitive : mesh["primitives"].elements()) {
      const Topology topology = topology_of(primitive);
      if (topology == Topology::Lines) {
        file_.warnings.insert(lines_are_left_out);
        continue;
      }
      const std::uint32_t material = materials_.use(primitive["material"]);
      add_primitive(primitive, pose, material, file_.materials, buffers_,
                    topology == Topology::Points ? points_ : body);
    }
  }

  void read_camera(const Value& source, const Transform& placement) {
    MeshFile::Camera camera{placement, source["type"].text() == "orthographic"};
    if (camera.is_orthographic) {
      camera.half_height = std::abs(source["orthographic"]["ymag"].number());
      camera.aspect = std::abs(source["orthographic"]["xmag"].number() / camera.half_height);
    } else {
      camera.half_height = std::tan(source["perspective"]["yfov"].number() / 2);
      camera.aspect = source["perspective"]["aspectRatio"].number();
    }
    if (camera.half_height > 0) file_.setting.camera = camera;
  }

  void read_light(const Value& number, const Transform& placement) {
    using Kind = MeshFile::Light::Kind;
    if (lights_.empty()) lights_ = root_.extension("KHR_lights_punctual")["lights"].elements();
    if (number.whole() >= lights_.size()) number.fail(fmt::format("there is no light {}", number.whole()));
    const Value& source = lights_[number.whole()];
    const std::string_view type = source["type"].text();
    file_.setting.lights.push_back(
        {type == "directional" ? Kind::Distant
         : type == "spot"      ? Kind::Spot
                               : Kind::Point,
         glm::clamp(source["color"].vector(Vec3(1)) * source["intensity"].number(1), 0.0, 1e30),
         placement.offset, unit_or(-placement.z, {0, 0, -1}), source["spot"]["innerConeAngle"].number(),
         source["spot"]["outerConeAngle"].number(pi / 4)});
  }

  const MeshRequest& request_;
  const Document document_;
  const Value root_ = document_.root();
  MeshFile file_;
  Buffers buffers_;
  Materials materials_;
  const std::vector<Value> nodes_ = root_["nodes"].elements();
  std::vector<Value> lights_;
  std::vector<Transform> placements_;
  std::vector<std::size_t> roots_;
  std::map<std::pair<std::size_t, std::vector<double>>, Copies> copies_;  ///< By mesh and morph weights.
  std::size_t instance_count_ = 0;
  double copied_vertices_ = 0;
  MeshFile::Body points_;
};

}  // namespace
}  // namespace sdl::gltf

sdl::MeshFile sdl::read_gltf(const MeshRequest& request) { return gltf::SceneReader(request).read(); }
