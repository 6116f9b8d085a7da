#include <fmt/format.h>

#include "io/meshes/wavefront.h"

namespace sdl {
namespace {

class ObjReader {
 public:
  explicit ObjReader(const MeshRequest& request) : request_(request), statements_(request.path) {}

  MeshFile read() && {
    while (statements_.next()) read_statement(statements_.keyword(), without_comment(statements_.argument()));
    if (body_.face_count() == 0 && !has_points_ && !request_.options.expects_points) return {};
    if (body_.face_count() > 0 && has_points_) file_.warnings.insert(points_are_left_out);
    settle_materials();
    settle_colors();
    file_.bodies.push_back(std::move(body_));
    return std::move(file_);
  }

 private:
  /// The vertex, uv and normal, as written: 0 where there is none.
  using Corner = std::array<int, 3>;

  void read_statement(std::string_view keyword, std::string_view rest) {
    if (keyword == "f") {
      read_face(rest);
    } else if (keyword == "v") {
      read_vertex(rest);
    } else if (keyword == "vn") {
      body_.normals.values.push_back({take_detail(rest), take_detail(rest), take_detail(rest)});
    } else if (keyword == "vt") {
      body_.uvs[0].values.push_back({take_detail(rest), rest.empty() ? 0 : take_detail(rest)});
    } else if (keyword == "usemtl") {
      material_ =
          used_names_.try_emplace(std::string(statements_.argument()), used_names_.size()).first->second;
    } else if (keyword == "mtllib") {
      read_libraries(rest);
    } else if (keyword == "p") {
      has_points_ = true;
    } else if (keyword == "l") {
      file_.warnings.insert(lines_are_left_out);
    } else if (keyword == "curv" || keyword == "surf") {
      file_.warnings.insert("its free-form curves and surfaces are left out");
    }
  }

  static float take_detail(std::string_view& text) {
    return static_cast<float>(finite_number<double>(take_word(text)).value_or(NAN));
  }

  void read_vertex(std::string_view rest) {
    Vec3 position;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = take_word(rest);
      if (word.empty()) statements_.fail(fmt::format("'v' needs 3 numbers, found {}", axis));
      const std::optional<double> number = finite_number<double>(word);
      if (!number) statements_.fail(expectation("a number such as -1.5", word));
      position[axis] = *number;
    }
    if (!rest.empty()) {
      const glm::vec4 color{take_detail(rest), take_detail(rest), take_detail(rest), 1};
      if (std::isfinite(color.r + color.g + color.b)) {
        body_.colors.values.resize(body_.positions.values.size(), glm::vec4(NAN));
        body_.colors.values.push_back(color);
      }
    }
    body_.positions.values.push_back(position);
  }

  /// `1`, `1/2`, `1//3` or `1/2/3`.
  Corner corner_from(std::string_view word) const {
    Corner corner{};
    std::string_view rest = word;
    for (int field = 0; field < 3; ++field) {
      const std::string_view index = rest.substr(0, rest.find('/'));
      const std::optional<int> number = field > 0 && index.empty() ? 0 : finite_number<int>(index);
      if (!number) break;
      corner[field] = *number;
      if (index.size() == rest.size()) return corner;
      rest.remove_prefix(index.size() + 1);
    }
    statements_.fail(expectation("a corner such as 1 or 1/2/3", word));
  }

  /// Indices count from 1, or back from the last value so far. One that is too low comes out too high.
  static std::uint32_t resolve(int index, std::size_t count) {
    const std::int64_t place = index < 0 ? static_cast<std::int64_t>(count) + index : index - 1;
    return place < 0 ? INT32_MAX : static_cast<std::uint32_t>(place);
  }

  std::uint32_t vertex_at(std::size_t corner) const {
    const std::size_t count = body_.positions.values.size();
    const std::uint32_t vertex = resolve(corners_[corner][0], count);
    if (vertex >= count) {
      statements_.fail(fmt::format("there is no vertex {}: {} come before this face, counted from 1",
                                   corners_[corner][0], count));
    }
    return vertex;
  }

  template <class Value>
  void assign(CornerList<Value>& list, const IndexTriple& triangle, int field) const {
    IndexTriple indices;
    for (int i = 0; i < 3; ++i) {
      const int index = corners_[triangle[i]][field];
      if (index == 0) return;
      indices[i] = resolve(index, list.values.size());
    }
    list.assign(body_.face_count(), indices);
  }

  void read_face(std::string_view rest) {
    corners_.clear();
    while (!rest.empty()) corners_.push_back(corner_from(take_word(rest)));
    if (corners_.size() < 3) statements_.fail(fmt::format("'f' needs 3 corners, found {}", corners_.size()));
    triangles_.assign(1, {0, 1, 2});
    if (corners_.size() > 3) {
      outline_.clear();
      for (std::size_t i = 0; i < corners_.size(); ++i)
        outline_.push_back(body_.positions.values[vertex_at(i)]);
      triangulate(outline_, triangles_);
    }
    for (const IndexTriple& triangle : triangles_) {
      assign(body_.uvs[0], triangle, 1);
      assign(body_.normals, triangle, 2);
      if (material_ != MeshFile::no_material) {
        body_.materials.resize(body_.face_count(), MeshFile::no_material);
        body_.materials.push_back(material_);
      }
      body_.positions.indices.push_back(
          {vertex_at(triangle[0]), vertex_at(triangle[1]), vertex_at(triangle[2])});
    }
    check_triangle_count(body_.face_count());
  }

  /// One name, which may hold blanks and `#`, or else several.
  void read_libraries(std::string_view names) {
    if (read_library(statements_.argument()) || read_library(names)) return;
    for (std::string_view name = take_word(names); !name.empty(); name = take_word(names)) {
      if (!read_library(name))
        file_.material_warnings.insert(fmt::format("cannot find its materials, {:?}", name));
    }
  }

  bool read_library(std::string_view name) {
    const std::filesystem::path named = named_beside(request_.path, std::string(name));
    const std::optional<std::filesystem::path> found = request_.find_file(named);
    if (found && libraries_.insert(*found).second) read_mtl(*found, file_, defined_names_);
    return found.has_value();
  }

  /// A library may come after the faces that use it. What follows a `#` counts unless it then matches
  /// nothing.
  void settle_materials() {
    MaterialNames bare_names;
    for (const auto& [name, number] : defined_names_)
      bare_names.emplace(name.substr(0, name.find(" # ")), number);
    std::vector<std::uint32_t> numbers(used_names_.size(), MeshFile::no_material);
    for (const auto& [name, use] : used_names_) {
      if (const auto exact = defined_names_.find(name); exact != defined_names_.end()) {
        numbers[use] = exact->second;
      } else if (const auto bare = bare_names.find(without_comment(name)); bare != bare_names.end()) {
        numbers[use] = bare->second;
      } else if (!defined_names_.empty()) {
        file_.material_warnings.insert(fmt::format("it has no material {:?}", name));
      }
    }
    if (defined_names_.empty()) body_.materials = {};
    for (std::uint32_t& material : body_.materials) {
      if (material != MeshFile::no_material) material = numbers[material];
    }
  }

  void settle_colors() {
    CornerList<glm::vec4>& colors = body_.colors;
    if (colors.values.empty()) return;
    colors.values.resize(body_.positions.values.size(), glm::vec4(NAN));
    // Some programs write white for every vertex, beside the materials that they mean.
    if (!body_.materials.empty() &&
        std::all_of(colors.values.begin(), colors.values.end(),
                    [](const glm::vec4& color) { return color == glm::vec4(1); })) {
      colors = {};
      return;
    }
    const bool in_bytes = std::any_of(colors.values.begin(), colors.values.end(),
                                      [](const glm::vec4& color) { return max_component(Rgb(color)) >= 2; });
    decode_colors(colors.values, in_bytes ? 255 : 1);
    for (const IndexTriple& face : body_.positions.indices) {
      const bool is_colored = std::none_of(face.begin(), face.end(), [&](std::uint32_t vertex) {
        return std::isnan(colors.values[vertex].a);
      });
      colors.indices.push_back(is_colored ? face : no_indices);
    }
  }

  const MeshRequest& request_;
  WavefrontStatements statements_;
  MeshFile file_;
  MeshFile::Body body_;
  std::set<std::filesystem::path> libraries_;
  MaterialNames defined_names_;
  MaterialNames used_names_;  ///< Faces have these numbers until the end.
  std::uint32_t material_ = MeshFile::no_material;
  bool has_points_ = false;
  std::vector<Corner> corners_;
  std::vector<Vec3> outline_;
  std::vector<IndexTriple> triangles_;
};

}  // namespace

MeshFile read_obj(const MeshRequest& request) { return ObjReader(request).read(); }

}  // namespace sdl
