#include "scene/sharing.h"

#include "geometry/solids/solid.h"
#include "material/texture.h"

namespace sdl {
namespace {

/// Rays go faster through plain copies, so a scene gets about 30 MiB of those first.
constexpr std::size_t affordable_copies = 1 << 17;
constexpr std::size_t fewest_members = 4;
/// An object of more shapes leaves its large children to share their own parts.
constexpr std::size_t large_object = 1 << 15;
constexpr std::size_t large_child = 32;

/// Members of an assembly differ only in their textures. Those that glow stay out, to be sampled as lights.
bool can_be_member(const Object& object) {
  if (object.kind == Object::Kind::Light || object.kind == Object::Kind::LightGroup) return false;
  if (object.moves || object.is_deep() || object.interior.item != nullptr) return false;
  ObjectFlags flags = object.flags;
  if (object.texture.item != nullptr) flags.uv_mapping = false;
  if (flags != ObjectFlags{}) return false;
  if (const Object::Extras* extras = object.extras.get()) {
    if (extras->interior_texture.item != nullptr || extras->photons != PhotonFlags{}) return false;
  }
  if (const Texture* texture = object.texture.item) {
    const Finish* const finish = texture->layers.empty() ? nullptr : texture->layers.front().finish;
    if (texture->traits.emits || texture->traits.ior > 0 ||
        (finish != nullptr && (finish->ior >= 0 || finish->caustics >= 0 || finish->refraction >= 0)))
      return false;
  }
  if (object.children) return std::all_of(object.children->begin(), object.children->end(), can_be_member);
  const std::span<const Texture* const> own = own_textures(object.shape);
  return std::none_of(own.begin(), own.end(), [](const Texture* t) {
    return t != nullptr && (t->traits.emits || t->traits.ior > 0);
  });
}

Sharing::Plan make_plan(const Object& object, const Sharing::Assemble& assemble) {
  const bool can_split = object.kind == Object::Kind::Union;
  Sharing::Plan plan;
  Object shared{.kind = object.kind, .shape_count = 0};
  Object::List members;
  for (std::size_t index = 0; index < object.children->size(); ++index) {
    const Object& child = (*object.children)[index];
    const bool shares_its_own = object.shape_count > large_object && child.shape_count >= large_child;
    if (!shares_its_own && can_be_member(child) && (!can_split || solid_extent(child, false).finite())) {
      shared.account_for(members.emplace_back(child));
    } else if (can_split) {
      plan.others.push_back(index);
    } else {
      return {};
    }
  }
  shared.children = std::make_shared<Object::List>(std::move(members));
  if (shared.shape_count < fewest_members || !solid_extent(shared, false).finite()) return {};
  plan.assembly = assemble(shared);
  return plan;
}

}  // namespace

const Sharing::Plan* Sharing::plan_for(const Object& object, const Assemble& assemble) {
  if (object.shape_count < fewest_members || object.kind == Object::Kind::Light ||
      object.kind == Object::Kind::LightGroup) {
    return nullptr;
  }
  const auto [entry, is_new] = seen_.try_emplace(object.children.get(), Seen{object.children});
  if (is_new) return nullptr;
  if (copied_shapes_ < affordable_copies) {
    copied_shapes_ += object.children->size();
    return nullptr;
  }
  std::optional<Plan>& plan = entry->second.plan;
  if (!plan) plan = make_plan(object, assemble);
  return plan->assembly != nullptr ? &*plan : nullptr;
}

}  // namespace sdl
