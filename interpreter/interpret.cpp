#include "interpreter/interpret.h"

#include <fmt/format.h>
#include <pthread.h>

#include <cstring>
#include <future>

#include "core/error.h"
#include "core/limits.h"
#include "interpreter/blocks/statements.h"
#include "interpreter/evaluator/data_files.h"
#include "interpreter/evaluator/evaluator.h"
#include "interpreter/evaluator/expansion.h"
#include "interpreter/json/scene.h"
#include "interpreter/model_scene.h"
#include "interpreter/shallow.h"
#include "scene/scene.h"

namespace sdl {
namespace {

constexpr const char* out_of_memory = "out of memory while reading the scene";

[[noreturn]] void fail_without_place(std::string message) {
  throw SceneError(Diagnostic{.message = std::move(message)});
}

TapeFeed open_scene(const SceneRequest& request, FileCache& files) {
  std::error_code ignored;
  if (!request.text && request.sandbox && std::filesystem::is_symlink(request.file, ignored) &&
      !Folders(request).allows_reading(request.file)) {
    throw InputError(
        fmt::format("cannot read '{}': it is a link that leaves the sandbox", request.file.string()));
  }
  if (is_model_scene(request)) return files.open_text("", request.file.string());
  if (!request.text && request.on_file) request.on_file(request.file);
  if (!request.text) request.announce(request.file, FileUse::Parsed);
  if (is_json_scene(request.file)) return files.open_text("", request.file.string());  // It is entered later.
  if (request.text) return files.open_text(*request.text, request.file.string());
  return files.open(request.file);
}

/// What is entered last runs first: the declarations, then the header, then the scene.
void enter_preamble(Evaluator& ev) {
  if (!ev.request.header.empty()) ev.include(ev.request.header.string(), {});
  std::string declarations;
  for (const auto& [name, value] : ev.request.declares) {
    declarations += fmt::format("#declare {} = {};\n", name, value);
  }
  if (!declarations.empty()) ev.enter_file(ev.files.open_text(std::move(declarations), "<options>"), {});
}

void run(Evaluator& ev) {
  constexpr std::size_t room_for_a_message = std::size_t{4} << 20;
  std::vector<char> spare_memory;
  spare_memory.reserve(room_for_a_message);
  try {
    // A failed export leaves such a file. In an editor, every scene begins as one.
    if (ev.stream.current().kind == TokenKind::End && ev.request.header.empty() && !ev.request.dry_run) {
      ev.warn(ev.stream.location(), "the scene is empty");
    }
    if (ev.request.on_start) ev.request.on_start(ev);
    enter_preamble(ev);
    const ObservedPassage passage(ev, ExpansionObserver::Passage::Scene);
    while (ev.peek().kind != TokenKind::End) {
      if (!ev.accept(TokenKind::Semicolon)) read_statement(ev.reader);
      ev.count_step();
    }
    finish_data_files(ev);
    if (!ev.request.dry_run) finish_scene(ev.reader);
  } catch (const InputError& error) {
    ev.fail(ev.stream.last_location(), error.what());
  } catch (const std::bad_alloc&) {
    spare_memory.shrink_to_fit();
    ev.fail(ev.stream.last_location(), out_of_memory);
  }
}

}  // namespace

std::shared_ptr<const Scene> interpret_shallow(const SceneRequest& request) {
  try {
    const std::shared_ptr<FileCache> files = request.cache ? request.cache : make_file_cache();
    const auto scene = std::make_shared<Scene>();
    Evaluator evaluator(request, *files, open_scene(request, *files), *scene);
    if (is_json_scene(request.file)) {
      run_json_scene(evaluator, run);
    } else {
      if (is_model_scene(request)) enter_model_scene(evaluator);
      run(evaluator);
    }
    return scene;
  } catch (const InputError& error) {
    fail_without_place(error.what());
  } catch (const std::bad_alloc&) {
    fail_without_place(out_of_memory);
  }
}

// The readers recurse as deeply as the scene nests, so they get a thread whose stack has a known size.
std::shared_ptr<const Scene> interpret(const SceneRequest& request) {
  using Task = std::packaged_task<std::shared_ptr<const Scene>()>;
  Task task([&] { return interpret_shallow(request); });
  const auto run_task = [](void* started) -> void* {
    (*static_cast<Task*>(started))();
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, limits::evaluation_stack);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run_task, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) fail_without_place(fmt::format("cannot start to read the scene: {}", std::strerror(error)));
  pthread_join(thread, nullptr);
  return task.get_future().get();
}

}  // namespace sdl
