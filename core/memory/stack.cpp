#include "core/memory/stack.h"

#include <pthread.h>

#include <cstring>
#include <future>
#include <string>

#include "core/error.h"

namespace sdl {

void run_on_new_stack(std::size_t bytes, const std::function<void()>& work) {
  using Task = std::packaged_task<void()>;
  Task task(std::cref(work));
  const auto run_task = [](void* started) -> void* {
    (*static_cast<Task*>(started))();
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run_task, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw InputError(std::string("cannot start a thread: ") + std::strerror(error));
  pthread_join(thread, nullptr);
  task.get_future().get();
}

void nest(const std::function<void()>& work) {
  constexpr int levels_on_a_stack = 400;
  thread_local int levels = 0;
  if (levels == levels_on_a_stack) return run_on_new_stack(std::size_t{8} << 20, work);
  struct Level {
    Level() { ++levels; }
    ~Level() { --levels; }
  } const level;
  work();
}

}  // namespace sdl
