#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sdl::gpu {

/// Some data and all that it points to, ready to be copied to other addresses. It refers to the originals.
class Image {
 public:
  using Bytes = std::span<const std::byte>;

  /// The first piece is the root. Pieces may overlap.
  void add(Bytes piece, std::size_t alignment) { pieces_.push_back({piece, alignment}); }
  /// A word of `holder`, which lies in a piece, points to `target`. Unless that `is_kept` in one, it becomes
  /// null.
  void link(Bytes holder, const void* target, bool is_kept);
  /// After the last piece and link.
  void arrange();

  /// Large pieces without pointers, such as meshes and pictures, which go as they are.
  const std::vector<Bytes>& bulk() const { return bulk_; }
  /// Of all the rest, which goes in one block, in the order of its addresses.
  std::size_t block_size() const { return block_size_; }

  struct Moved {
    std::vector<std::byte> block;
    std::uintptr_t root;
  };
  Moved moved_to(std::uintptr_t block, std::span<const std::uintptr_t> bulk) const;

 private:
  struct Piece {
    Bytes bytes;
    std::size_t alignment;
    bool is_bulk = false;
    std::size_t place = 0;  ///< Its offset in the block, or its index in the bulk.
  };
  struct Link {
    const std::byte* word;
    const void* target;
  };

  std::size_t piece_at(const void* address) const;

  const void* root_ = nullptr;
  std::vector<Piece> pieces_;
  std::vector<Link> links_;
  std::vector<Bytes> bulk_;
  std::size_t block_size_ = 0;
};

}  // namespace sdl::gpu
