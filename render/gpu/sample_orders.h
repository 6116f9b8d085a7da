#pragma once

#include <unordered_map>
#include <vector>

#include "render/classic/antialiasing.h"

namespace sdl::gpu {

/// One tile's samples. Asked for one that has not come yet, it notes the order, and guesses.
class SampleOrders final : public classic::SampleSource {
 public:
  void see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) override;
  void see(std::span<const Vec2> positions, Pixel* pixels) override;
  bool is_interrupted() const override { return !missing_.empty(); }

  /// Each must then be delivered, in order.
  std::vector<Vec2> take_missing();
  void deliver(const Pixel& pixel) { pixels_.push_back(pixel); }

 private:
  struct PositionHash {
    std::size_t operator()(const Vec2& position) const noexcept;
  };

  Pixel see(const Vec2& position);

  Vec2 top_left_{0};
  glm::ivec2 grid_size_{0};
  std::vector<Pixel> pixels_;  ///< The grid's come first.
  std::unordered_map<Vec2, std::size_t, PositionHash> indices_;
  std::vector<Vec2> missing_;
};

}  // namespace sdl::gpu
