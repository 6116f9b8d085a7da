#include "interpreter/json/scene.h"

#include <fmt/format.h>

#include <set>

#include "interpreter/evaluator/evaluator.h"
#include "interpreter/json/primitives.h"
#include "io/files.h"

namespace sdl {
namespace {

using Kind = JsonValue::Kind;

constexpr std::string_view material_prefix = "Material_";
constexpr std::string_view prelude = R"(
#default { pigment { rgb 0.75 } }
#declare Material_Gold = material { texture {
  pigment { rgb <1, 0.7, 0.22> }
  finish { diffuse 0.5 brilliance 2 specular 0.7 roughness 0.015 metallic reflection { 0.45 metallic } }
} }
#declare Material_Wood = material { texture {
  pigment {
    wood turbulence 0.06 scale <0.14, 0.14, 1.2> rotate <84, 10, 0>
    color_map { [0.3 rgb <0.55, 0.29, 0.11>] [0.9 rgb <0.25, 0.1, 0.03>] }
  }
  finish { diffuse 0.8 specular 0.2 roughness 0.03 }
} }
#declare Material_Marble = material { texture {
  pigment {
    marble turbulence 0.9 scale 0.8 rotate 35*z
    color_map { [0 rgb <0.18, 0.2, 0.24>] [0.18 rgb 0.7] [0.6 rgb 0.92] }
  }
  finish { diffuse 0.8 specular 0.4 roughness 0.005 reflection 0.04 }
} }
#declare Material_Checker = material { texture { pigment { checker rgb 0.85, rgb 0.1 translate 0.0001 } } }
#declare Material_Glass = material {
  texture {
    pigment { rgbf <0.98, 1, 0.99, 1> }
    finish { ambient 0 diffuse 0 specular 0.8 roughness 0.002 reflection { 0, 1 fresnel } conserve_energy }
  }
  interior { ior 1.5 }
}
global_settings { max_trace_level 10 }
#declare Middle = <0, 0, 0>;
#declare Reach = 2;
#macro Measure_Subject()
  #declare Middle = (min_extent(Subject) + max_extent(Subject))/2;
  #declare Reach = vlength(max_extent(Subject) - min_extent(Subject))/2;
#end
#macro Framing_Camera()
  camera {
    location Middle + 2.7*Reach*vnormalize(<0.45, 0.45, -1>)
    direction 1.2*z*min(1, image_width/image_height) look_at Middle
  }
#end
#macro Default_Lights()
  light_source { Middle + 30*Reach*<-0.5, 1, -0.9>, rgb 1 }
  light_source { Middle + 30*Reach*<1, 0.4, -0.6>, rgb 0.3 shadowless }
#end
)";

/// The names that a tape declares, without `prefix`.
Names declared_in(const Tape& tape, const SymbolTable& symbols, std::string_view prefix) {
  Names names;
  for (std::size_t i = 1; i < tape.tokens.size(); ++i) {
    const Token& before = tape.tokens[i - 1];
    const bool follows_declare = before.kind == TokenKind::Directive && before.directive == Keyword::declare;
    if (!follows_declare || tape.tokens[i].kind != TokenKind::Word) continue;
    const Symbol symbol = tape.tokens[i].symbol;
    const std::string_view name = symbols.name(symbol);
    if (name.starts_with(prefix)) names.emplace(name.substr(prefix.size()), symbol);
  }
  return names;
}

/// The blocks of the language in which a material's keys may lie loose.
enum class Part { Texture, Pigment, Finish, Interior, Material };

Part part_of(std::string_view key) {
  constexpr std::pair<std::string_view, Part> parts[] = {
      {"color", Part::Pigment},      {"colour", Part::Pigment},      {"filter", Part::Pigment},
      {"transmit", Part::Pigment},   {"pigment", Part::Texture},     {"normal", Part::Texture},
      {"finish", Part::Texture},     {"texture", Part::Material},    {"interior", Part::Material},
      {"ior", Part::Interior},       {"caustics", Part::Interior},   {"dispersion", Part::Interior},
      {"media", Part::Interior},     {"fade_color", Part::Interior}, {"fade_distance", Part::Interior},
      {"fade_power", Part::Interior}};
  for (const auto& [known, part] : parts) {
    if (key == known) return part;
  }
  return Part::Finish;
}

class SceneWriter {
 public:
  SceneWriter(TokenWriter& out, SymbolTable& symbols, Names materials)
      : out_(out), symbols_(symbols), materials_(std::move(materials)) {}

  void write(const JsonValue& root) {
    if (!root.is(Kind::Array) && !root.is(Kind::Object))
      root.fail_expected("a scene, a primitive or an array of primitives");
    const bool is_bare = root.is(Kind::Array) || root.find("type");
    std::vector<JsonValue> primitives;
    if (is_bare) {
      primitives = root.is(Kind::Array) ? root.elements() : std::vector{root};
    } else {
      write_settings(root);
      if (const auto named = root.find("definitions")) {
        for (const JsonValue& definition : named->members()) define(definition);
      }
      if (const auto list = root.find("primitives")) primitives = list->elements();
    }
    const bool needs_camera = is_bare || !root.find("camera");
    const bool needs_lights = is_bare || !root.find("lights");

    const auto bounded = std::stable_partition(primitives.begin(), primitives.end(), is_endless);
    write_primitives({primitives.begin(), bounded});
    if (bounded != primitives.end()) {
      const Symbol subject = symbols_.intern("Subject");
      out_.declare(subject).open(Keyword::union_);
      write_primitives({bounded, primitives.end()});
      (out_.close().open(Keyword::object) << subject).close();
      if (needs_camera || needs_lights) call("Measure_Subject");
    }
    if (needs_camera) call("Framing_Camera");
    if (needs_lights) call("Default_Lights");
  }

 private:
  void call(std::string_view macro) {
    out_.at(0) << symbols_.intern(macro) << TokenKind::LeftParen << TokenKind::RightParen;
  }

  void write_settings(const JsonValue& root) {
    constexpr std::string_view known[] = {"camera",      "lights",     "materials",
                                          "definitions", "primitives", "background",
                                          "fog",         "sky_sphere", "global_settings"};
    for (const JsonValue& member : root.members()) {
      const std::string& key = member.key();
      if (std::find(std::begin(known), std::end(known), key) == std::end(known))
        member.fail_at_key(unknown("key", key, known));
      if (key == "camera") {
        write_camera(member);
      } else if (key == "lights") {
        for (const JsonValue& light : member.elements()) write_light(light);
      } else if (key == "materials") {
        for (const JsonValue& material : member.members()) declare_material(material);
      } else if (key == "background" && !member.is(Kind::Object)) {
        out_.at(member.key_offset()).open(Keyword::background).colour(member).close();
      } else if (key != "primitives" && key != "definitions") {
        if (!member.is(Kind::Object)) member.fail_expected("an object");
        out_.item(member);
      }
    }
  }

  void write_camera(const JsonValue& camera) {
    out_.at(camera.offset()).open(Keyword::camera).items(camera, {"position"});
    if (const auto position = camera.find("position")) out_ << Keyword::location << vector_of(*position);
    out_.close();
  }

  void write_light(const JsonValue& light) {
    const auto location = light.find("location") ? light.find("location") : light.find("position");
    if (!location) light.fail("the key \"location\" is missing");
    out_.at(light.offset()).open(Keyword::light_source) << vector_of(*location) << TokenKind::Comma;
    if (const auto colour = light.find("color") ? light.find("color") : light.find("colour")) {
      out_.colour(*colour);
    } else {
      out_ << Keyword::rgb << 1.0;
    }
    out_.items(light, {"name", location->key(), "color", "colour"}).close();
  }

  void declare_material(const JsonValue& material) {
    // No identifier has a space in it, so this one is free.
    const Symbol symbol = symbols_.intern(fmt::format("material at {}", material.offset()));
    out_.at(material.key_offset()).declare(symbol);
    if (write_material(material)) with_media_.insert(symbol);
    materials_[material.key()] = symbol;
  }

  void define(const JsonValue& definition) {
    const std::vector<JsonValue> parts =
        definition.is(Kind::Array) ? definition.elements() : std::vector{definition};
    for (const JsonValue& part : parts) {
      if (is_endless(part)) part.fail("a plane in a definition needs a \"size\"");
    }
    const Symbol symbol = symbols_.intern(fmt::format("definition at {}", definition.offset()));
    out_.at(definition.key_offset()).declare(symbol).open(Keyword::union_);
    write_primitives(parts);
    out_.close();
    definitions_[definition.key()] = symbol;
  }

  /// Tells whether it has media.
  bool write_material(const JsonValue& material) {
    bool has_media = false;
    out_.at(material.offset()).open(Keyword::material);
    if (material.is(Kind::Object)) {
      write_material_keys(material);
      const auto interior = material.find("interior");
      has_media =
          material.find("media") || (interior && interior->is(Kind::Object) && interior->find("media"));
    } else if (material.is(Kind::String) && materials_.contains(material.text())) {
      out_ << materials_[material.text()];
      has_media = with_media_.contains(materials_[material.text()]);
    } else {
      if (material.is(Kind::String)) check_colour_name(material);
      out_.open(Keyword::texture).open(Keyword::pigment).colour(material).close().close();
    }
    out_.close();
    return has_media;
  }

  void check_colour_name(const JsonValue& name) const {
    if (name.text().starts_with('#') || out_.colours().contains(name.text())) return;
    std::vector<std::string_view> known;
    for (const Names* names : {&materials_, &out_.colours()}) {
      for (const auto& entry : *names) known.push_back(entry.first);
    }
    name.fail(unknown("material", name.text(), known));
  }

  void write_material_keys(const JsonValue& material) {
    std::map<Part, std::vector<JsonValue>> parts;
    for (const JsonValue& member : material.members()) parts[part_of(member.key())].push_back(member);
    if (const auto whole = material.find("texture")) {
      if (parts.begin()->first < Part::Interior)
        whole->fail_at_key("pigment and finish keys belong inside the texture");
    } else {
      out_.open(Keyword::texture);
      for (const JsonValue& member : parts[Part::Texture]) write_texture_part(member);
      write_loose_colour(material);
      write_block(Keyword::finish, parts[Part::Finish]);
      out_.close();
    }
    for (const JsonValue& member : parts[Part::Material]) out_.item(member);
    write_block(Keyword::interior, parts[Part::Interior]);
  }

  void write_texture_part(const JsonValue& member) {
    if (member.is(Kind::Object)) {
      out_.item(member);
    } else if (member.key() == "pigment") {
      out_.at(member.key_offset()).open(Keyword::pigment).colour(member).close();
    } else {
      member.fail_expected("an object");
    }
  }

  void write_loose_colour(const JsonValue& material) {
    const auto colour = material.find("color") ? material.find("color") : material.find("colour");
    if (colour) out_.open(Keyword::pigment).colour(*colour);
    for (const char* key : {"filter", "transmit"}) {
      const auto amount = material.find(key);
      if (amount && !colour) amount->fail_at_key("this needs a \"color\" beside it");
      if (amount) out_.item(*amount);
    }
    if (colour) out_.close();
  }

  void write_block(Keyword block, std::span<const JsonValue> members) {
    if (members.empty()) return;
    out_.open(block);
    for (const JsonValue& member : members) out_.item(member);
    out_.close();
  }

  void write_primitives(std::span<const JsonValue> primitives) {
    const PrimitiveContext context{definitions_,
                                   [&](const JsonValue& material) { return write_material(material); }};
    for (const JsonValue& primitive : primitives) write_primitive(out_, primitive, context);
  }

  TokenWriter& out_;
  SymbolTable& symbols_;
  Names materials_;
  Names definitions_;
  std::set<Symbol> with_media_;
};

}  // namespace

bool is_json_scene(const std::filesystem::path& file) { return has_extension(file, ".json"); }

bool looks_like_json(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && (text[first] == '{' || text[first] == '[');
}

void run_json_scene(Evaluator& ev, void (*run)(Evaluator&)) {
  Sources& sources = ev.files.sources;
  SymbolTable& symbols = ev.files.symbols;
  const std::string name = ev.request.file.string();
  const std::uint32_t file =
      ev.request.text ? sources.add(*ev.request.text, name) : sources.load(ev.request.file, name);
  const JsonDocument document(sources, file);
  try {
    const TapeFeed opening = ev.files.open_text(std::string(prelude), "<built-in>");
    TapeFeed colours = ev.files.open(*find_built_in_include("colors.inc"));
    TokenWriter out(*opening.tape, file, symbols, declared_in(*colours.tape, symbols, ""));
    SceneWriter(out, symbols, declared_in(*opening.tape, symbols, material_prefix)).write(document.root());
    ev.enter_file({out.finish()}, {});
    ev.enter_file(std::move(colours), {});
    run(ev);
  } catch (SceneError& error) {
    const std::string where = document.describe(error.diagnostic.place);
    if (!where.empty()) error.diagnostic.message = fmt::format("{}: {}", where, error.diagnostic.message);
    throw;
  }
}

}  // namespace sdl
