#include "render/gpu/image.h"

#include <algorithm>
#include <cstring>

namespace sdl::gpu {
namespace {

constexpr std::size_t least_bulk = std::size_t{256} << 10;

std::uintptr_t number_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

}  // namespace

void Image::link(Bytes holder, const void* target, bool is_kept) {
  for (std::size_t offset = 0; offset < holder.size(); offset += sizeof target) {
    if (std::memcmp(&holder[offset], &target, sizeof target) == 0)
      return links_.push_back({&holder[offset], is_kept ? target : nullptr});
  }
}

void Image::arrange() {
  root_ = pieces_.front().bytes.data();
  std::sort(pieces_.begin(), pieces_.end(), [](const Piece& a, const Piece& b) {
    return number_of(a.bytes.data()) < number_of(b.bytes.data());
  });
  // A pointer into a list or a struct must go on pointing into its copy.
  std::vector<Piece> joined;
  for (const Piece& piece : pieces_) {
    const std::size_t offset =
        joined.empty() ? 0 : number_of(piece.bytes.data()) - number_of(joined.back().bytes.data());
    if (joined.empty() || offset >= joined.back().bytes.size()) {
      joined.push_back(piece);
    } else {
      Piece& last = joined.back();
      last = {{last.bytes.data(), std::max(last.bytes.size(), offset + piece.bytes.size())},
              std::max(last.alignment, piece.alignment)};
    }
  }
  pieces_ = std::move(joined);
  for (Piece& piece : pieces_) piece.is_bulk = piece.bytes.size() >= least_bulk;
  for (const Link& link : links_) pieces_[piece_at(link.word)].is_bulk = false;
  for (Piece& piece : pieces_) {
    if (piece.is_bulk) {
      piece.place = bulk_.size();
      bulk_.push_back(piece.bytes);
    } else {
      piece.place = block_size_ + (number_of(piece.bytes.data()) - block_size_) % piece.alignment;
      block_size_ = piece.place + piece.bytes.size();
    }
  }
}

Image::Moved Image::moved_to(std::uintptr_t block, std::span<const std::uintptr_t> bulk) const {
  const auto new_address = [&](const void* old) -> std::uintptr_t {
    if (old == nullptr) return 0;
    const Piece& piece = pieces_[piece_at(old)];
    return (piece.is_bulk ? bulk[piece.place] : block + piece.place) +
           (number_of(old) - number_of(piece.bytes.data()));
  };
  Moved moved{std::vector<std::byte>(block_size_), new_address(root_)};
  for (const Piece& piece : pieces_) {
    if (!piece.is_bulk) std::memcpy(&moved.block[piece.place], piece.bytes.data(), piece.bytes.size());
  }
  for (const Link& link : links_) {
    const std::uintptr_t target = new_address(link.target);
    std::memcpy(&moved.block[new_address(link.word) - block], &target, sizeof target);
  }
  return moved;
}

std::size_t Image::piece_at(const void* address) const {
  const auto after = std::partition_point(pieces_.begin(), pieces_.end(), [&](const Piece& piece) {
    return number_of(piece.bytes.data()) <= number_of(address);
  });
  return after - pieces_.begin() - 1;
}

}  // namespace sdl::gpu
