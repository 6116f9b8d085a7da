#include "core/memory/link.h"

#include <new>
#include <vector>

namespace sdl {

void release_in_turn(std::shared_ptr<const void> owned) {
  // Shallow nesting needs no list, and so no memory, which may just have run out.
  constexpr int deepest = 64;
  thread_local int depth = 0;
  thread_local std::vector<std::shared_ptr<const void>>* waiting = nullptr;
  if (depth == deepest) {
    try {
      return waiting->push_back(std::move(owned));
    } catch (const std::bad_alloc&) {
      return;
    }
  }
  std::vector<std::shared_ptr<const void>> postponed;
  if (depth++ == 0) waiting = &postponed;
  owned.reset();
  while (!postponed.empty()) {
    owned = std::move(postponed.back());
    postponed.pop_back();
    owned.reset();
  }
  if (--depth == 0) waiting = nullptr;
}

}  // namespace sdl
