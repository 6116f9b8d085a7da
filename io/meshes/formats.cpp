#include "io/meshes/formats.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"

namespace sdl {

std::filesystem::path named_beside(const std::filesystem::path& mesh_file, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return mesh_file.parent_path() / name;
}

int image_named(MeshFile& file, const std::filesystem::path& mesh_file, const std::string& name) {
  std::vector paths{named_beside(mesh_file, name)};
  if (name.find_first_of("/\\") != std::string::npos)
    paths.push_back(mesh_file.parent_path() / paths[0].filename());
  const auto known = std::find_if(file.images.begin(), file.images.end(),
                                  [&](const MeshFile::Image& image) { return image.paths == paths; });
  const auto number = static_cast<int>(known - file.images.begin());
  if (known == file.images.end()) file.images.push_back({std::move(paths)});
  return number;
}

void check_triangle_count(std::size_t count) {
  if (count > limits::mesh_triangles)
    throw InputError(fmt::format("a mesh may have at most {} triangles", limits::mesh_triangles));
}

void decode_colors(std::span<glm::vec4> colors, float full) {
  for (glm::vec4& color : colors) {
    for (int i = 0; i < 3; ++i) color[i] = Gamma::srgb().to_linear(color[i] / full);
  }
}

std::string_view without_blanks(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

bool names_no_number(std::string_view word) {
  const std::string lower =
      in_lower_case(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
  return lower.starts_with("nan") || lower.starts_with("inf") || lower.starts_with("1.#");
}

std::size_t line_of(std::string_view rest, std::string_view text) {
  return 1 + std::count(text.data(), rest.data(), text.find('\n') == std::string_view::npos ? '\r' : '\n');
}

std::string expectation(std::string_view what, std::string_view word) {
  if (word.empty()) return fmt::format("expected {}, found nothing", what);
  std::string shown(word.substr(0, 40));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return letter > '~'; }, '?');
  return fmt::format("expected {}, found {:?}", what, shown);
}

}  // namespace sdl
