#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

/// What a program can hand to a scene, through `LoadOptions::values`. None of it passes through scene text.
namespace sdlrender::data {

/// Numbers that belong to the caller, and need last only until the scene is loaded.
template <class T>
struct View {
  const T* data = nullptr;
  std::size_t size = 0;

  View() = default;
  View(const T* first, std::size_t count) : data(first), size(count) {}
  View(const std::vector<T>& numbers) : View(numbers.data(), numbers.size()) {}
  View(std::vector<T>&&) = delete;
};

/// From 2 to 5 terms. With 5 it is a colour: red, green, blue, filter and transmit.
struct Vector {
  std::vector<double> terms;
};

/// An array of floats, or of vectors. The last index runs fastest.
struct Array {
  View<double> numbers;
  std::vector<std::size_t> sizes;
  int terms = 1;  ///< Of each element.
};

/// They replace the pigment of the object's texture. There may be none, one for all, or one for each.
struct Colours {
  View<float> numbers;
  int channels = 3;  ///< Red, green and blue as after `rgb`; with 4, also the opacity.
};

struct Spheres {
  View<double> centres;  ///< Three numbers for each point, here and below.
  View<double> radii;    ///< One for all, or one for each. A sphere of radius 0 is left out.
  Colours colours;
};

struct Cylinders {
  View<double> starts;
  View<double> ends;
  View<double> radii;
  Colours colours;
};

struct Mesh {
  View<double> vertices;
  View<std::uint32_t> faces;  ///< Indices of vertices.
  int corners = 3;            ///< Of each face.
  View<double> normals;       ///< None, or one for each vertex, like `uv`.
  View<double> uv;
  Colours colours;  ///< For vertices, unless `colours_by_face`.
  bool colours_by_face = false;
  bool solid = false;  ///< It is closed, and has an inside for CSG and media.
};

/// A function of x, y and z. The samples span the unit cube from face to face, and outside it is 0.
struct Volume {
  enum class Interpolation { Nearest, Linear, Cubic };

  View<float> samples;  ///< z runs fastest.
  std::array<std::size_t, 3> size{};
  Interpolation interpolation = Interpolation::Linear;
};

/// Stands wherever an image file may. Whole numbers are sRGB and floats linear, unless the scene says
/// `gamma`.
struct Image {
  std::variant<View<std::uint8_t>, View<std::uint16_t>, View<float>> samples;  ///< Top row first.
  int width = 0;
  int height = 0;
  int channels = 3;  ///< Grey; grey and alpha; RGB; RGBA. Colours are not multiplied by alpha.
};

struct Value;

/// An array of any values.
struct List {
  std::vector<Value> items;
};

struct Dictionary {
  std::map<std::string, Value> entries;
};

struct Value : std::variant<double, Vector, std::string, Array, List, Dictionary, Spheres, Cylinders, Mesh,
                            Volume, Image> {
  using variant::variant;
  Value(int number) : variant(static_cast<double>(number)) {}
};

}  // namespace sdlrender::data
