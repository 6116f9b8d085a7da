#include <catch2/catch.hpp>
#include <cstdlib>
#include <sstream>

#include "interpreter/interpret.h"

namespace sdl {
namespace {

/// Hides an installed POV-Ray's includes while it lives.
struct WithoutPovray {
  static constexpr const char* variable = "SDLRENDER_POVRAY_INCLUDES";
  WithoutPovray() { setenv(variable, "", 1); }
  ~WithoutPovray() { unsetenv(variable); }
};

struct Printout {
  std::vector<std::string> lines;
  int files_read = 0;
};

Printout print_standard_values() {
  Printout printout;
  interpret(
      {.file = "interpreter/standard_values.pov",
       .on_debug =
           [&](std::string_view line) {
             if (line.starts_with("= ")) printout.lines.emplace_back(line.substr(2));
           },
       .on_file =
           [&](const std::filesystem::path& path) { printout.files_read += path.extension() == ".inc"; }});
  return printout;
}

void check_same(const std::string& line, const std::string& expected_line) {
  std::istringstream values(line), expected_values(expected_line);
  int count = 0;
  for (double value = 0, expected = 0; values >> value && expected_values >> expected; ++count) {
    CHECK(value == Approx(expected).epsilon(1e-6).margin(2e-6));
  }
  if (count != 5) CHECK(line == expected_line);
}

TEST_CASE("the built-in includes give the values of the installed ones, if those are there") {
  const Printout installed = print_standard_values();
  const WithoutPovray hidden;
  const Printout built_in = print_standard_values();
  REQUIRE(built_in.files_read == 0);
  REQUIRE(built_in.lines.size() == 996);
  if (installed.files_read == 0) {
    WARN("POV-Ray's includes are not installed, so nothing was compared");
    return;
  }
  REQUIRE(installed.lines.size() == built_in.lines.size());
  for (std::size_t i = 0; i < installed.lines.size(); ++i) {
    INFO("line " << i + 1);
    check_same(built_in.lines[i], installed.lines[i]);
  }
}

TEST_CASE("a standard include that is not built in is traced to its package") {
  const WithoutPovray hidden;
  CHECK_THROWS_WITH(interpret({.file = "a.pov", .text = "#include \"stones.inc\""}),
                    Catch::Contains("povray-includes"));
}

TEST_CASE("built-in macros work whatever names the scene has taken") {
  const WithoutPovray hidden;
  CHECK_NOTHROW(interpret({.file = "a.pov", .text = R"(
    #macro Count() 1 #end  #macro Items() 2 #end  #declare Held = function { x }  #declare I = "text";
    #include "arrays.inc"
    #include "strings.inc"
    #declare List = array[3] { 3, 1, 2 }
    Sort_Array(List) Resize_Array(List, 2)
    #if (List[1] != 2 | Count() != 1 | strcmp(I, "text") | !file_exists("math.inc")) #error "wrong" #end)"}));
}

}  // namespace
}  // namespace sdl
