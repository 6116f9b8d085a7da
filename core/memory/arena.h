#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#include "core/memory/link.h"

namespace sdl {

/// Owns a scene's plain data. Nothing in it moves or is freed before the arena is, so shapes and materials
/// refer to each other by bare pointers and spans, and can be traced while the scene is still being read.
class Arena {
 public:
  Arena();
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  template <class T>
  T* make(const T& value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T), alignof(T))) T(value);
  }

  /// Like `make`, but values with equal bytes are stored once.
  template <class T>
  const T* intern(T value) {
    static_assert(std::is_trivially_copyable_v<T>);
    clear_padding(value);
    return static_cast<const T*>(intern_bytes(&value, sizeof(T), alignof(T)));
  }

  /// Like `copy`, but lists with equal bytes are stored once.
  template <class T>
  std::span<const T> intern_list(std::vector<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (values.empty()) return {};
    for (T& value : values) clear_padding(value);
    return {static_cast<const T*>(intern_bytes(values.data(), std::span(values).size_bytes(), alignof(T))),
            values.size()};
  }

  template <class T>
  std::span<T> copy(std::span<const T> values) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* const target = static_cast<T*>(allocate(values.size_bytes(), alignof(T)));
    std::uninitialized_copy(values.begin(), values.end(), target);
    return {target, values.size()};
  }

  /// Takes over a list; a large one is not copied.
  template <class T>
  std::span<T> adopt(std::vector<T> values) {
    if (std::span(values).size_bytes() < large_size) return copy(std::span<const T>(values));
    return *keep(std::make_shared<std::vector<T>>(std::move(values)));
  }

  /// Keeps something that has a destructor alive for as long as the arena.
  template <class T>
  T* keep(std::shared_ptr<T> owned) {
    T* const kept = owned.get();
    kept_.emplace_back(std::move(owned));
    keeps_only_arenas_ = false;
    return kept;
  }

  /// Keeps another arena, which must not depend on this one, so that data here may point into it.
  void depend_on(const std::shared_ptr<Arena>& other);

  /// What must stay for the data of an arena that is now complete: itself, the one that it depends on if it
  /// has nothing of its own, or none.
  static std::shared_ptr<Arena> completed(std::shared_ptr<Arena> arena);

  /// Unlike its address, this is never given to another.
  std::uint64_t identity() const { return identity_; }

 private:
  static constexpr std::size_t large_size = std::size_t{64} << 10;

  struct Interned {
    const void* bytes = nullptr;
    std::uint32_t size = 0;
    std::uint32_t hash = 0;
  };

  /// Where the compiler cannot do this, some equal values are stored twice, and no harm is done.
  template <class T>
  static void clear_padding([[maybe_unused]] T& value) {
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&value);
#endif
  }

  void* allocate(std::size_t size, std::size_t alignment);
  const void* intern_bytes(const void* bytes, std::size_t size, std::size_t alignment);
  void grow_table();

  /// The start of each piece of memory.
  struct Block {
    Block* earlier;
  };

  std::uint64_t identity_;
  std::uint64_t last_dependent_ = 0;
  Block* blocks_ = nullptr;
  void* free_ = nullptr;
  std::size_t free_size_ = 0;
  std::size_t total_size_ = 0;
  std::vector<Link<void>> kept_;
  bool keeps_only_arenas_ = true;
  std::vector<Interned> table_;  ///< Open addressing, so that interning allocates nothing per value.
  std::size_t interned_count_ = 0;
};

}  // namespace sdl
