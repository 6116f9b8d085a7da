#include "tests/interpreter/scene_grammar.h"

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>

#include "interpreter/diagnostics/diagnostic.h"
#include "lsp/vocabulary.h"
#include "tests/interpreter/expansion.h"

// These are hidden from a plain run, since CTest runs them apart, as `grammar`.

namespace sdl {
namespace {

/// Shared, since the parser learns as it goes.
SceneGrammar& scene_grammar() {
  static SceneGrammar grammar;
  return grammar;
}

void check_expansion_parses(const std::filesystem::path& scene) {
  INFO(scene);
  const std::set<std::string> texts = expand({.file = scene});
  for (const std::string& text : texts) {
    const std::string misfit = scene_grammar().misfit(text);
    CAPTURE(misfit);
    CHECK(misfit.empty());
  }
}

using Openings = std::vector<std::string>;

std::vector<Openings> paragraphs_of_openings() {
  std::vector<Openings> paragraphs(1);
  std::ifstream file("interpreter/scene_openings.txt");
  for (std::string line; std::getline(file, line);) {
    if (!line.empty() && !line.starts_with("//")) {
      paragraphs.back().push_back(line + ' ');
    } else if (!paragraphs.back().empty()) {
      paragraphs.emplace_back();
    }
  }
  return paragraphs;
}

std::string without_version(const std::string& opening) {
  return opening.starts_with("#version") ? opening.substr(opening.find(';') + 2) : opening;
}

std::set<std::string> all_keywords() {
  std::set<std::string> words;
  for (int number = 0; number < static_cast<int>(Keyword::end_of_list); ++number) {
    words.emplace(spelling(static_cast<Keyword>(number)));
  }
  return words;
}

/// The words of `these` that `those` lacks.
std::string surplus(const std::set<std::string>& these, const std::set<std::string>& those) {
  std::string words;
  for (const std::string& word : these) words += those.contains(word) ? "" : word + ", ";
  return words;
}

TEST_CASE("the expanded stream holds what directives and macros leave", "[.scene_grammar]") {
  const std::string scene = R"(
    #macro Ball(Paint) sphere { #if (1) Places[1] #else x #end, 2 pigment { Paint } #end
    #declare Places = array[2] { <1, 2>, -y };
    #default { finish { } }
    #for (I, 1, 3) Ball(pigment { agate }) scale I } #end)";
  CHECK(expand({.file = "scene.pov", .text = scene}) ==
        std::set<std::string>{"#declare Name = array [ 1 ] { < 1 , 1 > , - y } ", "#default { finish { } } ",
                              "#declare Name = pigment { agate } ",
                              "sphere { NUMERIC_ID , 1 pigment { PIGMENT_ID } scale NUMERIC_ID } "});
}

TEST_CASE("the scene grammar parses the expanded examples", "[.scene_grammar]") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("../examples")) {
    if (entry.path().extension() != ".sdl" && entry.path().extension() != ".json") continue;
    check_expansion_parses(entry.path());
    ++count;
  }
  CHECK(count > 0);
}

TEST_CASE("the scene grammar parses the test scenes that the interpreter accepts", "[.scene_grammar]") {
  int parsed = 0;
  int unread = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("scenes")) {
    if (entry.path().extension() != ".sdl" && entry.path().extension() != ".pov") continue;
    std::ifstream file(entry.path());
    std::string first_line;
    std::getline(file, first_line);
    if (!first_line.starts_with("// expect:") || first_line.starts_with("// expect: error")) continue;
    try {
      check_expansion_parses(entry.path());
      ++parsed;
    } catch (const SceneError&) {
      // It needs options, or files that a script makes.
      ++unread;
    }
  }
  CHECK(parsed > 4 * unread);
}

TEST_CASE("the scene grammar and the interpreter take the same items", "[.scene_grammar]") {
  const std::set<std::string> keywords = all_keywords();
  lsp::Vocabulary vocabulary;
  std::set<SceneGrammar::Literal> met;
  for (const Openings& openings : paragraphs_of_openings()) {
    INFO(openings.front());
    const std::shared_ptr<FileCache> cache = make_file_cache();
    std::set<std::string> in_grammar;
    std::set<std::string> in_interpreter;
    std::set<std::string> newly_met;
    for (const std::string& opening : openings) {
      CHECK(lsp::is_read_to_end(opening, cache));
      for (const Keyword keyword : vocabulary.accepted_after(opening))
        in_interpreter.emplace(spelling(keyword));
      for (const SceneGrammar::Literal& literal : scene_grammar().literals_after(without_version(opening))) {
        if (!keywords.contains(literal.word)) continue;
        in_grammar.insert(literal.word);
        // Before a number, `version` is the directive.
        if (met.insert(literal).second && literal.word != "version") newly_met.insert(literal.word);
      }
    }
    // Where an item is first met, both must also agree whether a block or a number can follow its keyword.
    for (const std::string& opening : openings) {
      for (const std::string& word : newly_met) {
        for (const std::string& item : {word + " {", word + " 1"}) {
          if (lsp::is_read_to_end(opening + item, cache)) in_interpreter.insert(item);
          if (scene_grammar().can_begin(without_version(opening) + item)) in_grammar.insert(item);
        }
      }
    }
    const std::string missing_from_grammar = surplus(in_interpreter, in_grammar);
    const std::string only_in_grammar = surplus(in_grammar, in_interpreter);
    CAPTURE(missing_from_grammar, only_in_grammar);
    CHECK(missing_from_grammar.empty());
    CHECK(only_in_grammar.empty());
  }
}

TEST_CASE("the openings reach every keyword of every rule in the scene grammar", "[.scene_grammar]") {
  std::set<SceneGrammar::Literal> reached;
  for (const Openings& openings : paragraphs_of_openings()) {
    for (const std::string& opening : openings) {
      reached.merge(scene_grammar().literals_after(without_version(opening)));
    }
  }
  for (const SceneGrammar::Literal& literal : scene_grammar().literals()) {
    if (!std::isalpha(literal.word[0])) continue;
    INFO("'" << literal.word << "' in the rule " << literal.rule);
    CHECK(reached.contains(literal));
    CHECK((all_keywords().contains(literal.word) || literal.word == "xyz"));
  }
}

TEST_CASE("the scene grammar refuses wrong statements, as the interpreter does", "[.scene_grammar]") {
  const std::string wrong = GENERATE(
      "sphere { 0 }", "sphere { 0 , 1 , 2 }", "sphere { 0 , 1", "sphere { 0 , 1 open }", "sphere 0 , 1",
      "disc { 0 , y }", "disc { 0 , y , 2 , 1 , 0 }", "smooth_triangle { 0 , z , x , z , y }",
      "polygon { 3 , 0 , x }", "bicubic_patch { 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 }",
      "bicubic_patch { 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 u_steps 3 }", "mesh2 { vertex_vectors { } }",
      "mesh2 { triangle { 0 , x , y } }", "mesh { sphere { 0 , 1 } }", "union { scale 2 sphere { 0 , 1 } }",
      "difference { camera { } }", "object { }", "sphere { 0 , 1 scale }", "sphere { 0 , 1 + }",
      "sphere { 0 , 1 matrix < 1 , 0 , 0 > }", "sphere { 0 , 1 pigment { phong 1 } }",
      "sphere { 0 , 1 finish { bozo } }", "sphere { 0 , 1 pigment { bozo color_map { } } }",
      "light_source { }", "camera { location }", "global_settings { fog { } }", "pigment { rgb 1 }",
      "#declare Name = function { x + }", "#declare Name = < 1 >", "#default { interior { } }");
  INFO(wrong);
  CHECK_THROWS_AS(expand({.file = "wrong.pov", .text = wrong}), SceneError);
  CHECK_FALSE(scene_grammar().misfit(wrong).empty());
}

}  // namespace
}  // namespace sdl
