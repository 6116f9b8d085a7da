#include <fmt/format.h>

#include <cstdlib>
#include <new>

#include "app/format_files.h"
#include "app/job.h"
#include "app/options/command_line.h"
#include "app/resources.h"
#include "app/stop.h"
#include "app/watch.h"
#include "lsp/server.h"
#include "render/cpu/driver.h"

namespace sdl {
namespace {

struct Failure {
  Diagnostic diagnostic;
  int status = EXIT_FAILURE;
};

/// For the exception in flight.
Failure describe_failure(const Options& options) {
  try {
    throw;
  } catch (const SceneError& error) {
    return {error.diagnostic};
  } catch (const Stopped& stopped) {
    constexpr int povray_user_abort = 2;
    const int after_signal = options.as_povray ? povray_user_abort : 128 + stopped.signal;
    return {{.message = stopped.what()}, stopped.signal != 0 ? after_signal : EXIT_FAILURE};
  } catch (const std::bad_alloc&) {
    return {{.message = "out of memory"}};
  } catch (const std::exception& error) {
    return {{.message = error.what()}};
  }
}

void render_and_exit(const Options& options, Console& console, Team& team) {
  if (options.watch) watch(options, console);
  if (options.mpi || is_started_by_mpirun()) team.join();
  if (team.is_leader()) {
    console.open_logs();
  } else {
    console.silence();
  }
  for (const std::string& warning : options.warnings) {
    if (options.strict) throw InputError(warning);
    console.warn(warning);
  }
  if (!options.mpi && !options.as_povray && team.size() == 1 && is_under_mpirun())
    console.say(Stream::Render, "Rendering alone; with --mpi, all ranks share one render\n");
  Job job(options, console, team);
  job.run();
  console.check_logs();
  team.leave();
  if (options.as_povray) console.say_always("POV-Ray finished\n");  // LeoCAD waits for this line.
  // Freeing a large scene takes time, and the system does it for nothing.
  std::quick_exit(EXIT_SUCCESS);
}

int serve_editor(const Options& options) {
  return lsp::serve({.header = options.header,
                     .library_folders = options.library_folders,
                     .declares = options.declares,
                     .version = options.version,
                     .strict = options.strict,
                     .sandbox = options.sandbox,
                     .time_limit_seconds = options.time_limit_seconds});
}

int run(const std::vector<std::string>& arguments) {
  Options options;
  Console console(options);
  Team team;
  std::uint64_t mebibytes = 0;
  report_uncaught_shortages();
  try {
    if (read_command_line(arguments, options)) {
      mebibytes = limit_memory(options);
      if (options.format) return format_files(options, console);
      if (options.language_server) return serve_editor(options);
      with_threads(options.threads, [&] { render_and_exit(options, console, team); });
    }
    return EXIT_SUCCESS;
  } catch (const std::exception&) {
    Failure failure = describe_failure(options);
    if (failure.diagnostic.message.find("out of memory") != std::string::npos) {
      failure.diagnostic.notes.push_back({{}, fmt::format("--memory-limit is {} MiB", mebibytes)});
    }
    console.report(failure.diagnostic);
    console.drop_old_logs();
    if (team.size() > 1) team.abandon(to_text(failure.diagnostic), failure.status);
    return failure.status;
  }
}

}  // namespace
}  // namespace sdl

int main(int argc, char** argv) { return sdl::run({argv, argv + argc}); }
