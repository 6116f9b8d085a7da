#pragma once

#include <cstddef>
#include <vector>

namespace sdl {

/// Asks the system to back untouched memory with huge pages, where it is large enough to hold any.
void prefer_huge_pages(void* memory, std::size_t size);

/// The same for memory that is about to be filled. It gets all its pages at once, and not by a fault for
/// each.
void prepare_pages(void* memory, std::size_t size);

/// These serve `ZeroedAllocator`.
void* map_zeroed(std::size_t size);
void unmap(void* memory, std::size_t size);

/// For a list that will be filled whole and then read at random: huge pages spare both most page faults and
/// most misses in address translation.
template <class T>
void reserve_huge(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prepare_pages(values.data(), count * sizeof(T));
}

/// For a list of fixed size whose values start as zero bytes. It leaves the clearing to the system, which
/// does it on the thread that first touches each page.
template <class T>
struct ZeroedAllocator {
  using value_type = T;

  T* allocate(std::size_t count) { return static_cast<T*>(map_zeroed(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { unmap(memory, count * sizeof(T)); }
  void construct(T*) {}
  bool operator==(const ZeroedAllocator&) const = default;
};

}  // namespace sdl
