#include "core/memory/huge_pages.h"

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace sdl {
namespace {

constexpr std::size_t small_page = std::size_t{4} << 10;
constexpr std::size_t huge_page = std::size_t{2} << 20;

/// On the whole pages within the memory.
[[maybe_unused]] void advise(void* memory, std::size_t size, std::size_t page, int advice) {
  if (std::align(page, page, memory, size) != nullptr) madvise(memory, size / page * page, advice);
}

/// Linux aligns a mapping to huge pages if it is a whole number of them.
std::size_t in_huge_pages(std::size_t size) { return (size + huge_page - 1) / huge_page * huge_page; }

bool gets_own_mapping(std::size_t size) { return size > huge_page / 2; }

}  // namespace

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  advise(memory, size, huge_page, MADV_HUGEPAGE);
#endif
}

void prepare_pages(void* memory, std::size_t size) {
  prefer_huge_pages(memory, size);
#ifdef MADV_POPULATE_WRITE
  if (size > 32 * small_page) advise(memory, size, small_page, MADV_POPULATE_WRITE);
#endif
}

void* map_zeroed(std::size_t size) {
  void* const memory = gets_own_mapping(size) ? mmap(nullptr, in_huge_pages(size), PROT_READ | PROT_WRITE,
                                                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                              : std::calloc(size, 1);
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
  if (gets_own_mapping(size)) prefer_huge_pages(memory, in_huge_pages(size));
  return memory;
}

void unmap(void* memory, std::size_t size) {
  if (!gets_own_mapping(size)) return std::free(memory);
  munmap(memory, in_huge_pages(size));
}

}  // namespace sdl
