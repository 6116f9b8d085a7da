#include <catch2/catch.hpp>

#include "interpreter/interpret.h"
#include "scene/scene.h"
#include "scene/view.h"

namespace sdl {
namespace {

using Catch::Contains;

std::shared_ptr<const Scene> read_json(const std::string& text) {
  return interpret({.file = "scene.json", .text = text, .strict = true});
}

std::string json_error_of(const std::string& text) {
  try {
    read_json(text);
  } catch (const SceneError& error) {
    return to_text(error.diagnostic);
  }
  return "no error";
}

TEST_CASE("The JSON example holds all ten types") {
  const SceneCounts counts = interpret({.file = "../examples/primitives.json", .strict = true})->counts();
  CHECK(counts.shapes == 10);
  CHECK(counts.lights == 2);
}

TEST_CASE("A JSON error names the place, the primitive and the key") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[{\"type\": \"cube\"},\n {\"type\": \"sphere\", \"name\": \"ball\", \"raduis\": 1}]",
       R"(scene.json:2:37: error: primitive 2 ("sphere", "ball"), key "raduis": unknown key "raduis"; did you mean "radius"?)"},
      {R"({"primitives": [{"type": "spere"}]})",
       R"(key "type": unknown type "spere"; did you mean "sphere"?)"},
      {R"([{"radius": 1}])", R"(primitive 1: the key "type" is missing)"},
      {R"({"type": "cube", "size": "big"})", R"(("cube"), key "size": expected a number, found "big")"},
      {R"({"type": "cone", "height": -1})", R"(key "height": expected a number above zero, found -1)"},
      {R"({"type": "cube", "position": [1, 2]})", R"(key "position": expected an array of three numbers)"},
      {R"({"type": "cube", "material": "Marbel"})", R"(unknown material "Marbel"; did you mean "Marble"?)"},
      {R"({"type": "cube", "size": 1, "size": 2})", R"(the key "size" is given twice)"},
      {R"({"type": "mesh", "vertices": [[0,0,0], [1,0,0], [0,1,0]], "faces": [[0,1,3]]})",
       R"(key "faces": expected a vertex's index, from 0 to 2, found 3)"},
      {R"([{"type": "mesh", "file": "lost.obj"}])", R"(primitive 1 ("mesh"), key "file": cannot find)"},
      {R"({"materials": {"tin": {"finish": {"angle": 3}}}})", R"(material "tin", key "finish.angle")"},
      {R"({"camera": {"angle": "Red"}})", R"(key "camera.angle")"},
      {R"({"camera": {"angle": [1, 2, 3]}})", R"(key "camera.angle")"},
      {R"({"lights": [{"location": [0, 1, 0], "shadowles": true}]})", R"(did you mean "shadowless"?)"},
      {"{\n\"primitives\": [,]}", "scene.json:2:16: error: this is not valid JSON"},
      {"[{},\n]", "no comma may follow the last item"},
      {"// a scene\n{}", "cannot hold comments"},
      {"[-Infinity]", "must be finite"},
      {R"({"camera": {"location": ["0", 1, 2]}})", R"(expected a number without quotes, found "0")"},
      {R"({"camera": {"location": [0, "up", 2]}})",
       R"(a vector holds only numbers, but this one has the text "up")"},
      {R"({"camera": {"look_at": [0, "Red", 2]}})", "a vector holds only numbers"},
      {R"({"camera": {"look_at": "middle"}})", R"(expected a vector of numbers, found the text "middle")"},
      {R"({"lights": [{"location": [0, 1, 0], "area_light": [[1, "a", 0], [0, 0, 1], 2, 2]}]})",
       "a vector holds only numbers"},
      {R"({"type": "cylinder", "start": [0, 0, 0]})", R"(the key "end" is missing)"},
      {R"({"type": "cone", "height": 1, "end": [0, 1, 0]})", R"(give either "height", or "start" and "end")"},
      {R"({"definitions": {"pin": {"type": "instance", "of": "pin"}}})",
       R"(definition "pin" ("instance"), key "of": unknown definition "pin")"},
      {R"({"definitions": {"floor": [{"type": "plane"}]}})", R"(a plane in a definition needs a "size")"},
      {R"({"background": [1, null, 0]})", "1:20: error: key \"background\": expected a number, found null"},
      {"", "not valid JSON"},
      {std::string(100'000, '['), "nested more than"},
  }));
  CHECK_THAT(json_error_of(text), Contains(message));
}

TEST_CASE("In JSON, false turns off a switch that is on by default") {
  const auto scene = read_json(R"({"lights": [{"location": [0, 9, 0], "media_interaction": false}]})");
  CHECK_FALSE(scene->view->lights[0].media_interaction);
}

TEST_CASE("A string in a JSON scene is never read as scene text") {
  const std::string text = R"("x\" } sphere { 0, 1 } #error \"run\" //")";
  CHECK(read_json(R"({"materials": {)" + text + R"(: "Red"}, "primitives": [{"type": "cube", "name": )" +
                  text + R"(, "material": )" + text + "}]}")
            ->counts()
            .shapes == 1);
  CHECK_THAT(json_error_of(R"({"type": "mesh", "file": )" + text + "}"), Contains("cannot find the file"));
  CHECK_THAT(json_error_of(R"({"type": "cube", "material": )" + text + "}"), Contains("unknown material"));
  CHECK_THAT(json_error_of(R"({"camera": {)" + text + ": 1}}"), Contains("unknown key"));
}

}  // namespace
}  // namespace sdl
