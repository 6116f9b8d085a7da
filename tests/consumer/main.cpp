#include <sdlrender/sdlrender.h>

#include <cstdio>

// Shows red.exr, which the installed program has written, so that a module must be found too.
int main() {
  sdlrender::LoadOptions options;
  options.width = 16;
  options.height = 12;
  options.declares["Glow"] = "1";
  const auto scene = sdlrender::Scene::from_text(
      R"(plane { z, 1 pigment { image_map { exr "red.exr" } } finish { emission Glow } })", options);
  for (const sdlrender::Diagnostic& diagnostic : scene.diagnostics())
    std::fputs(diagnostic.text.c_str(), stderr);
  const std::optional<sdlrender::Picture> picture = scene.render();
  const bool is_red = picture && picture->srgb[0] == 255 && picture->srgb[1] == 0;
  std::puts(is_red ? "The library rendered a red picture." : "The picture is wrong.");
  return is_red ? 0 : 1;
}
