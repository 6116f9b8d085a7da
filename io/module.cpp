#include "io/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/error.h"

namespace sdl {

const void* open_module(std::string_view name) {
  const std::string symbol = fmt::format("sdlrender_{}", name);
  // Found through the program's run-time search path. Open MPI's own plug-ins need the symbols to be global.
  // Others' would take the place of the copies that a host, such as Python with Pillow, loads later.
  void* const module =
      dlopen((symbol + ".so").c_str(), RTLD_NOW | (name == "mpi" ? RTLD_GLOBAL : RTLD_LOCAL));
  const void* const table = module != nullptr ? dlsym(module, symbol.c_str()) : nullptr;
  if (table == nullptr) throw InputError(fmt::format("cannot load the {} module: {}", name, dlerror()));
  return table;
}

}  // namespace sdl
