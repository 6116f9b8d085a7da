#include "api/values.h"

#include <fmt/format.h>

#include <numeric>

#include "core/error.h"
#include "core/limits.h"
#include "function/graph.h"
#include "function/sampled_field.h"
#include "geometry/shapes/mesh.h"
#include "geometry/shapes/painting.h"
#include "geometry/shapes/point_cloud.h"
#include "interpreter/blocks/object.h"
#include "interpreter/evaluator/evaluator.h"
#include "io/image.h"
#include "io/mesh_file.h"
#include "io/picture_size.h"
#include "scene/scene.h"

namespace sdl {
namespace {

namespace data = sdlrender::data;

/// Checks one of the caller's lists, and takes it in rows of `width` numbers.
template <class T>
class Rows {
 public:
  Rows(std::string_view name, const data::View<T>& numbers, std::size_t width)
      : name_(name), numbers_(numbers.data, numbers.size), width_(width) {
    if (numbers.size % width != 0) fail(fmt::format("needs {} numbers to a row", width));
    // Trees and meshes are in single precision.
    const auto fits = [](T number) { return std::abs(static_cast<double>(number)) <= 3e38; };
    if (!std::all_of(numbers_.begin(), numbers_.end(), fits))
      fail("holds a NaN, or a number that is too large");
  }

  std::size_t count() const { return numbers_.size() / width_; }
  std::span<const T> all() const { return numbers_; }
  /// A single row serves for all.
  const T* operator[](std::size_t row) const {
    return &numbers_[numbers_.size() > width_ ? row * width_ : 0];
  }
  Vec3 vector(std::size_t row) const { return {(*this)[row][0], (*this)[row][1], (*this)[row][2]}; }
  std::vector<Vec3> vectors() const {
    std::vector<Vec3> all(count());
    for (std::size_t row = 0; row < all.size(); ++row) all[row] = vector(row);
    return all;
  }

  /// The message names the first.
  const Rows& expect(std::initializer_list<std::size_t> counts) const {
    if (std::find(counts.begin(), counts.end(), count()) == counts.end())
      fail(fmt::format("needs {} rows, but has {}", *counts.begin(), count()));
    return *this;
  }

  [[noreturn]] void fail(std::string_view fault) const {
    throw InputError(fmt::format("'{}' {}", name_, fault));
  }

 private:
  std::string_view name_;
  std::span<const T> numbers_;
  std::size_t width_;
};

std::size_t within(std::string_view name, double value, std::size_t least, std::size_t most) {
  if (value >= static_cast<double>(least) && value <= static_cast<double>(most))
    return static_cast<std::size_t>(value);
  throw InputError(fmt::format("{} must be from {} to {}, found {}", name, least, most, value));
}

Numbers numbers_at(const double* terms, std::size_t count) {
  Numbers numbers{.size = static_cast<std::uint8_t>(count), .is_color = count == color_size};
  std::copy_n(terms, count, numbers.terms.begin());
  return numbers;
}

/// Builds in the scene's arena.
class ValueMaker {
 public:
  explicit ValueMaker(Scene& scene) : scene_(scene), arena_(scene.arena) {}

  Value make(const data::Value& value) {
    return std::visit([&](const auto& known) { return from(known); },
                      static_cast<const data::Value::variant&>(value));
  }

 private:
  static Value from(double number) {
    if (!std::isfinite(number)) throw InputError("it is not a finite number");
    return numbers_of(number);
  }

  static Value from(const std::string& text) {
    within("a string's length", static_cast<double>(text.size()), 0, limits::string_length);
    if (valid_text(text) != text) throw InputError("it is not UTF-8");
    return SharedString(text);
  }

  static Value from(const data::Vector& vector) {
    const std::size_t count =
        within("the number of terms", static_cast<double>(vector.terms.size()), 2, color_size);
    return numbers_at(Rows<double>("terms", vector.terms, count)[0], count);
  }

  template <class Element>
  static Value array_of(const std::vector<std::size_t>& sizes, Element element) {
    within("the number of dimensions", static_cast<double>(sizes.size()), 1, limits::array_dimensions);
    double count = 1;
    for (const std::size_t size : sizes) count *= static_cast<double>(size);
    within("the number of elements", count, 0, limits::array_elements);
    const auto array = std::make_shared<Array>(std::vector<std::uint32_t>(sizes.begin(), sizes.end()));
    for (std::uint32_t i = 0; i < count; ++i) *array->writable(i) = element(i);
    return array;
  }

  static Value from(const data::Array& array) {
    const Rows rows("numbers", array.numbers, within("'terms'", array.terms, 1, color_size));
    rows.expect({std::accumulate(array.sizes.begin(), array.sizes.end(), std::size_t{1}, std::multiplies())});
    return array_of(array.sizes, [&](std::size_t i) { return numbers_at(rows[i], array.terms); });
  }

  Value from(const data::List& list) {
    return array_of({list.items.size()}, [&](std::size_t i) { return make(list.items[i]); });
  }

  Value from(const data::Dictionary& given) {
    const auto dictionary = std::make_shared<Dictionary>();
    for (const auto& [key, value] : given.entries) dictionary->writable(key) = make(value);
    return dictionary;
  }

  /// One for each of `count` items, or none.
  static std::vector<glm::vec4> colors_of(const data::Colours& given, std::size_t count) {
    const Rows rows("colours", given.numbers, within("'channels'", given.channels, 3, 4));
    rows.expect({count, 1, 0});
    std::vector<glm::vec4> colors(rows.count() > 0 ? count : 0);
    for (std::size_t i = 0; i < colors.size(); ++i)
      colors[i] = {rows.vector(i), given.channels == 4 ? rows[i][3] : 1};
    return colors;
  }

  /// Without `corners`, there is a colour for each of the shape's parts.
  const Painting* painting_with(std::vector<glm::vec4> colors, std::span<const IndexTriple> corners = {}) {
    if (colors.empty()) return nullptr;
    const bool opaque =
        std::all_of(colors.begin(), colors.end(), [](const auto& color) { return color.a >= 1; });
    return arena_.make(Painting{.paints = {arena_.make(Paint{}), 1},
                                .colors = {arena_.adopt(std::move(colors)), corners},
                                .summary = arena_.make(Texture{.traits = {.opaque = opaque}})});
  }

  Value cloud_of(const Rows<double>& points, const Rows<double>& ends, const data::View<double>& given_radii,
                 const data::Colours& colors) {
    within("the number of items", static_cast<double>(points.count()), 0, limits::mesh_triangles);
    const Rows radii("radii", given_radii, 1);
    radii.expect({points.count(), 1});
    if (std::any_of(radii.all().begin(), radii.all().end(), [](double radius) { return radius < 0; }))
      radii.fail("holds a negative number");
    PointCloud cloud = PointCloud::of(arena_, points.vectors(), ends.vectors(), radii.all());
    cloud.painting = painting_with(colors_of(colors, points.count()));
    return cloud.empty() ? Entity::of(Keyword::object, nothing()) : object_of(cloud);
  }

  Value from(const data::Spheres& given) {
    return cloud_of({"centres", given.centres, 3}, {"", {}, 3}, given.radii, given.colours);
  }

  Value from(const data::Cylinders& given) {
    const Rows starts("starts", given.starts, 3);
    return cloud_of(starts, Rows("ends", given.ends, 3).expect({starts.count()}), given.radii, given.colours);
  }

  template <class S>
  Value object_of(const S& shape) {
    return Entity::of(Keyword::object, Object{.shape = static_cast<const S*>(arena_.make(shape))});
  }

  /// Cuts the faces into triangles, which are wound as those of a mesh file come to be. Gives the face of
  /// each.
  static std::vector<std::uint32_t> add_faces(const Rows<std::uint32_t>& faces, std::size_t corners,
                                              MeshSource& source) {
    std::vector<std::uint32_t> owners;
    const std::vector<Vec3>& vertices = source.positions.values;
    std::vector<Vec3> outline(corners);
    std::vector<IndexTriple> pieces{{0, 1, 2}};
    for (std::uint32_t number = 0; number < faces.count(); ++number) {
      const std::uint32_t* const face = faces[number];
      for (std::size_t i = 0; i < corners; ++i) {
        if (face[i] >= vertices.size())
          faces.fail(fmt::format("holds {}, but there are {} vertices", face[i], vertices.size()));
        outline[i] = vertices[face[i]];
      }
      if (corners > 3) triangulate(outline, pieces);
      for (const auto [a, b, c] : pieces) {
        source.positions.indices.push_back({face[a], face[c], face[b]});
        owners.push_back(number);
      }
    }
    return owners;
  }

  Value from(const data::Mesh& given) {
    const Rows vertices("vertices", given.vertices, 3);
    const Rows faces("faces", given.faces, within("'corners'", given.corners, 3, limits::face_corners));
    within("the number of triangles", static_cast<double>(faces.count()) * (given.corners - 2), 0,
           limits::mesh_triangles);
    const Rows normals("normals", given.normals, 3);
    const Rows uvs("uv", given.uv, 2);
    normals.expect({vertices.count(), 0});
    uvs.expect({vertices.count(), 0});

    MeshSource source{{vertices.vectors()}};
    for (std::size_t i = 0; i < vertices.count(); ++i) {
      if (normals.count() > 0) source.normals.values.emplace_back(unit_or(normals.vector(i), Vec3(0)));
      if (uvs.count() > 0) source.uvs.values.emplace_back(uvs[i][0], uvs[i][1]);
    }
    source.normals.follows_positions = source.uvs.follows_positions = true;
    const std::vector<std::uint32_t> owners = add_faces(faces, given.corners, source);

    Mesh mesh = Mesh::from(arena_, std::move(source));
    if (!given.colours_by_face) {
      mesh.painting = painting_with(colors_of(given.colours, vertices.count()), mesh.positions.indices);
    } else if (const std::vector<glm::vec4> colors = colors_of(given.colours, faces.count());
               !colors.empty()) {
      std::vector<glm::vec4> by_triangle;
      for (const std::uint32_t owner : owners) by_triangle.push_back(colors[owner]);
      mesh.painting = painting_with(std::move(by_triangle));
    }
    // A slanting ray is unlikely to graze an edge.
    if (given.solid) mesh.inside_direction = normalize(Vec3(0.311, 0.823, 0.475));
    return mesh.empty() ? Entity::of(Keyword::object, nothing()) : object_of(mesh);
  }

  Value from(const data::Volume& volume) {
    const auto [nx, ny, nz] = volume.size;
    const Rows samples("samples", volume.samples, 1);
    samples.expect(
        {within("the number of samples", static_cast<double>(nx) * ny * nz, 1, limits::density_samples)});
    const SampledField field{static_cast<GridInterpolation>(volume.interpolation),
                             {nx, ny, nz},
                             arena_.copy(samples.all()).data()};
    Graph graph(arena_, scene_.settings.noise);
    const std::array point{graph.variable(), graph.variable(), graph.variable()};
    const Expression value = graph.add({.op = Op::SampledField, .data = arena_.make(field)}, point);
    return Entity::of(Keyword::function, graph.compile(point, {&value, 1}));
  }

  static Value from(const data::Image& given) {
    check_picture_size(given.width, given.height);
    within("'channels'", given.channels, 1, 4);
    // This format has none of the others' habits, such as multiplying by alpha.
    ImageFile image{ImageFile::Format::Pnm, given.width, given.height, given.channels};
    const auto take = [&]<class T>(const data::View<T>& view) {
      const Rows rows("samples", view, image.row_samples());
      rows.expect({static_cast<std::size_t>(image.height)});
      std::get<std::vector<T>&>(std::tie(image.samples8, image.samples16, image.samples_float))
          .assign(rows.all().begin(), rows.all().end());
    };
    std::visit(take, given.samples);
    image.declared_gamma = image.samples_float.empty() ? Gamma::srgb() : Gamma::linear();
    return Entity::of(Keyword::image_map, std::move(image));
  }

  Scene& scene_;
  Arena& arena_;
};

bool is_identifier(std::string_view name) {
  constexpr std::string_view characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return !name.empty() && name.find_first_not_of(characters) == std::string_view::npos && name[0] > '9';
}

}  // namespace

void declare_values(Evaluator& ev, const std::map<std::string, data::Value>& values) {
  for (const auto& [name, value] : values) {
    try {
      if (!is_identifier(name))
        throw InputError("a name has only letters, digits and '_', and no digit first");
      const Symbol symbol = ev.intern(name);
      if (is_reserved(symbol)) throw InputError("it is a word of the language");
      ev.set_global(symbol, ValueMaker(ev.scene).make(value));
    } catch (const InputError& error) {
      throw SceneError({.message = fmt::format("cannot declare {:?}: {}", name, error.what())});
    }
  }
}

}  // namespace sdl
