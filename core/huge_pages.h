#pragma once

#include <cstddef>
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

}  // namespace sdl
