#include <fmt/format.h>
#include <strings.h>

#include "core/error.h"
#include "io/meshes/formats.h"

// STL's normals only repeat the facets' own, where they are right at all, so they are not read.
namespace sdl {
namespace {

constexpr std::size_t stl_title_size = 80;
constexpr std::size_t stl_header_size = stl_title_size + 4;
constexpr std::size_t stl_facet_size = 50;

bool is_stl_word(std::string_view word, std::string_view keyword) {
  return word.size() == keyword.size() && strncasecmp(word.data(), keyword.data(), word.size()) == 0;
}

/// Five bits a channel. Materialise's files, which name a colour in their title, have the flag and the order
/// of the channels the other way round.
std::optional<glm::vec4> facet_color(std::uint16_t bits, std::string_view title) {
  const glm::vec4 levels(bits >> 10 & 31, bits >> 5 & 31, bits & 31, 1);
  const bool flag = bits >> 15 != 0;
  const std::size_t named = title.find("COLOR=");
  if (named == std::string_view::npos || named + 9 > title.size())
    return flag ? std::optional(levels) : std::nullopt;
  if (!flag) return glm::vec4(levels.b, levels.g, levels.r, 1);
  const auto level = [&](int channel) {
    return static_cast<std::uint8_t>(title[named + 6 + channel]) * 31.0F / 255;
  };
  return glm::vec4(level(0), level(1), level(2), 1);
}

MeshFile::Body read_binary_stl(std::string_view bytes, std::size_t count) {
  check_triangle_count(count);
  MeshFile::Body body;
  body.positions.values.reserve(3 * count);
  body.positions.indices.reserve(count);
  std::optional<std::uint16_t> last_bits;
  std::optional<glm::vec4> color;
  for (std::size_t face = 0; face < count; ++face) {
    const char* const facet = bytes.data() + stl_header_size + face * stl_facet_size;
    const auto corner = [&](int which) {
      const char* const at = facet + 12 * (which + 1);
      return Vec3(StoredType{}.at(at), StoredType{}.at(at + 4), StoredType{}.at(at + 8));
    };
    body.positions.indices.push_back(body.positions.append({corner(0), corner(1), corner(2)}));
    if (const auto bits = word_at(facet + 48, 2, std::endian::little); bits != last_bits) {
      last_bits = bits;
      color = facet_color(bits, bytes.substr(0, stl_title_size));
      if (color) body.colors.values.push_back(*color);
    }
    const auto latest = static_cast<std::uint32_t>(body.colors.values.size() - 1);
    if (color) body.colors.assign(face, {latest, latest, latest});
  }
  decode_colors(body.colors.values, 31);
  return body;
}

class TextStlReader {
 public:
  explicit TextStlReader(std::string_view text) : text_(text), rest_(text) {}

  MeshFile::Body read() && {
    bool is_in_solid = false;
    for (std::string_view word = take_word(rest_); !word.empty(); word = take_word(rest_)) {
      if (is_stl_word(word, "facet")) {
        read_facet();
        is_in_solid = true;
      } else if (is_stl_word(word, "solid") || is_stl_word(word, "endsolid")) {
        is_in_solid = word.size() == 5;
        skip_name();
      } else if (is_stl_word(word, "end") || is_stl_word(word, "color")) {
        is_in_solid = word.size() == 5;
        skip_line();
      } else if (is_in_solid) {
        fail("'facet' or 'endsolid'", word);
      }
    }
    if (is_in_solid) fail("", "");
    return std::move(body_);
  }

 private:
  [[noreturn]] void fail(std::string_view expected, std::string_view word) const {
    if (rest_.empty()) throw InputError("it is cut short: 'endsolid' is missing");
    throw InputError(fmt::format("line {}: {}", line_of(rest_, text_), expectation(expected, word)));
  }

  void skip_line() { rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size())); }

  /// A name takes the rest of its line, unless the whole file is on that line.
  void skip_name() {
    const std::string line = in_lower_case(rest_.substr(0, rest_.substr(0, 4096).find_first_of("\r\n")));
    const std::size_t facet = line.find(" facet normal ");
    const bool has_facets = facet != std::string::npos && line.find(" vertex ", facet) != std::string::npos;
    rest_.remove_prefix(has_facets ? facet : line.size());
  }

  void read_facet() {
    outline_.clear();
    for (std::string_view word = take_word(rest_); !is_stl_word(word, "endfacet"); word = take_word(rest_)) {
      if (word.empty() || is_stl_word(word, "facet") || is_stl_word(word, "endsolid"))
        fail("'endfacet'", word);
      if (is_stl_word(word, "vertex")) outline_.push_back({take_number(), take_number(), take_number()});
    }
    if (outline_.size() < 3) fail("3 vertices in this facet", "endfacet");
    triangulate(outline_, triangles_);
    for (const IndexTriple& corners : triangles_) {
      body_.positions.indices.push_back(
          body_.positions.append({outline_[corners[0]], outline_[corners[1]], outline_[corners[2]]}));
    }
    check_triangle_count(body_.face_count());
  }

  double take_number() {
    const std::string_view word = take_word(rest_);
    if (const std::optional<double> number = finite_number<double>(word)) return *number;
    if (!names_no_number(word)) fail("a number such as -1.5", word);
    return NAN;
  }

  std::string_view text_;
  std::string_view rest_;
  MeshFile::Body body_;
  std::vector<Vec3> outline_;
  std::vector<IndexTriple> triangles_;
};

/// A binary file's title may start with "solid" too, and a text may be padded with zeros.
MeshFile::Body read_stl_body(std::string_view bytes) {
  const std::string_view text = without_byte_order_mark(bytes.substr(0, bytes.find_last_not_of('\0') + 1));
  std::string_view opening = text;
  const bool starts_as_text = is_stl_word(take_word(opening), "solid");
  constexpr std::size_t text_as_count = 0x09090909;  // The least that four letters or blanks spell.
  const bool has_header = bytes.size() >= stl_header_size;
  const std::size_t count = has_header ? word_at(bytes.data() + stl_title_size, 4, std::endian::little) : 0;
  if (has_header && bytes.size() >= stl_header_size + count * stl_facet_size &&
      (count < text_as_count || !starts_as_text))
    return read_binary_stl(bytes, count);
  if (text.find('\0') == std::string_view::npos) {
    if (starts_as_text) return TextStlReader(text).read();
    throw InputError("it is not an STL file: a text must start with 'solid'");
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw InputError("this is not plain text; save the file as UTF-8");
  throw InputError(has_header ? fmt::format("it is cut short: it declares {} triangles, but has room for {}",
                                            count, (bytes.size() - stl_header_size) / stl_facet_size)
                              : "it is cut short in its header");
}

}  // namespace

MeshFile read_stl(const MeshRequest& request) {
  const std::string bytes = read_file(request.path);
  if (bytes.empty()) throw InputError("it is empty");
  MeshFile file{.setting = {.is_z_up = true}};
  file.bodies.push_back(read_stl_body(bytes));
  return file;
}

}  // namespace sdl
