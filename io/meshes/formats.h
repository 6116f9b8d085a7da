#pragma once

#include <charconv>

#include "io/files.h"
#include "io/mesh_file.h"
#include "io/stored_numbers.h"

// The readers behind `read_mesh_file`, and what they share. Their messages leave out the file's name.
namespace sdl {

struct MeshRequest {
  const std::filesystem::path& path;
  const FindFile& find_file;
  MeshFileOptions options;
};

MeshFile read_obj(const MeshRequest& request);
MeshFile read_stl(const MeshRequest& request);
MeshFile read_ply(const MeshRequest& request);
MeshFile read_gltf(const MeshRequest& request);

inline constexpr const char* lines_are_left_out = "its lines are left out";
inline constexpr const char* points_are_left_out = "its points are left out, since it has faces";

/// The file that a mesh file means by `name`, which may have been written on Windows.
std::filesystem::path named_beside(const std::filesystem::path& mesh_file, std::string name);

/// The number of the image of that name, which is added if it is new. Exporters write the folders of the
/// machine that they ran on, so it is also looked for beside the mesh file.
int image_named(MeshFile& file, const std::filesystem::path& mesh_file, const std::string& name);

/// Throws `InputError` past the limit.
void check_triangle_count(std::size_t count);

/// Takes sRGB levels, of which `full` is the brightest, to linear colours.
void decode_colors(std::span<glm::vec4> colors, float full);

inline bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

/// Takes the first word off `text`.
inline std::string_view take_word(std::string_view& text) {
  const auto start = std::find_if_not(text.begin(), text.end(), is_blank);
  const auto end = std::find_if(start, text.end(), is_blank);
  text = {end, text.end()};
  return {start, end};
}

std::string_view without_blanks(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::string in_lower_case(std::string_view text);
/// The line, from 1, in which `rest` starts. It is a part of `text`.
std::size_t line_of(std::string_view rest, std::string_view text);
/// "expected WHAT, found …".
std::string expectation(std::string_view what, std::string_view word);

/// Nothing unless the whole word is a finite number.
template <class Number>
std::optional<Number> finite_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error != std::errc() || end != word.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Whether it is how some program prints infinity or "not a number".
bool names_no_number(std::string_view word);

/// A type of number in a binary file.
struct StoredType {
  using Kind = NumberForm::Kind;

  Kind kind = Kind::Float;
  std::uint8_t size = 4;

  NumberForm form() const { return {kind, 8 * size}; }
  double at(const char* bytes, std::endian order = std::endian::little) const {
    return form().value_of(word_at(bytes, size, order));
  }
};

}  // namespace sdl
