// The library's C interface is called by name, so that a build needs neither its header nor the library.
#include "render/denoiser.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <cstdlib>
#include <memory>

#include "core/error.h"
#include "render/path/guides.h"
#include "scene/scene.h"
#include "scene/view.h"

namespace sdl {
namespace {

constexpr int cpu_device = 1;
constexpr int three_floats = 3;

template <class Signature>
Signature* function_in(void* library, const char* name) {
  void* const address = dlsym(library, name);
  if (address == nullptr) throw InputError(fmt::format("cannot use Open Image Denoise: {}", dlerror()));
  return reinterpret_cast<Signature*>(address);
}

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

#define OIDN(name, ...) function_in<__VA_ARGS__>(library_, "oidn" #name)

Denoiser::Denoiser() {
  const std::string name = "libOpenImageDenoise.so.2";
  const auto open_under = [&](const std::string& prefix) {
    return dlopen(fmt::format("{}/lib/{}", prefix, name).c_str(), RTLD_NOW);
  };
  if (const std::string chosen = variable("SDLRENDER_OIDN"); !chosen.empty()) {
    library_ = open_under(chosen);
  } else {
    const std::string data = variable("XDG_DATA_HOME");
    library_ = open_under((data.empty() ? variable("HOME") + "/.local/share" : data) + "/sdlrender/oidn");
    if (library_ == nullptr) library_ = dlopen(name.c_str(), RTLD_NOW);
  }
  if (library_ != nullptr) return;
  throw InputError(fmt::format(
      "denoising needs Intel Open Image Denoise 2 ({}). To get it, run scripts/get-denoiser, or:\n"
      "  micromamba create -y -p ~/.local/share/sdlrender/oidn -c conda-forge openimagedenoise",
      dlerror()));
}

void Denoiser::clean(const Scene& scene, const RenderSettings& settings, Film& film) const {
  using Handle = std::unique_ptr<void, void (*)(void*)>;
  using std::size_t;
  const PixelRect region = settings.rendered_region();
  path::Guides guides = path::render_guides(*scene.view, settings, region);

  const Handle device(OIDN(NewDevice, void*(int))(cpu_device), OIDN(ReleaseDevice, void(void*)));
  const auto check = [&] {
    const char* message = nullptr;
    if (OIDN(GetDeviceError, int(void*, const char**))(device.get(), &message) == 0) return;
    throw InputError(
        fmt::format("cannot denoise the picture: {}", message != nullptr ? message : "unknown error"));
  };
  check();
  const auto set_on_device = OIDN(SetDeviceInt, void(void*, const char*, int));
  set_on_device(device.get(), "numThreads", tbb::this_task_arena::max_concurrency());
  set_on_device(device.get(), "setAffinity", 0);
  OIDN(CommitDevice, void(void*))(device.get());
  check();

  const Handle filter(OIDN(NewFilter, void*(void*, const char*))(device.get(), "RT"),
                      OIDN(ReleaseFilter, void(void*)));
  check();
  const auto share = OIDN(SetSharedFilterImage,
                          void(void*, const char*, void*, int, size_t, size_t, size_t, size_t, size_t));
  const auto clean_colors = [&](Film& noisy) {
    for (const auto& [name, image] : {std::pair("color", &noisy),
                                      {"albedo", &guides.albedo},
                                      {"normal", &guides.normal},
                                      {"output", &noisy}}) {
      share(filter.get(), name, &image->at(region.left, region.top).color, three_floats, region.width(),
            region.height(), 0, sizeof(Pixel), sizeof(Pixel) * film.width);
    }
    OIDN(SetFilterBool, void(void*, const char*, bool))(filter.get(), "hdr", true);
    OIDN(CommitFilter, void(void*))(filter.get());
    OIDN(ExecuteFilter, void(void*))(filter.get());
    check();
  };
  clean_colors(film);
  if (!settings.alpha || !scene.view->has_catchers()) return;

  Film shadows = film;
  for (Pixel& pixel : shadows.pixels) pixel.color = Rgb(pixel.transparency);
  clean_colors(shadows);
  for (size_t i = 0; i < film.pixels.size(); ++i) {
    // What is wholly solid or wholly clear must stay so.
    float& transparency = film.pixels[i].transparency;
    if (transparency > 0 && transparency < 0.999F)
      transparency = static_cast<float>(saturate(grey(shadows.pixels[i].color)));
  }
}

}  // namespace sdl
