#include "interpreter/json/primitives.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "core/math/box.h"
#include "io/mesh_file.h"

namespace sdl {
namespace {

using Kind = JsonValue::Kind;
constexpr TokenKind comma = TokenKind::Comma;

/// A primitive's members. It remembers the keys that were asked for, which are those that its type accepts.
class Keys {
 public:
  Keys(const JsonValue& object, const Names& defined) : definitions(defined), object_(object) {}

  const Names& definitions;

  std::optional<JsonValue> find(std::string_view key) {
    asked_.push_back(key);
    return object_.find(key);
  }

  JsonValue require(std::string_view key) {
    if (const std::optional<JsonValue> value = find(key)) return *value;
    object_.fail(fmt::format("the key \"{}\" is missing", key));
  }

  double length(std::string_view key, double usual = 1) {
    const std::optional<JsonValue> value = find(key);
    if (!value) return usual;
    if (!(value->number() > 0)) value->fail_expected("a number above zero");
    return value->number();
  }

  void reject_others() const {
    for (const JsonValue& member : object_.members()) {
      if (std::find(asked_.begin(), asked_.end(), member.key()) == asked_.end()) {
        member.fail_at_key(unknown("key", member.key(), asked_));
      }
    }
  }

 private:
  JsonValue object_;
  std::vector<std::string_view> asked_;
};

void write_number(TokenWriter& out, Keys& keys, Keyword key) {
  if (const auto value = keys.find(spelling(key))) out.at(value->offset()) << key << value->number();
}

void write_plane(TokenWriter& out, Keys& keys) {
  int axis = 1;
  if (const auto value = keys.find("axis")) {
    const std::string& name = value->text();
    if (name != "x" && name != "y" && name != "z") value->fail_expected(R"("x", "y" or "z")");
    axis = name[0] - 'x';
  }
  const auto along = [&](int turn) {
    Vec3 direction(0);
    direction[(axis + turn) % 3] = 1;
    return direction;
  };
  const double half = keys.length("size", infinity) / 2;
  if (half == infinity) {
    out.open(Keyword::plane) << along(0) << comma << 0.0;
    return;
  }
  out.open(Keyword::polygon) << 5.0;
  for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)}) {
    out << comma << half * (corner.x * along(1) + corner.y * along(2));
  }
}

/// `[[x, y, z], …]` or `[x, y, z, …]`.
std::vector<std::vector<JsonValue>> rows_of(const JsonValue& list) {
  std::vector<std::vector<JsonValue>> rows;
  const std::vector<JsonValue> elements = list.elements();
  if (elements.empty()) list.fail_expected("at least one entry");
  if (!elements[0].is(Kind::Number)) {
    for (const JsonValue& element : elements) {
      rows.push_back(element.elements());
      if (rows.back().size() < 3) element.fail_expected("three numbers");
    }
    return rows;
  }
  if (elements.size() % 3 != 0) list.fail_expected("numbers in threes");
  for (auto row = elements.begin(); row != elements.end(); row += 3) rows.emplace_back(row, row + 3);
  return rows;
}

std::vector<Vec3> vectors_of(const std::vector<std::vector<JsonValue>>& rows) {
  std::vector<Vec3> vectors;
  for (const std::vector<JsonValue>& row : rows) {
    if (row.size() > 3) row[3].fail("expected only three numbers here");
    vectors.emplace_back(row[0].number(), row[1].number(), row[2].number());
  }
  return vectors;
}

std::vector<Vec3> triangles_of(const JsonValue& faces, std::span<const Vec3> vertices) {
  std::vector<Vec3> triangles;
  std::vector<Vec3> outline;
  std::vector<IndexTriple> pieces;
  for (const std::vector<JsonValue>& face : rows_of(faces)) {
    if (face.size() > limits::face_corners)
      face[0].fail(fmt::format("a face may have at most {} corners", limits::face_corners));
    outline.clear();
    for (const JsonValue& corner : face) {
      const double index = corner.number();
      if (index < 0 || index >= static_cast<double>(vertices.size()) || index != std::floor(index)) {
        corner.fail_expected(fmt::format("a vertex's index, from 0 to {}", vertices.size() - 1));
      }
      outline.push_back(vertices[static_cast<std::size_t>(index)]);
    }
    triangulate(outline, pieces);
    for (const IndexTriple& piece : pieces) {
      triangles.emplace_back(face[piece[0]].number(), face[piece[1]].number(), face[piece[2]].number());
    }
  }
  return triangles;
}

void write_list(TokenWriter& out, Keyword name, std::span<const Vec3> entries) {
  out.open(name) << static_cast<double>(entries.size());
  for (const Vec3& entry : entries) out << entry;
  out.close();
}

void write_mesh(TokenWriter& out, Keys& keys) {
  if (const auto file = keys.find("file")) {
    (out.open(Keyword::mesh) << Keyword::centered << Keyword::file).file_name(*file);
    if (keys.find("material")) out << Keyword::texture_list << Keyword::off;
    return;
  }
  const std::vector<std::vector<JsonValue>> rows = rows_of(keys.require("vertices"));
  const std::vector<Vec3> vertices = vectors_of(rows);
  out.open(Keyword::mesh2).open(Keyword::vertex_vectors) << static_cast<double>(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) out.vertex(vertices[i], rows[i][0]);
  out.close();
  if (const auto list = keys.find("normals")) {
    const std::vector<Vec3> normals = vectors_of(rows_of(*list));
    if (normals.size() != vertices.size()) {
      list->fail(fmt::format("expected a normal for each of the {} vertices, found {}", vertices.size(),
                             normals.size()));
    }
    write_list(out, Keyword::normal_vectors, normals);
  }
  write_list(out, Keyword::face_indices, triangles_of(keys.require("faces"), vertices));
  Box3 box;
  for (const Vec3& vertex : vertices) box.add(vertex);
  out << Keyword::translate << -box.centre();
}

/// The two ends of a cylinder or a cone.
std::pair<Vec3, Vec3> ends_of(Keys& keys) {
  const bool has_start = keys.find("start").has_value();
  if (!keys.find("end") && !has_start) return {Vec3(0), Vec3(0, keys.length("height"), 0)};
  if (const auto height = keys.find("height"))
    height->fail_at_key(R"(give either "height", or "start" and "end")");
  return {vector_of(keys.require("start")), vector_of(keys.require("end"))};
}

void write_text(TokenWriter& out, Keys& keys) {
  out.open(Keyword::text) << Keyword::ttf;
  if (const auto font = keys.find("font")) {
    out.file_name(*font);
  } else {
    out.string("DejaVuSans.ttf");
  }
  const JsonValue text = keys.require("text");
  std::string literal;
  for (const char character : text.text()) literal.append(character == '\\' ? 2 : 1, character);
  const double size = keys.length("size");
  out.at(text.offset()).string(std::move(literal))
      << keys.length("depth", size / 10) / size << comma << Vec3(0) << Keyword::scale << size;
}

void write_instance(TokenWriter& out, Keys& keys) {
  const JsonValue name = keys.require("of");
  const auto found = keys.definitions.find(name.text());
  if (found == keys.definitions.end()) {
    std::vector<std::string_view> known;
    for (const auto& entry : keys.definitions) known.push_back(entry.first);
    name.fail(unknown("definition", name.text(), known));
  }
  out.open(Keyword::object) << found->second;
}

/// Each opens a shape's block, and writes its own items.
struct Type {
  std::string_view name;
  void (*write)(TokenWriter&, Keys&);
};

constexpr Type types[] = {
    {"sphere", [](TokenWriter& out,
                  Keys& keys) { out.open(Keyword::sphere) << Vec3(0) << comma << keys.length("radius"); }},
    {"plane", write_plane},
    {"cube",
     [](TokenWriter& out, Keys& keys) {
       const Vec3 corner(keys.length("size") / 2);
       out.open(Keyword::box) << -corner << comma << corner;
     }},
    {"cylinder",
     [](TokenWriter& out, Keys& keys) {
       const auto [start, end] = ends_of(keys);
       out.open(Keyword::cylinder) << start << comma << end << comma << keys.length("radius");
     }},
    {"cone",
     [](TokenWriter& out, Keys& keys) {
       const auto [start, end] = ends_of(keys);
       out.open(Keyword::cone) << start << comma << keys.length("radius") << comma << end << comma << 0.0;
     }},
    {"triangle",
     [](TokenWriter& out, Keys& keys) {
       out.open(Keyword::triangle);
       for (const char* key : {"vertex0", "vertex1", "vertex2"}) {
         const JsonValue corner = keys.require(key);
         const Vec3 position = vector_of(corner);
         out.vertex(position, corner.elements()[0]) << comma;
       }
     }},
    {"torus",
     [](TokenWriter& out, Keys& keys) {
       out.open(Keyword::torus) << keys.length("radius") << comma << keys.length("height", 0.25);
     }},
    {"tanglecube",
     [](TokenWriter& out, Keys& keys) {
       write_number(out.open(Keyword::tanglecube), keys, Keyword::threshold);
       out << Keyword::scale << keys.length("size");
     }},
    {"fractal",
     [](TokenWriter& out, Keys& keys) {
       write_number(out.open(Keyword::mandelbulb), keys, Keyword::power);
       write_number(out, keys, Keyword::iterations);
       out << Keyword::scale << keys.length("size");
     }},
    {"mesh", write_mesh},
    {"text", write_text},
    {"instance", write_instance},
};

const Type& type_named(const JsonValue& value) {
  std::vector<std::string_view> known;
  for (const Type& type : types) {
    if (type.name == value.text()) return type;
    known.push_back(type.name);
  }
  value.fail(unknown("type", value.text(), known));
}

void write_placement(TokenWriter& out, Keys& keys) {
  if (const auto scale = keys.find("scale")) {
    const Vec3 factors = scale->is(Kind::Number) ? Vec3(scale->number()) : vector_of(*scale);
    if (min_component(abs(factors)) == 0) scale->fail("a scale must not be zero");
    out.at(scale->offset()) << Keyword::scale << factors;
  }
  if (const auto angles = keys.find("rotation"))
    out.at(angles->offset()) << Keyword::rotate << vector_of(*angles);
  if (const auto place = keys.find("position"))
    out.at(place->offset()) << Keyword::translate << vector_of(*place);
}

}  // namespace

void write_primitive(TokenWriter& out, const JsonValue& primitive, const PrimitiveContext& context) {
  Keys keys(primitive, context.definitions);
  type_named(keys.require("type")).write(out.at(primitive.offset()), keys);
  if (const auto name = keys.find("name"); name && !name->is(Kind::String)) name->fail_expected("a string");
  if (const auto material = keys.find("material"); material && context.write_material(*material))
    out << Keyword::hollow;
  write_placement(out, keys);
  keys.reject_others();
  out.close();
}

bool is_endless(const JsonValue& primitive) {
  const std::optional<JsonValue> type = primitive.find("type");
  return type && type->text() == "plane" && !primitive.find("size");
}

}  // namespace sdl
