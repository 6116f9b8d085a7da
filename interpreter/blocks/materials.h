#pragma once

#include <memory>
#include <optional>

#include "interpreter/reader.h"
#include "material/interior.h"

// The readers of materials that the rest of a scene uses. Each starts after its block's keyword.
namespace sdl {

struct ImageFile;

/// Any part may be missing.
struct Material {
  const Texture* texture = nullptr;
  const Texture* interior_texture = nullptr;
  const Interior* interior = nullptr;
};

const Texture* default_texture(Reader& in);

/// One `texture { … }`.
const Texture* read_texture(Reader& in);

/// `top` laid over `below`, which may be null. Fails at `at` if either is patterned.
const Texture* layer_over(Reader& in, Location at, const Texture* top, const Texture* below);

/// The same, but either may be null, and `top` replaces what it cannot lie over.
const Texture* laid_on(Reader& in, Location at, const Texture* top, const Texture* below);

/// A `pigment`, `normal` or `finish` block, as `part` says, written straight in an object: gives `base` with
/// its top layer changed. A null `base` stands for the default texture. `placed` moves a plain pigment that
/// gains a pattern.
const Texture* read_texture_part(Reader& in, Keyword part, const Texture* base,
                                 const Transform* placed = nullptr);

Pigment read_pigment(Reader& in);
/// What follows `color_map`, laid along x from 0 to 1.
Pigment read_color_ramp(Reader& in);
const Normal* read_normal(Reader& in);
Media read_media(Reader& in);
/// Changes `base`, which may be null.
const Interior* read_interior(Reader& in, const Interior* base);
/// Its textures lie over those of `base`. It changes the interior of `base`, unless it starts with a name.
Material read_material(Reader& in, Material base);

/// A curve's name, or an exponent.
Gamma read_gamma(Reader& in);

/// The braces after `pattern`, in a function.
const Pattern* read_pattern_block(Reader& in);

/// `[TYPE] "file"` or `function WIDTH, HEIGHT { … }`, with `gamma` and `premultiplied`. The samples are as
/// stored unless a `gamma` is written, when they are decoded to `samples_float`. A float function gives
/// 16-bit grey, and a pigment function 16-bit RGBA.
std::shared_ptr<const ImageFile> read_image_samples(Reader& in);

/// A texture, pigment, map or any other of these blocks that can be declared, if its keyword is next.
std::optional<Entity> read_material_entity(Reader& in);

}  // namespace sdl
