#include "app/job.h"

#include <fmt/core.h>

#include "app/output.h"
#include "render/cpu/driver.h"
#include "scene/scene.h"

namespace sdl {

void run_job(const Options& options, Console& console) {
  const Frames frames(options.animation);
  const Output output(options, frames);
  output.check();
  SceneRequest request{.file = options.scene,
                       .header = options.header,
                       .library_folders = options.library_folders,
                       .output_folder = output.path().parent_path(),
                       .declares = options.declares,
                       .version = options.version,
                       .width = options.render.width,
                       .height = options.render.height,
                       .strict = options.strict,
                       .time_limit_seconds = options.time_limit_seconds,
                       .cache = make_file_cache(),
                       .on_warning = [&](const Diagnostic& warning) { console.report(warning); },
                       .on_debug = [&](std::string_view text) { console.say(Stream::Debug, text); },
                       .on_file = [](const std::filesystem::path&) {}};
  if (options.scene == "-") request.text = read_standard_input();
  const std::atomic<bool> stop = false;
  for (int frame = 0; frame < frames.count(); ++frame) {
    request.clock = frames.clock(frame);
    const std::shared_ptr<const Scene> scene = interpret(request);
    if (options.check_only) continue;
    const Renderer renderer(*scene, options.render, stop);
    Film film(options.render.width, options.render.height);
    int next = 0;
    const int count = renderer.tile_count();
    render_tiles(renderer, film,
                 {[&] { return next < count ? std::optional(next++) : std::nullopt; },
                  [&](int) { console.show_progress("", static_cast<double>(next) / count); }},
                 stop);
    console.hide_progress();
    output.write(frame, output.encode(film, scene->settings.gamma));
  }
}

}  // namespace sdl
