#include "library/built_in.h"

#include <strings.h>

#include <algorithm>
#include <string>

namespace sdl {
namespace {

constexpr BuiltInInclude includes[] = {
#include "built_in_rows.inl"
};

// clang-format off
constexpr std::string_view only_in_povray[] = {
    "Mount1.png", "Mount2.png", "bumpmap_.png", "chars.inc", "crystal.ttf", "cyrvetic.ttf", "debug.inc",
    "fract003.png", "glass.inc", "glass_old.inc", "golds.inc", "ior.inc", "logo.inc", "makegrass.inc",
    "meshmaker.inc", "metals.inc", "mtmand.pot", "mtmandj.png", "plasma2.png", "plasma3.png", "povlogo.ttf",
    "povmap.png", "rad_def.inc", "screen.inc", "shapes.inc", "shapes2.inc", "shapes3.inc", "shapes_old.inc",
    "shapesq.inc", "skies.inc", "spiral.df3", "stage1.inc", "stars.inc", "stdcam.inc", "stdinc.inc",
    "stoneold.inc", "stones.inc", "stones1.inc", "stones2.inc", "sunpos.inc", "test.png", "textures.inc",
    "timrom.ttf", "woodmaps.inc", "woods.inc"};
// clang-format on

bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && strncasecmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace

const BuiltInInclude* find_built_in_include(std::string_view name) {
  for (const BuiltInInclude& include : includes) {
    if (same_name(include.name, name)) return &include;
  }
  return nullptr;
}

const BuiltInInclude* built_in_include_with(std::string_view name) {
  if (name.size() <= 2) return nullptr;  // Whoever forgot to declare `e` or `o` meant their own.
  const std::string declaration = "\n#declare " + std::string(name) + " ";
  const std::string macro = "\n#macro " + std::string(name) + "(";
  for (const BuiltInInclude& include : includes) {
    if (include.text.find(declaration) != std::string_view::npos ||
        include.text.find(macro) != std::string_view::npos)
      return &include;
  }
  return nullptr;
}

bool comes_with_povray(std::string_view name) {
  return std::any_of(std::begin(only_in_povray), std::end(only_in_povray),
                     [&](std::string_view known) { return same_name(known, name); });
}

}  // namespace sdl
