#pragma once

#include "core/math/transform.h"
#include "interpreter/blocks/block.h"

namespace sdl {

/// `translate`, `rotate`, `scale`, `matrix` and `transform`. Each is applied after what the target holds.
const Items<Transform>& transform_items();

/// What follows the word `transform`: a block, or an identifier.
Transform read_transform(Reader& in);

/// A table for `Block` that hands each transformation to `apply` as it is read.
template <class Apply>
struct EachTransform {
  Apply apply;

  bool read(Reader& in, Keyword keyword) const {
    Transform step;
    if (!transform_items().into(step).read(in, keyword)) return false;
    apply(step);
    return true;
  }

  void list(std::vector<Keyword>& keywords) const {
    Transform unused;
    transform_items().into(unused).list(keywords);
  }
};

template <class Apply>
EachTransform(Apply) -> EachTransform<Apply>;

}  // namespace sdl
