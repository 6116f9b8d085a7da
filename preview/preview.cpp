#include "preview/preview.h"

#include <fmt/format.h>

#include <cstring>
#include <thread>

#include "core/error.h"
#include "io/files.h"
#include "io/module.h"
#include "preview/server/routes.h"
#include "preview/session.h"

namespace sdl::preview {

void run(const Request& request, const std::atomic<bool>& quit) {
  // A mistyped name is better told now than on the page.
  if (std::error_code ignored; !std::filesystem::is_regular_file(request.scene.file, ignored)) {
    read_file(request.scene.file);
  }
  Session session(request);
  const HttpModule& http = module_table<HttpModule>();
  const int port = http.bind(request.port);
  if (port < 0)
    throw InputError(fmt::format("cannot listen on port {}: {}", request.port, std::strerror(errno)));
  const Guard guard(port);
  http.start([&](const HttpRequest& asked) { return answer(asked, guard, session); });
  request.on_address(guard.address());

  std::thread([&] {
    while (!quit) {
      if (session.watcher.wait_for_change()) session.change(Effect::Read, [](State&) {});
    }
    const Session::Lock state = session.lock();  // No save is half done.
    for (const std::string& move :
         state->editor ? state->editor->edits.descriptions() : std::vector<std::string>()) {
      request.on_diagnostic({.severity = Diagnostic::Severity::Warning, .message = move + " is lost"});
    }
    std::quick_exit(EXIT_SUCCESS);
  }).detach();
  session.work();
}

}  // namespace sdl::preview
