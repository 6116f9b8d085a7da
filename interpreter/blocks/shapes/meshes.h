#pragma once

#include "geometry/shapes/mesh.h"
#include "interpreter/blocks/shapes/readers.h"

// For the readers of shapes that are made of flat pieces.
namespace sdl {

/// Whether a vertex is finite in the single precision that meshes are stored in.
inline bool fits_mesh(const Vec3& position) { return is_finite(Vec3(Vec3f(position))); }

/// Like `with_shape`, but a mesh in which no face has any area gives a warning and no object.
Object with_mesh(Reader& in, const Block& block, Object object, const Mesh& mesh);

/// Commas may be missing or doubled anywhere in exported lists.
inline void skip_commas(Reader& in) {
  while (in.accept(TokenKind::Comma)) {
  }
}

}  // namespace sdl
