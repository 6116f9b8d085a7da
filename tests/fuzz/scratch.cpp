#include "tests/fuzz/scratch.h"

#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "io/files.h"
#include "io/font.h"

namespace sdl::fuzz {
namespace {

namespace fs = std::filesystem;

struct Scratch {
  const fs::path outer = fs::temp_directory_path() / fmt::format("sdlrender_fuzz_{}", getpid());
  const fs::path folder = outer / "scene";  // So that even `..` is ours.

  Scratch() {
    fs::create_directories(folder);
    for (const char* const source : {"examples", "docs/shapes", "tests/scenes"}) {
      for (const auto& entry : fs::recursive_directory_iterator(fs::path(SDL_SOURCE_FOLDER) / source)) {
        const fs::path type = entry.path().extension();
        if (type == ".inc" || type == ".obj" || type == ".mtl" || type == ".jpg" || type == ".sdl") {
          fs::copy_file(entry, folder / entry.path().filename(), fs::copy_options::skip_existing);
        }
      }
    }
    fs::copy_file(installed_font_like("DejaVu Sans").value().path, folder / "font.ttf");
    replace_file(outer / "fonts.conf",
                 fmt::format("<fontconfig><dir>{}</dir><cachedir>{}</cachedir></fontconfig>", folder.string(),
                             outer.string()));
    setenv("FONTCONFIG_FILE", (outer / "fonts.conf").c_str(), 1);
    setenv("SDLRENDER_PATH", "", 1);
    setenv("SDLRENDER_POVRAY_INCLUDES", "", 1);
    fs::current_path(folder);
  }

  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(outer, ignored);
  }
};

void set_processor_timer(double seconds, long seconds_to_repeat) {
  const auto microseconds = static_cast<long>(seconds * 1e6);
  const itimerval timer{{seconds_to_repeat, 0}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

const fs::path& scratch_folder() {
  static const Scratch scratch;
  return scratch.folder;
}

ScratchFile::ScratchFile(std::string_view extension, std::string_view bytes) {
  static std::size_t count = 0;
  name = fmt::format("input{}.{}", ++count, extension);
  std::ofstream(scratch_folder() / name, std::ios::binary) << bytes;
}

ScratchFile::~ScratchFile() { std::remove((scratch_folder() / name).c_str()); }

Allowance::Allowance() {
  constexpr long seconds_to_stop = 10;
  is_spent = false;
  std::signal(SIGPROF, [](int) {
    if (is_spent.exchange(true)) std::abort();
  });
  set_processor_timer(seconds, seconds_to_stop);
}

Allowance::~Allowance() { set_processor_timer(0, 0); }

}  // namespace sdl::fuzz
