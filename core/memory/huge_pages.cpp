#include "core/memory/huge_pages.h"

#include <sys/mman.h>

#include <memory>

namespace sdl {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20;
  if (std::align(page, page, memory, size) != nullptr) madvise(memory, size / page * page, MADV_HUGEPAGE);
#endif
}

}  // namespace sdl
