#pragma once

#include <optional>

#include "core/math/box.h"
#include "interpreter/reader.h"

// Everything that the evaluator asks of the block readers.
namespace sdl {

/// Reads one object, camera or other top-level statement into the scene, or fails.
void read_statement(Reader& in);

/// Reads a block that can be declared, if one starts here. A lone identifier is not one.
std::optional<Entity> read_entity(Reader& in);

/// Reads the braces after `#default`.
void read_defaults(Reader& in);

inline int default_noise_generator(double version) { return version < 3.5 ? 1 : 2; }

/// Settles what depends on the last `#version`, and builds the scene's tree.
void finish_scene(Reader& in);

struct TracedPoint {
  Vec3 point{0};
  Vec3 normal{0};  ///< Zero for a miss.
};

/// The argument of `max_extent`: an object's far corner, or the size of an image or a density file.
Vec3 read_max_extent(Reader& in);

/// Answers questions about an object while the scene is read. Constructing one reads an object identifier.
class ObjectProbe {
 public:
  explicit ObjectProbe(Reader& in);

  Box3 extent() const;
  bool contains(const Vec3& point) const;
  TracedPoint trace(const Vec3& origin, const Vec3& direction) const;

 private:
  std::shared_ptr<Arena> storage_;
  std::shared_ptr<const struct Object> object_;
};

}  // namespace sdl
