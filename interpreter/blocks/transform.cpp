#include "interpreter/blocks/transform.h"

#include "interpreter/blocks/scene_builder.h"

namespace sdl {
namespace {

void read_scale(Reader& in, Transform& transform) {
  const Location at = in.last_location();
  Vec3 factors = in.read_vector();
  for (int axis = 0; axis < 3; ++axis) {
    if (factors[axis] != 0) continue;
    in.warn(at, "a scale factor of 0 is taken as 1");
    factors[axis] = 1;
  }
  transform = Transform::scaling(factors) * transform;
}

void read_matrix(Reader& in, Transform& transform) {
  const Location at = in.last_location();
  Transform matrix;
  in.expect(TokenKind::Less);
  for (Vec3* row : {&matrix.x, &matrix.y, &matrix.z, &matrix.offset}) {
    for (int column = 0; column < 3; ++column) {
      (*row)[column] = in.read_float();
      in.skip_comma();
    }
  }
  in.expect(TokenKind::Greater);
  if (in.builder().object_is_spoilt.value_or(false)) return;
  for (int axis = 0; Vec3* const row : {&matrix.x, &matrix.y, &matrix.z}) {
    if (Vec3(matrix.x[axis], matrix.y[axis], matrix.z[axis]) == Vec3(0)) {
      in.warn(at, "a column of zeros in a matrix is a scale factor of 0, which is taken as 1");
      (*row)[axis] = 1;
    }
    ++axis;
  }
  if (!matrix.is_invertible()) in.fail(at, "this matrix cannot be inverted");
  transform = matrix * transform;
}

}  // namespace

const Items<Transform>& transform_items() {
  static const Items<Transform> items{
      {Keyword::translate, [](Reader& in, Transform& t) { t.offset += in.read_vector(); }},
      {Keyword::rotate, [](Reader& in, Transform& t) { t = Transform::rotation(in.read_vector()) * t; }},
      {Keyword::scale, read_scale},
      {Keyword::matrix, read_matrix},
      {Keyword::transform, [](Reader& in, Transform& t) { t = read_transform(in) * t; }},
  };
  return items;
}

Transform read_transform(Reader& in) {
  if (const auto declared = in.accept_declared<Transform>()) return *declared;
  Block block(in, Keyword::transform);
  Transform transform;
  bool inverted = false;
  for (;;) {
    if (const auto declared = in.accept_declared<Transform>()) {
      transform = *declared * transform;
    } else if (in.accept(Keyword::inverse)) {
      inverted = true;
    } else if (!block.read_item(transform_items().into(transform))) {
      break;
    }
  }
  block.close(transform_items().into(transform));
  return inverted ? transform.inverse() : transform;
}

}  // namespace sdl
