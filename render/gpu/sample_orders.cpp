#include "render/gpu/sample_orders.h"

#include <bit>
#include <utility>

#include "core/math/random.h"

namespace sdl::gpu {

std::size_t SampleOrders::PositionHash::operator()(const Vec2& position) const noexcept {
  return scramble(scramble(std::bit_cast<std::uint64_t>(position.x)) ^
                  std::bit_cast<std::uint64_t>(position.y));
}

void SampleOrders::see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) {
  top_left_ = top_left;
  grid_size_ = {columns, rows};
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (pixels_.empty()) missing_.push_back(top_left + Vec2(x, y));
      pixels[y * stride + x] = pixels_.empty() ? Pixel{} : pixels_[y * columns + x];
    }
  }
}

void SampleOrders::see(std::span<const Vec2> positions, Pixel* pixels) {
  for (const Vec2& position : positions) *pixels++ = see(position);
}

Pixel SampleOrders::see(const Vec2& position) {
  const bool has_grid = grid_size_.x > 0;
  if (has_grid && pixels_.empty()) return {};
  const auto [entry, is_new] = indices_.try_emplace(position, pixels_.size() + missing_.size());
  if (is_new) missing_.push_back(position);
  if (entry->second < pixels_.size()) return pixels_[entry->second];
  if (!has_grid) return {};
  const glm::ivec2 nearest =
      glm::clamp(glm::ivec2(position - top_left_ + 0.5), glm::ivec2(0), grid_size_ - 1);
  return pixels_[nearest.y * grid_size_.x + nearest.x];
}

std::vector<Vec2> SampleOrders::take_missing() { return std::exchange(missing_, {}); }

}  // namespace sdl::gpu
