#include "interpreter/evaluator/file_cache.h"

#include <unistd.h>

#include <catch2/catch.hpp>

#include "interpreter/interpret.h"
#include "io/files.h"

namespace sdl {
namespace {

TEST_CASE("a cache keeps the files that are still read, and drops the rest") {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("sdl-cache-" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  const std::string text = "//" + std::string(100'000, 'x');
  SceneRequest request{.file = folder / "s.pov", .cache = make_file_cache()};
  const auto read_with = [&](const std::string& name) {
    if (!std::filesystem::exists(folder / name)) replace_file(folder / name, text);
    request.text = "#include \"" + name + "\"";
    drop_unused_files(request.cache);
    interpret(request);
  };

  const std::shared_ptr<FileCache> first = request.cache;
  for (int frame = 0; frame < 50; ++frame) read_with("same.inc");
  CHECK(request.cache == first);
  CHECK(first->sources.bytes() < 2 * text.size());

  for (int frame = 0; frame < 50; ++frame) read_with(std::to_string(frame) + ".inc");
  CHECK(request.cache->sources.bytes() < 15 * text.size());
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace sdl
