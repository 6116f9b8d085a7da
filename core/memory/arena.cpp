#include "core/memory/arena.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <string_view>
#include <utility>

#include "core/memory/pages.h"

namespace sdl {

Arena::Arena() {
  static std::atomic<std::uint64_t> made = 0;
  identity_ = made.fetch_add(1, std::memory_order_relaxed) + 1;
}

Arena::~Arena() {
  while (blocks_ != nullptr) operator delete(std::exchange(blocks_, blocks_->earlier));
}

void Arena::depend_on(const std::shared_ptr<Arena>& other) {
  if (other && std::exchange(other->last_dependent_, identity_) != identity_) kept_.emplace_back(other);
}

std::shared_ptr<Arena> Arena::completed(std::shared_ptr<Arena> arena) {
  if (arena->blocks_ == nullptr && arena->keeps_only_arenas_ && arena->kept_.size() <= 1) {
    if (arena->kept_.empty()) return nullptr;
    return std::const_pointer_cast<Arena>(std::static_pointer_cast<const Arena>(arena->kept_[0]));
  }
  arena->table_ = std::vector<Interned>();
  arena->interned_count_ = 0;
  return arena;
}

void* Arena::allocate(std::size_t size, std::size_t alignment) {
#ifdef SDLRENDER_SANITIZER
  // In a shared block, a read past the end of a list would go unnoticed.
  const std::align_val_t aligned{alignment};
  return keep(std::shared_ptr<void>(operator new(size, aligned),
                                    [=](void* block) { operator delete(block, aligned); }));
#endif
  constexpr std::size_t largest_block = std::size_t{1} << 20;
  if (std::align(alignment, size, free_, free_size_) == nullptr) {
    // A scene may hold a million small arenas, one for each declaration, so these grow in small steps.
    const std::size_t step = std::min(total_size_ / 4, largest_block);
    const std::size_t room = std::max(step, size + (alignment > alignof(Block) ? alignment : 0));
    blocks_ = new (operator new(sizeof(Block) + room)) Block{blocks_};
    free_ = blocks_ + 1;
    free_size_ = room;
    total_size_ += room;
    prepare_pages(free_, free_size_);
    std::align(alignment, size, free_, free_size_);
  }
  void* const result = free_;
  free_ = static_cast<std::byte*>(free_) + size;
  free_size_ -= size;
  return result;
}

const void* Arena::intern_bytes(const void* bytes, std::size_t size, std::size_t alignment) {
  if (2 * interned_count_ >= table_.size()) grow_table();
  const auto hash =
      static_cast<std::uint32_t>(std::hash<std::string_view>()({static_cast<const char*>(bytes), size}));
  const std::size_t mask = table_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    Interned& entry = table_[slot];
    if (entry.bytes == nullptr) {
      entry = {std::memcpy(allocate(size, alignment), bytes, size), static_cast<std::uint32_t>(size), hash};
      ++interned_count_;
      return entry.bytes;
    }
    if (entry.hash == hash && entry.size == size &&
        reinterpret_cast<std::uintptr_t>(entry.bytes) % alignment == 0 &&
        std::memcmp(entry.bytes, bytes, size) == 0) {
      return entry.bytes;
    }
  }
}

void Arena::grow_table() {
  const std::size_t size = std::max<std::size_t>(8, 4 * table_.size());
  std::vector<Interned> larger;
  reserve_to_fill(larger, size);
  larger.resize(size);
  const std::size_t mask = larger.size() - 1;
  for (const Interned& entry : table_) {
    if (entry.bytes == nullptr) continue;
    std::size_t slot = entry.hash & mask;
    while (larger[slot].bytes != nullptr) slot = (slot + 1) & mask;
    larger[slot] = entry;
  }
  table_ = std::move(larger);
}

}  // namespace sdl
