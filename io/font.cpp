#include "io/font.h"

#include "io/files.h"
#include "io/module.h"

namespace sdl {

std::unique_ptr<Font> Font::open(const std::string& path) {
  return module_table<FontsModule>().open(path, read_file(path));
}

std::optional<InstalledFont> installed_font_like(const std::string& name) {
  return module_table<FontsModule>().installed_font_like(name);
}

}  // namespace sdl
