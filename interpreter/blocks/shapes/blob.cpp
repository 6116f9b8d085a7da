#include "geometry/shapes/blob.h"

#include <fmt/format.h>

#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/shapes/curves.h"
#include "interpreter/blocks/transform.h"

namespace sdl {
namespace {

using Component = Blob::Component;

struct BlobParts {
  std::vector<Component> components;
  double threshold = 1;
};

template <Keyword part>
void read_part(Reader& in, const Texture*& texture) {
  texture = read_texture_part(in, part, texture);
}

const Items<const Texture*> component_texture_items{
    {Keyword::texture,
     [](Reader& in, const Texture*& texture) {
       const Location at = in.last_location();
       texture = layer_over(in, at, read_texture(in), texture);
     }},
    {Keyword::pigment, read_part<Keyword::pigment>},
    {Keyword::normal, read_part<Keyword::normal>},
    {Keyword::finish, read_part<Keyword::finish>},
};

void add_component(Reader& in, Location at, const Component& component, BlobParts& blob) {
  if (!component.unit_from_blob.is_invertible()) {
    in.warn(at, "this component of the blob has no size, and is left out");
  } else if (component.strength != 0) {
    blob.components.push_back(component);
  }
}

/// A `sphere` or a `cylinder`.
template <Keyword form>
void read_component(Reader& in, BlobParts& blob) {
  Block block(in, form);
  const Vec3 start = read_place(in);
  const Vec3 end = form == Keyword::cylinder ? read_place(in) : start;
  const double radius = std::abs(read_size(in));
  in.skip_comma();
  in.accept(Keyword::strength);
  Component component = Component::around(start, end, radius, read_size(in));
  const auto move = [&](const Transform& step) {
    component.unit_from_blob = component.unit_from_blob * step.inverse();
    if (component.texture != nullptr) component.texture = transformed(in.arena(), component.texture, step);
  };
  block.read_to_end(component_texture_items.into(component.texture), EachTransform{move});
  add_component(in, block.location(), component, blob);
}

const Items<BlobParts> blob_items{
    {Keyword::threshold, [](Reader& in, BlobParts& blob) { blob.threshold = read_size(in); }},
    {Keyword::sphere, read_component<Keyword::sphere>},
    {Keyword::cylinder, read_component<Keyword::cylinder>},
    {Keyword::component,
     [](Reader& in, BlobParts& blob) {
       const Location at = in.last_location();
       const double strength = read_size(in);
       const double radius = std::abs(read_size(in));
       const Vec3 centre = read_place(in);
       add_component(in, at, Component::around(centre, centre, radius, strength), blob);
     }},
};

}  // namespace

Object read_blob(Reader& in) {
  Block block(in, Keyword::blob);
  BlobParts parts;
  Object object = read_modifiers(block, blob_items.into(parts));
  if (parts.components.empty()) {
    in.warn(block.location(), "this blob has no components");
    return nothing();
  }
  if (parts.threshold <= 0) {
    double strongest = 0;
    for (const Component& part : parts.components) strongest = std::max(strongest, std::abs(part.strength));
    parts.threshold = 1e-6 * strongest;
    in.warn(block.location(),
            fmt::format("a blob's threshold must be positive; {:g} is used", parts.threshold));
  }
  return with_shape(in, block, std::move(object), Blob::of(in.arena(), parts.components, parts.threshold));
}

}  // namespace sdl
