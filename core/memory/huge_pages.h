#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

namespace sdl {

/// Asks the system to back untouched memory with huge pages, where it is large enough to hold any.
void prefer_huge_pages(void* memory, std::size_t size);

/// For a list that will be filled whole and then read at random: huge pages spare both most page faults and
/// most misses in address translation.
template <class T>
void reserve_huge(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prefer_huge_pages(values.data(), count * sizeof(T));
}

/// For a list of fixed size whose values start as zero bytes. It leaves the clearing to the system, which
/// does it on the thread that first touches each page.
template <class T>
struct ZeroedAllocator {
  using value_type = T;

  T* allocate(std::size_t count) {
    void* const memory = std::calloc(count, sizeof(T));
    if (memory == nullptr) throw std::bad_alloc();
    prefer_huge_pages(memory, count * sizeof(T));
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t) { std::free(memory); }
  void construct(T*) {}
  bool operator==(const ZeroedAllocator&) const = default;
};

}  // namespace sdl
