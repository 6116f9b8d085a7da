#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

namespace sdl {

/// For untouched memory that is about to be filled. It spares a fault for each page.
void prepare_pages(void* memory, std::size_t size);

template <class T>
void reserve_to_fill(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prepare_pages(values.data(), count * sizeof(T));
}

/// For a list of fixed size whose values start as zero bytes. It leaves the clearing to the system.
template <class T>
struct ZeroedAllocator {
  using value_type = T;

  T* allocate(std::size_t count) {
    void* const memory = std::calloc(count, sizeof(T));
    if (memory == nullptr) throw std::bad_alloc();
    prepare_pages(memory, count * sizeof(T));
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t) { std::free(memory); }
  void construct(T*) {}
  bool operator==(const ZeroedAllocator&) const = default;
};

}  // namespace sdl
