#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <charconv>
#include <fstream>

#include "core/error.h"
#include "core/limits.h"
#include "io/meshes/formats.h"

namespace sdl {
namespace {

constexpr std::string_view blanks = " \t";

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

/// Takes the first word off `text`.
std::string_view take_word(std::string_view& text) {
  const auto start = std::find_if_not(text.begin(), text.end(), is_blank);
  const auto end = std::find_if(start, text.end(), is_blank);
  text = {end, text.end()};
  return {start, end};
}

template <class Number>
bool spells(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return error == std::errc() && end == word.end() && std::isfinite(value);
}

/// `1`, `1/2`, `1//3` or `1/2/3`.
bool is_face_corner(std::string_view word) {
  for (int field = 0; field < 3; ++field) {
    const std::string_view index = word.substr(0, word.find('/'));
    if ((field == 0 || !index.empty()) && !spells<int>(index)) return false;
    if (index.size() == word.size()) return true;
    word.remove_prefix(index.size() + 1);
  }
  return false;
}

/// Hands a file to tinyobjloader a statement at a time. The library reads any malformed number as zero and
/// counts no lines, so both are seen to here.
class Statements : public std::streambuf {
 public:
  explicit Statements(const std::filesystem::path& path) : file_(path, std::ios::binary) {
    if (!file_) throw InputError(std::generic_category().message(errno));
  }

  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("line {}: {}", line_number_, message));
  }

  /// What follows the current statement's keyword.
  std::string argument() const {
    std::string_view rest = statement_;
    take_word(rest);
    rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
    return std::string(rest.substr(0, rest.find('\n')));
  }

  /// Those of the `newmtl` statements so far. Some versions of the library cut a name at its first space.
  const std::vector<std::string>& material_names() const { return material_names_; }

 private:
  int_type underflow() override {
    statement_.clear();
    if (!append_line()) return traits_type::eof();
    if (line_number_ == 1 && statement_.starts_with("\xEF\xBB\xBF")) statement_.erase(0, 3);
    while (statement_.ends_with('\\')) {
      statement_.back() = ' ';
      append_line();
    }
    std::string_view rest = statement_;
    const std::string_view keyword = take_word(rest);
    check(keyword, rest);
    if (keyword == "newmtl" && !rest.empty()) material_names_.push_back(argument());
    statement_ += '\n';
    setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
    return traits_type::to_int_type(statement_[0]);
  }

  /// Without its comment and trailing blanks.
  bool append_line() {
    if (unread_.empty()) {
      if (!std::getline(file_, buffer_)) return false;
      unread_ = buffer_;
    }
    const std::string_view line = unread_.substr(0, unread_.find('\r'));
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    ++line_number_;
    if (line.find('\0') != std::string::npos) fail("this is not plain text; save the file as UTF-8");
    std::size_t comment = line.find('#');
    while (comment != std::string::npos && comment > 0 && !is_blank(line[comment - 1])) {
      comment = line.find('#', comment + 1);
    }
    const std::string_view text = line.substr(0, comment);
    statement_ += text.substr(0, text.find_last_not_of(blanks) + 1);
    return true;
  }

  void check(std::string_view keyword, std::string_view rest) const {
    const bool is_face = keyword == "f";
    if (!is_face && keyword != "v" && keyword != "vn" && keyword != "vt") return;
    std::size_t count = 0;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest), ++count) {
      if (is_face ? is_face_corner(word) : spells<double>(word)) continue;
      fail(fmt::format("expected {}, found {:?}",
                       is_face ? "a corner such as 1 or 1/2/3" : "a number such as -1.5",
                       word.substr(0, 40)));
    }
    const std::size_t least = keyword == "vt" ? 1 : 3;
    if (count < least) {
      fail(fmt::format("'{}' needs {} {}, found {}", keyword, least, is_face ? "corners" : "numbers", count));
    }
  }

  std::ifstream file_;
  std::string buffer_;
  std::string_view unread_;  ///< Of the buffer, in which a lone carriage return ends a line too.
  std::string statement_;
  std::size_t line_number_ = 0;
  std::vector<std::string> material_names_;
};

class ObjReader : tinyobj::MaterialReader {
 public:
  ObjReader(const std::filesystem::path& path, const FindFile& find_file)
      : path_(path), find_file_(find_file), statements_(path) {}

  MeshFile read() && {
    tinyobj::callback_t calls;
    calls.vertex_cb = [](void* reader, tinyobj::real_t x, tinyobj::real_t y, tinyobj::real_t z,
                         tinyobj::real_t) { self(reader).mesh_.positions.values.emplace_back(x, y, z); };
    calls.normal_cb = [](void* reader, tinyobj::real_t x, tinyobj::real_t y, tinyobj::real_t z) {
      self(reader).mesh_.normals.values.emplace_back(unit_or({x, y, z}, Vec3(0)));
    };
    calls.texcoord_cb = [](void* reader, tinyobj::real_t u, tinyobj::real_t v, tinyobj::real_t) {
      self(reader).mesh_.uvs.values.emplace_back(u, v);
    };
    calls.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
      self(reader).add_face({corners, static_cast<std::size_t>(count)});
    };
    calls.usemtl_cb = [](void* reader, const char*, int) { self(reader).use_material(); };
    std::istream stream(&statements_);
    stream.exceptions(std::ios::badbit);
    tinyobj::LoadObjWithCallback(stream, calls, this, this);
    return std::move(mesh_);
  }

 private:
  using Corners = std::span<const tinyobj::index_t>;

  static ObjReader& self(void* reader) { return *static_cast<ObjReader*>(reader); }

  /// Called for each word after `mtllib`, which may also be one name with spaces in it.
  bool operator()(const std::string& word, std::vector<tinyobj::material_t>*, std::map<std::string, int>*,
                  std::string*, std::string*) override {
    if (!read_materials(statements_.argument()) && !read_materials(word)) {
      mesh_.warnings.push_back(fmt::format("cannot find its materials, {:?}", word));
    }
    return false;  // So that the library goes on to the next word.
  }

  bool read_materials(const std::string& name) {
    const std::optional<std::filesystem::path> found = find_file_(named_beside(path_, name));
    if (!found) return false;
    const std::filesystem::path& path = *found;
    Statements statements(path);
    std::istream stream(&statements);
    stream.exceptions(std::ios::badbit);
    std::vector<tinyobj::material_t> materials;
    std::map<std::string, int> numbers;
    std::string remarks;
    tinyobj::LoadMtl(&numbers, &materials, &stream, &remarks, &remarks);
    const std::vector<std::string>& names = statements.material_names();
    for (std::size_t i = 0; i < std::min(materials.size(), names.size()); ++i) {
      const tinyobj::material_t& material = materials[i];
      MeshFile::Paint paint{{Rgb(material.diffuse[0], material.diffuse[1], material.diffuse[2]), 0,
                             static_cast<float>(saturate(1 - material.dissolve))}};
      if (!material.diffuse_texname.empty()) {
        paint.map = static_cast<int>(mesh_.maps.size());
        mesh_.maps.push_back({named_beside(path, material.diffuse_texname)});
      }
      paint_numbers_[names[i]] = mesh_.paints.values.size();
      mesh_.paints.values.push_back(paint);
    }
    return true;
  }

  void use_material() {
    const std::string name = statements_.argument();
    const auto [entry, is_unknown] = paint_numbers_.try_emplace(name, no_indices[0]);
    if (is_unknown && !mesh_.paints.values.empty())
      mesh_.warnings.push_back(fmt::format("it has no material {:?}", name));
    paint_ = entry->second;
  }

  /// Indices count from 1, or back from the last value so far.
  std::uint32_t resolve(int index, std::size_t count, std::string_view what) const {
    const std::int64_t place = index < 0 ? static_cast<std::int64_t>(count) + index : index - 1;
    if (place < 0 || place >= static_cast<std::int64_t>(count)) {
      statements_.fail(
          fmt::format("there is no {} {}: {} come before this face, counted from 1", what, index, count));
    }
    return static_cast<std::uint32_t>(place);
  }

  template <class Value>
  void assign(CornerList<Value>& list, Corners corners, const IndexTriple& triangle,
              int tinyobj::index_t::*field, std::string_view what) const {
    IndexTriple indices;
    for (int i = 0; i < 3; ++i) {
      const int index = corners[triangle[i]].*field;
      if (index == 0) return;
      indices[i] = resolve(index, list.values.size(), what);
    }
    list.assign(mesh_.positions.indices.size(), indices);
  }

  void add_face(Corners corners) {
    const auto vertex = [&](std::size_t corner) {
      return resolve(corners[corner].vertex_index, mesh_.positions.values.size(), "vertex");
    };
    triangles_.assign(1, {0, 1, 2});
    if (corners.size() > 3) {
      outline_.clear();
      for (std::size_t i = 0; i < corners.size(); ++i) outline_.push_back(mesh_.positions.values[vertex(i)]);
      triangulate(outline_, triangles_);
    }
    std::vector<IndexTriple>& faces = mesh_.positions.indices;
    for (const IndexTriple& triangle : triangles_) {
      assign(mesh_.normals, corners, triangle, &tinyobj::index_t::normal_index, "normal");
      assign(mesh_.uvs, corners, triangle, &tinyobj::index_t::texcoord_index, "texture point");
      if (paint_ != no_indices[0]) mesh_.paints.assign(faces.size(), {paint_, paint_, paint_});
      faces.push_back({vertex(triangle[0]), vertex(triangle[1]), vertex(triangle[2])});
    }
    if (faces.size() > limits::mesh_triangles) {
      statements_.fail(fmt::format("a mesh may have at most {} triangles", limits::mesh_triangles));
    }
  }

  const std::filesystem::path& path_;
  const FindFile& find_file_;
  Statements statements_;
  MeshFile mesh_;
  std::map<std::string, std::uint32_t> paint_numbers_;
  std::uint32_t paint_ = no_indices[0];
  std::vector<Vec3> outline_;
  std::vector<IndexTriple> triangles_;
};

}  // namespace

MeshFile read_obj(const std::filesystem::path& path, const FindFile& find_file) {
  return ObjReader(path, find_file).read();
}

}  // namespace sdl
