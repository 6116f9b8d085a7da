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

}  // namespace

#define OIDN(name, ...) function_in<__VA_ARGS__>(library_, "oidn" #name)

Denoiser::Denoiser() {
  const char* const prefix = std::getenv("SDLRENDER_OIDN");
  const std::string folder = prefix != nullptr && *prefix != '\0' ? fmt::format("{}/lib/", prefix) : "";
  library_ = dlopen((folder + "libOpenImageDenoise.so.2").c_str(), RTLD_NOW);
  if (library_ != nullptr) return;
  throw InputError(
      fmt::format("--denoise needs Intel Open Image Denoise 2 ({}). To get it:\n"
                  "  micromamba create -y -p ~/oidn -c conda-forge openimagedenoise\n"
                  "  export SDLRENDER_OIDN=~/oidn",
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
  for (const auto& [name, image] : {std::pair("color", &film),
                                    {"albedo", &guides.albedo},
                                    {"normal", &guides.normal},
                                    {"output", &film}}) {
    share(filter.get(), name, &image->at(region.left, region.top).color, three_floats, region.width(),
          region.height(), 0, sizeof(Pixel), sizeof(Pixel) * film.width);
  }
  OIDN(SetFilterBool, void(void*, const char*, bool))(filter.get(), "hdr", true);
  OIDN(CommitFilter, void(void*))(filter.get());
  OIDN(ExecuteFilter, void(void*))(filter.get());
  check();
}

}  // namespace sdl
