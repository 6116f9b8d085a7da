#include <cstdlib>
#include <new>

#include "app/job.h"
#include "app/options/command_line.h"
#include "render/cpu/driver.h"

namespace sdl {
namespace {

int run(const std::vector<std::string>& arguments) {
  Options options;
  Console console(options);
  try {
    if (!read_command_line(arguments, options)) return EXIT_SUCCESS;
    console.open_logs();
    with_threads(options.threads, [&] { run_job(options, console); });
    return EXIT_SUCCESS;
  } catch (const SceneError& error) {
    console.report(error.diagnostic);
  } catch (const std::bad_alloc&) {
    console.report({.message = "out of memory"});
  } catch (const std::exception& error) {
    console.report({.message = error.what()});
  }
  return EXIT_FAILURE;
}

}  // namespace
}  // namespace sdl

int main(int argc, char** argv) { return sdl::run({argv, argv + argc}); }
