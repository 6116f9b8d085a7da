#pragma once

#include <string_view>

namespace sdl {

/// Code that needs a library which is slow to load lives in a module, which only the runs that use it open.
/// Module NAME is built by `sdl_add_module` and exports one table of functions, called `sdlrender_NAME`.
/// Throws `InputError`.
const void* open_module(std::string_view name);

template <class Table>
const Table& module_table() {
  static const auto* const table = static_cast<const Table*>(open_module(Table::module_name));
  return *table;
}

}  // namespace sdl
