#pragma once

#include <filesystem>

namespace sdl {

/// Where light that takes long to work out is kept from one render to the next. Either may be empty.
struct LightFile {
  std::filesystem::path load;
  std::filesystem::path save;
};

struct LightFiles {
  LightFile radiosity;
  LightFile photons;

  bool saves() const { return !radiosity.save.empty() || !photons.save.empty(); }
};

}  // namespace sdl
