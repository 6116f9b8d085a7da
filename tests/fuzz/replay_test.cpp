#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <cctype>

#include "io/files.h"
#include "tests/fuzz/scratch.h"
#include "tests/fuzz/targets.h"

namespace sdl::fuzz {
namespace {

namespace fs = std::filesystem;

const fs::path source_folder = SDL_SOURCE_FOLDER;

/// From the first byte of each token to the one after it. A vector's terms count as tokens.
std::vector<std::pair<std::size_t, std::size_t>> tokens_of(std::string_view text) {
  const auto is_in_word = [&](std::size_t i) {
    return i < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_' || text[i] == '.');
  };
  std::vector<std::pair<std::size_t, std::size_t>> tokens;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t first = i++;
    if (text.substr(first).starts_with("//")) {
      i = text.find('\n', i);
    } else if (std::isspace(static_cast<unsigned char>(text[first])) == 0) {
      while (is_in_word(first) && is_in_word(i)) ++i;
      tokens.emplace_back(first, i);
    }
  }
  return tokens;
}

TEST_CASE("What once crashed or hung a reader no longer does", "[findings]") {
  for (const fs::path& folder : fs::directory_iterator(source_folder / "tests/fuzz/findings")) {
    const auto target = std::find_if(targets().begin(), targets().end(),
                                     [&](const Target& each) { return folder.filename() == each.name; });
    REQUIRE(target != targets().end());
    for (const fs::path& finding : fs::directory_iterator(folder)) {
      fmt::print(stderr, "{}\n", finding.string());  // A sanitizer ends the run before Catch can say it.
      CHECK_NOTHROW(target->run(read_file(finding)));
    }
  }
}

/// An example that takes long to read is cut only at every `slow_stride`th token.
void cut_examples(std::size_t slow_stride) {
  int renders = 0;
  for (const fs::path& example : fs::directory_iterator(source_folder / "examples")) {
    const fs::path type = example.extension();
    if (type != ".sdl" && type != ".inc" && type != ".json") continue;
    const bool is_slow =
        example.stem() == "implicit" || example.stem() == "meshes" || example.stem() == "terrain";
    const std::string text = read_file(example);
    const auto tokens = tokens_of(text);
    for (std::size_t i = 0; i < tokens.size(); i += is_slow ? slow_stride : 1) {
      const std::size_t end = tokens[i].second;
      const std::optional<Diagnostic> error = try_scene(text.substr(0, end), "cut" + type.string());
      renders += error ? 0 : 1;
      if (!error) continue;
      INFO(example << " cut after byte " << end << ": " << error->message);
      REQUIRE(error->place.line > 0);
      REQUIRE(!Allowance::is_spent);
    }
  }
  CHECK(renders > 100);
}

TEST_CASE("An example that is cut off renders, or gives a located error", "[cuts]") { cut_examples(64); }
TEST_CASE("So does a slow one, at every token", "[.][all_cuts]") { cut_examples(1); }

TEST_CASE("A number that is not finite is reported at its line, wherever in a shape it stands",
          "[findings]") {
  for (const fs::path& sample : fs::directory_iterator(source_folder / "docs/shapes")) {
    if (sample.extension() != ".sdl") continue;
    const std::string text = read_file(sample);
    // Only what stands between an object's braces, and outside any function or directive.
    if (text.find("function") != std::string::npos || text.find('#', 1) != std::string::npos) continue;
    for (const auto& [first, end] : tokens_of(text)) {
      if (std::isdigit(static_cast<unsigned char>(text[first])) == 0) continue;
      const int line = 1 + static_cast<int>(std::count(text.data(), text.data() + first, '\n'));
      for (const char* const number : {"(1e308*9)", "(1e308*9*0)"}) {
        const std::string scene = text.substr(0, first) + number + text.substr(end);
        std::vector<int> lines;
        const auto note = [&](const Diagnostic& diagnostic) { lines.push_back(diagnostic.place.line); };
        if (const std::optional<Diagnostic> error = try_scene(scene, "sample.sdl", note)) note(*error);
        INFO(scene);
        CHECK(std::count(lines.begin(), lines.end(), line) > 0);
      }
    }
  }
}

}  // namespace
}  // namespace sdl::fuzz
