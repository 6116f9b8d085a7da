#pragma once

#include "interpreter/blocks/block.h"
#include "material/patterns/density_file.h"
#include "material/patterns/images.h"

namespace sdl {

ImageMap read_image_map(Reader& in);
ImagePattern read_image_pattern(Reader& in);
/// A `bump_size` in the block changes `amount`.
BumpMap read_bump_map(Reader& in, float& amount);
/// The part of a `material_map` that comes before its textures.
MaterialMap read_material_image(Reader& in, Block& block);
DensityFile read_density_file(Reader& in);

}  // namespace sdl
