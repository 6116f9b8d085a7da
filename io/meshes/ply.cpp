#include <fmt/format.h>

#include "core/error.h"
#include "io/meshes/ply_tables.h"

namespace sdl {
namespace {

using PlyElement = PlyTables::Element;
using PlyEntry = PlyTables::Entry;

/// Where an element has the terms of a vector.
template <int N>
struct PlyColumns {
  std::array<int, N> numbers;

  explicit operator bool() const { return *std::min_element(numbers.begin(), numbers.end()) >= 0; }

  glm::vec<N, double> in(const PlyEntry& entry) const {
    glm::vec<N, double> vector;
    for (int i = 0; i < N; ++i) vector[i] = entry[numbers[i]][0];
    return vector;
  }
};

/// Gathers the colours of vertices or faces, if they have any.
class PlyColors {
 public:
  explicit PlyColors(const PlyElement& element)
      : columns_{{element.find({"red", "diffuse_red", "r"}), element.find({"green", "diffuse_green", "g"}),
                  element.find({"blue", "diffuse_blue", "b"})}},
        alpha_(element.find({"alpha", "diffuse_alpha", "a"})),
        is_whole_(columns_ && element.properties[columns_.numbers[0]].type.kind != StoredType::Kind::Float) {}

  void add(const PlyEntry& entry) {
    if (!columns_) return;
    colors_.emplace_back(columns_.in(entry), alpha_ >= 0 ? entry[alpha_][0] : 0);
    greatest_ = glm::max(greatest_, colors_.back());
  }

  /// Programs put bytes in any type, and some leave every alpha at 0.
  std::vector<glm::vec4> decoded() && {
    const auto full = [&](float greatest) {
      return greatest > 255 ? 65535.0F : is_whole_ || greatest >= 2 ? 255 : 1;
    };
    decode_colors(colors_, full(max_component(Rgb(greatest_))));
    for (glm::vec4& color : colors_)
      color.a = greatest_.a > 1 || (greatest_.a > 0 && !is_whole_) ? color.a / full(greatest_.a) : 1;
    return std::move(colors_);
  }

 private:
  PlyColumns<3> columns_;
  int alpha_;
  bool is_whole_;
  std::vector<glm::vec4> colors_;
  glm::vec4 greatest_{0};
};

class PlyReader {
 public:
  PlyReader(const MeshRequest& request, std::string_view bytes) : request_(request), tables_(bytes) {}

  MeshFile read() && {
    read_comments();
    const auto is_vertices = [](const PlyElement& element) { return element.name == "vertex"; };
    const auto vertices = std::find_if(tables_.elements.begin(), tables_.elements.end(), is_vertices);
    if (vertices != tables_.elements.end()) vertex_count_ = vertices->count;
    bool declares_faces = false;
    for (const PlyElement& element : tables_.elements) {
      const bool is_faces = element.name == "face" || element.name == "tristrips";
      declares_faces = declares_faces || (is_faces && element.count > 0);
      if (&element == std::to_address(vertices)) {
        read_vertices(element);
      } else if (is_faces && element.count > 0) {
        read_faces(element);
      } else {
        skip(element);
      }
    }
    cut_polygons();
    if (declares_faces && body_.face_count() == 0) return {};
    file_.bodies.push_back(std::move(body_));
    return std::move(file_);
  }

 private:
  /// A face as it is written, which must wait for the vertices.
  struct Polygon {
    std::uint32_t corner_count;
    std::uint32_t first_uv;  ///< This and the colour may be `none`.
    std::uint32_t color;
    std::uint32_t material;
  };

  static constexpr std::uint32_t none = ~0U;

  void read_comments() {
    for (std::string_view comment : tables_.comments) {
      if (comment.find("Blender") != std::string_view::npos) file_.setting.is_z_up = true;
      if (in_lower_case(take_word(comment)) != "texturefile") continue;
      ModelMaterial& material = file_.materials.emplace_back();
      material.maps[ModelMaterial::BaseColor].image =
          image_named(file_, request_.path, std::string(without_blanks(comment)));
    }
  }

  void skip(const PlyElement& element) {
    for (std::uint32_t i = 0; i < element.count; ++i) tables_.read_entry(element);
    if (element.count == 0) return;
    if (element.name == "edge") file_.warnings.insert(lines_are_left_out);
    if (element.name == "material") file_.material_warnings.insert("its 'material' element is left out");
  }

  void read_vertices(const PlyElement& element) {
    const PlyColumns<3> positions{{element.find({"x"}), element.find({"y"}), element.find({"z"})}};
    const PlyColumns<3> normals{{element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                                 element.find({"nz", "normal_z"})}};
    const PlyColumns<2> uvs{{element.find({"u", "s", "texture_u", "texture_s", "tx"}),
                             element.find({"v", "t", "texture_v", "texture_t", "ty"})}};
    if (!positions) throw InputError("its vertices need the properties x, y and z");
    PlyColors colors(element);
    body_.positions.values.reserve(element.count);
    for (std::uint32_t i = 0; i < element.count; ++i) {
      const PlyEntry& entry = tables_.read_entry(element);
      body_.positions.values.push_back(positions.in(entry));
      if (normals) body_.normals.values.emplace_back(normals.in(entry));
      if (uvs) body_.uvs[0].values.emplace_back(uvs.in(entry));
      colors.add(entry);
    }
    body_.colors.values = std::move(colors).decoded();
    body_.normals.follows_positions = !body_.normals.values.empty();
    body_.uvs[0].follows_positions = body_.colors.follows_positions = true;
  }

  std::uint32_t vertex_from(double index) const {
    if (index >= 0 && index < vertex_count_) return static_cast<std::uint32_t>(index);
    tables_.fail(
        fmt::format("vertex {} is out of range: there are {}, counted from 0", index, vertex_count_));
  }

  void read_faces(const PlyElement& element) {
    const int indices = element.find({"vertex_indices", "vertex_index"}, true);
    const int uvs = element.find({"texcoord"}, true);
    const int image = element.find({"texnumber"});
    if (indices < 0)
      throw InputError(fmt::format("its '{}' element needs the list vertex_indices", element.name));
    PlyColors colors(element);
    const std::size_t first_color = face_colors_.size();
    for (std::uint32_t i = 0; i < element.count; ++i) {
      const PlyEntry& entry = tables_.read_entry(element);
      const std::vector<double>& corners = entry[indices];
      colors.add(entry);
      const double material = image >= 0 ? entry[image][0] : 0;
      Polygon polygon{static_cast<std::uint32_t>(corners.size()), none,
                      static_cast<std::uint32_t>(first_color + i),
                      material >= 0 && material < static_cast<double>(file_.materials.size())
                          ? static_cast<std::uint32_t>(material)
                          : MeshFile::no_material};
      if (element.name == "tristrips") {
        add_strips(corners, polygon);
        continue;
      }
      if (uvs >= 0 && entry[uvs].size() == 2 * corners.size()) {
        polygon.first_uv = corner_uvs_.size();
        for (std::size_t k = 0; k < corners.size(); ++k)
          corner_uvs_.emplace_back(entry[uvs][2 * k], entry[uvs][2 * k + 1]);
      }
      for (const double corner : corners) corners_.push_back(vertex_from(corner));
      polygons_.push_back(polygon);
    }
    const std::vector<glm::vec4> decoded = std::move(colors).decoded();
    face_colors_.insert(face_colors_.end(), decoded.begin(), decoded.end());
  }

  /// -1 parts the strips. Every other triangle of one is wound backwards.
  void add_strips(const std::vector<double>& indices, Polygon like) {
    like.corner_count = 3;
    std::size_t length = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      length = indices[i] == -1 || indices[i] == UINT32_MAX ? 0 : length + 1;
      if (length < 3) continue;
      const std::size_t swap = length % 2 == 0 ? 1 : 0;
      for (const std::size_t place : {i - 2 + swap, i - 1 - swap, i})
        corners_.push_back(vertex_from(indices[place]));
      polygons_.push_back(like);
    }
  }

  /// Programs that write colours for both give the vertices a plain one if they mean the faces'.
  bool shows_face_colors() const {
    const std::vector<glm::vec4>& own = body_.colors.values;
    return !face_colors_.empty() && std::equal(own.begin() + (own.empty() ? 0 : 1), own.end(), own.begin());
  }

  void cut_polygons() {
    if (!corner_uvs_.empty()) body_.uvs[0] = {std::move(corner_uvs_)};
    if (shows_face_colors()) body_.colors = {std::move(face_colors_)};
    const bool has_uvs = !body_.uvs[0].values.empty();
    body_.positions.indices.reserve(polygons_.size());
    std::vector<Vec3> outline;
    std::vector<IndexTriple> triangles;
    const std::uint32_t* corners = corners_.data();
    for (const Polygon& polygon : polygons_) {
      outline.clear();
      for (std::uint32_t i = 0; i < polygon.corner_count; ++i)
        outline.push_back(body_.positions.values[corners[i]]);
      triangulate(outline, triangles);
      for (const auto& [a, b, c] : triangles) {
        const std::size_t face = body_.face_count();
        if (const std::uint32_t uv = polygon.first_uv; uv != none)
          body_.uvs[0].assign(face, {uv + a, uv + b, uv + c});
        if (!body_.colors.follows_positions && polygon.color < body_.colors.values.size())
          body_.colors.assign(face, {polygon.color, polygon.color, polygon.color});
        if (has_uvs && !file_.materials.empty()) body_.materials.push_back(polygon.material);
        body_.positions.indices.push_back({corners[a], corners[b], corners[c]});
      }
      check_triangle_count(body_.face_count());
      corners += polygon.corner_count;
    }
  }

  const MeshRequest& request_;
  PlyTables tables_;
  MeshFile file_;
  MeshFile::Body body_;
  std::uint32_t vertex_count_ = 0;
  std::vector<Polygon> polygons_;
  std::vector<std::uint32_t> corners_;
  std::vector<Vec2f> corner_uvs_;
  std::vector<glm::vec4> face_colors_;
};

}  // namespace

MeshFile read_ply(const MeshRequest& request) { return PlyReader(request, read_file(request.path)).read(); }

}  // namespace sdl
