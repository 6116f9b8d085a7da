#include "core/memory/pages.h"

#include <sys/mman.h>

#include <memory>

namespace sdl {

void prepare_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
  // Huge pages repay themselves only in a list that would overrun the processor's table of addresses. In a
  // virtual machine, which hands idle ones back to its host, they can take longer to get than small ones.
  const bool is_vast = size >= std::size_t{64} << 20;
  const std::size_t page = is_vast ? std::size_t{2} << 20 : std::size_t{4} << 10;
  if (size >= 16 * page && std::align(page, page, memory, size) != nullptr)
    madvise(memory, size / page * page, is_vast ? MADV_HUGEPAGE : MADV_POPULATE_WRITE);
#endif
}

}  // namespace sdl
