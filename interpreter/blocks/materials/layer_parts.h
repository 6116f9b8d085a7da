#pragma once

#include "interpreter/blocks/materials/maps.h"

// The bodies of `pigment`, `normal` and `finish`. Each changes the value that it starts from.
namespace sdl {

/// A `color_map`, `pigment_map` or `density_map`.
struct ColorMap {
  BlendMap<Pigment> entries;
  ColorBlending blending;
};

/// Also the body of a `density`.
class PigmentBody {
 public:
  /// `name` is `pigment` or `density`. `placed` is applied first if the pigment becomes patterned.
  explicit PigmentBody(const Pigment& start, Keyword name = Keyword::pigment,
                       const Transform* placed = nullptr)
      : start_(start), name_(name), placed_(placed) {}

  bool read(Reader& in, Keyword keyword);
  static void list(std::vector<Keyword>& keywords);
  Pigment finish(Reader& in, Location at) const;
  PigmentPattern& draft(Reader& in);

 private:
  static const Items<PigmentBody>& items();
  void set_map(Reader& in, const ColorMap& map);
  void read_colors(Reader& in, int count);

  Pigment start_;
  Keyword name_;
  const Transform* placed_;
  std::unique_ptr<PigmentPattern> draft_;  ///< Null until something of a pattern is written.
  bool uv_mapping_ = false;
};

class NormalBody {
 public:
  NormalBody(Reader& in, const Normal* start);

  bool read(Reader& in, Keyword keyword);
  static void list(std::vector<Keyword>& keywords);
  /// Null if nothing was written.
  const Normal* finish(Reader& in, Location at) const;

 private:
  static const Items<NormalBody>& items();

  Normal draft_;
  bool is_written_;
  bool uv_mapping_ = false;
};

class FinishBody {
 public:
  explicit FinishBody(const Finish* start) : draft_(*start) {}

  bool read(Reader& in, Keyword keyword);
  static void list(std::vector<Keyword>& keywords);
  const Finish* finish(Reader& in, Location at);
  Finish& draft() { return draft_; }

 private:
  static const Items<FinishBody>& items();

  Finish draft_;
  bool diffuse_is_albedo_ = false;
  bool phong_is_albedo_ = false;
  bool specular_is_albedo_ = false;
};

/// The parts that `#default` has set.
const Layer& default_layer(Reader& in);

ColorMap read_color_map(Reader& in);
ColorMap read_pigment_map(Reader& in);
ColorMap read_density_map(Reader& in);
Pigment read_density(Reader& in);
BlendMap<const Normal*> read_normal_map(Reader& in);
SlopeMap read_slope_map(Reader& in);
BlendMap<const Texture*> read_texture_map(Reader& in);
/// A `texture` block and all that follow it at once, each laid over the one before and all over `below`.
const Texture* read_layers(Reader& in, const Texture* below = nullptr);

}  // namespace sdl
