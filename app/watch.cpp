#include "app/watch.h"

#include <fmt/format.h>

#include "app/job.h"
#include "core/error.h"
#include "preview/preview.h"

namespace sdl {

void watch(const Options& options, Console& console) {
  if (options.scene == "-") throw InputError("--watch needs a file, not standard input");
  Renderer::check_device(options.render);
  console.open_logs();
  for (const std::string& warning : options.warnings) console.warn(warning);
  const Frames frames(options.animation);
  preview::Request request{.scene = request_for(options, Output(options, frames)),
                           .render = options.render,
                           .picture = options.output.picture,
                           .denoise = options.denoise,
                           .may_save = !options.sandbox,
                           .port = options.port};
  request.scene.clock = frames.clock(0);
  request.scene.on_debug = [&](std::string_view text) { console.say(Stream::Debug, text); };
  request.scene.on_use = [&](const std::filesystem::path& path, FileUse use) {
    if (is_reading(use)) console.keep_logs_from(path);
  };
  request.on_read = [&] {
    console.drop_old_logs();
    try {
      console.check_logs();
    } catch (const InputError& error) {
      console.warn(error.what());
    }
  };
  request.picture.file = ImageFile::Format::Png;
  request.on_diagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.on_address = [&](const std::string& address) {
    fmt::print("{}\n", address);
    std::fflush(stdout);
    console.say(Stream::Render, "Open that address in a browser. Ctrl-C stops watching.\n");
  };
  stop_on_signals();
  preview::run(request, stop_flag());
}

}  // namespace sdl
