#include "scene/placement.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "core/memory/stack.h"
#include "geometry/shapes/assembly.h"
#include "geometry/solids/coincidence.h"
#include "scene/inheritance.h"

namespace sdl {
namespace {

using Kind = Combination::Kind;

/// A placed child of a CSG, with boxes around its inside and its outside.
struct CsgChild {
  Solid* solid;
  Box3 inside;
  Box3 outside;
};

/// The CSG that is collecting children. Without one, a shape stands alone.
struct Collector {
  Kind kind;
  std::vector<CsgChild> parts;
};

struct PlacingContext {
  Transform world_from_parent;
  Inheritance look;
  const Motion* motion = nullptr;
  Collector* collector = nullptr;
  int light_group = -1;
  int csg_depth = 0;
  std::uint32_t trail = 0;
  SiteNumber site = 0;
  bool may_share = true;
  /// Within a declared object. Anything else is placed only once.
  bool may_recur = false;
  bool inverted = false;
  bool ever_inverted = false;
  bool visible = true;  ///< Clipping and bounding objects only answer questions.
};

float longest_finite_side(const Box3& box) {
  double longest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::isfinite(box.size()[axis])) longest = std::max(longest, box.size()[axis]);
  }
  return longest > 0 ? static_cast<float>(std::min(longest, 1e30)) : 1;
}

/// Solids that only touch must keep a box in common, for the sheet between them.
Box3 with_round_off(const Box3& box) {
  constexpr double share = 1e-13;
  return box.empty() ? box : Box3{box.min - share * abs(box.min), box.max + share * abs(box.max)};
}

class Placer {
 public:
  Placer(Arena& arena, Interval shutter, Placed& placed)
      : arena_(arena), shutter_(shutter), placed_(placed) {}

  void place(const Object& object, const PlacingContext& context) {
    if (object.is_deep()) return nest([&] { place_here(object, context); });
    place_here(object, context);
  }

  /// Gives the one solid that holds the whole object.
  const Solid* place_alone(const Object& object, bool may_share) {
    Collector everything{Kind::Union, {}};
    place(object,
          {.look = Inheritance(arena_, nullptr, placed_), .collector = &everything, .may_share = may_share});
    return everything.parts.size() == 1 ? everything.parts[0].solid : join(everything).solid;
  }

 private:
  void place_here(const Object& object, PlacingContext context) {
    const std::size_t first = placed_.solids.size();
    const bool was_target = context.look.photons().spacing > 0;
    if (context.visible) context.look.descend(object, context.world_from_parent);
    if (object.use != 0 && placed_.on_use) context.trail = placed_.on_use(object.use, context.trail);
    if (object.site != 0) context.site = object.site;
    if (object.extras) add_motion(object, context);
    if (!object.parent_from_object.is_identity()) {
      context.world_from_parent = context.world_from_parent * object.parent_from_object;
      if (!context.world_from_parent.is_invertible()) {
        throw InputError(
            "together, this object's transformations make a part too small or too large to work with");
      }
    }
    context.inverted = context.inverted != object.inverted;
    context.ever_inverted |= object.inverted;

    if (object.extras) {
      place_bounded(object, context);
    } else {
      place_body(object, context);
    }
    if (!was_target && context.look.photons().spacing > 0) add_photon_target(first, context.look.photons());
  }

  /// Places what `fill` adds to the context as one CSG; an enclosing CSG of the same kind absorbs it.
  template <class Fill>
  void combine(Kind kind, const PlacingContext& context, Fill&& fill, const Object* source = nullptr) {
    const bool dissolves = context.collector != nullptr
                               ? context.collector->kind == kind && kind != Kind::Bounded
                               : kind == Kind::Union;
    if (dissolves) return fill(context);

    const std::size_t first = placed_.solids.size();
    Collector collector{kind, {}};
    PlacingContext inner = context;
    inner.collector = &collector;
    if (++inner.csg_depth > limits::block_depth) {
      throw InputError(
          fmt::format("different kinds of CSG are nested more than {} deep", limits::block_depth));
    }
    fill(inner);
    if (context.csg_depth == 0) mark_shapes_apart(std::exchange(shapes_in_csg_, {}));
    CsgChild whole = join(collector);
    // Half-spaces that are turned together have a finite box only in their own space.
    if (kind == Kind::Intersection && !whole.inside.finite() && source != nullptr && !source->moves) {
      const Box3 own = source->parent_from_object.inverse().box(
          solid_extent(*source, context.inverted != source->inverted));
      whole.inside = overlap(whole.inside, in_world(own, context));
    }
    if (kind == Kind::Intersection) {
      for (const CsgChild& part : collector.parts) {
        if (part.solid->endless && !whole.inside.empty())
          whole.inside = part_inside(*part.solid, whole.inside);
      }
      narrow(first, whole.inside);
      for (const CsgChild& part : collector.parts) crop(arena_, *part.solid, whole.inside);
    }
    hand_over(whole, first, context);
  }

  CsgChild join(Collector& collector) {
    const bool intersects = collector.kind == Kind::Intersection;
    CsgChild whole{arena_.make(Solid{})};
    Box3& common = intersects ? whole.inside : whole.outside;
    Box3& spread = intersects ? whole.outside : whole.inside;
    common = Box3::everything();
    constexpr std::size_t worth_a_tree = 4;
    std::vector<const Solid*> listed;
    std::vector<const Solid*> boxed;
    std::vector<Box3> boxes;
    for (const CsgChild& part : collector.parts) {
      part.solid->parent = whole.solid;
      const Box3& settles = intersects ? part.outside : part.inside;
      common = overlap(common, intersects ? part.inside : part.outside);
      spread.add(settles);
      const bool fits_tree = settles.finite() && max_component(settles.size()) < 1e15;
      if (fits_tree && collector.parts.size() >= worth_a_tree && collector.kind != Kind::Bounded) {
        boxed.push_back(part.solid);
        boxes.push_back(settles);
      } else {
        listed.push_back(part.solid);
      }
    }
    if (collector.kind == Kind::Bounded) {
      whole.inside = collector.parts.front().inside;
      whole.outside = collector.parts.front().outside;
    }
    const BuiltBvh built = build_bvh(arena_, boxes.size(), [&](std::size_t i) { return boxes[i]; });
    whole.solid->combination =
        arena_.make(Combination{collector.kind, whole.inside, arena_.adopt(std::move(listed)),
                                arena_.adopt(in_tree_order(boxed, built.order)), built.tree});
    return whole;
  }

  void add_motion(const Object& object, PlacingContext& context) {
    const std::vector<Object::Moved>& movements = object.extras->movements;
    for (auto moved = movements.rbegin(); moved != movements.rend(); ++moved) {
      const Transform world_from_local = context.world_from_parent * object.since(&moved->earlier);
      context.motion =
          arena_.make(Motion{moved->movement, world_from_local, world_from_local.inverse(), context.motion});
    }
  }

  Box3 in_world(const Box3& own, const PlacingContext& context) const {
    return swept(context.world_from_parent.box(own), context);
  }

  Box3 swept(const Box3& at_rest, const PlacingContext& context) const {
    return context.motion != nullptr ? context.motion->sweep(at_rest, shutter_) : at_rest;
  }

  void narrow(std::size_t first_solid, const Box3& box) {
    for (BoxedSolid& item : std::span(placed_.solids).subspan(first_solid)) item.box = overlap(item.box, box);
  }

  void place_hidden(const Object::List& objects, PlacingContext context) {
    context.visible = context.inverted = context.ever_inverted = false;
    for (const Object& object : objects) place(object, context);
  }

  /// The tree bounds a finite shape better than any hand can. Elsewhere a bound decides what is seen.
  void place_bounded(const Object& object, const PlacingContext& context) {
    const Object::List& bounds = object.extras->bounds;
    const bool needless = object.kind == Object::Kind::Shape && sdl::bounds(object.shape).finite();
    if (bounds.empty() || needless || !context.visible) return place_clipped(object, context);

    const std::size_t first = placed_.solids.size();
    combine(Kind::Bounded, context, [&](const PlacingContext& inner) {
      combine(Kind::Union, inner, [&](const PlacingContext& body) { place_clipped(object, body); });
      place_hidden(bounds, inner);
      for (const CsgChild& bound : std::span(inner.collector->parts).subspan(1)) narrow(first, bound.inside);
    });
  }

  void place_clipped(const Object& object, const PlacingContext& context) {
    if (object.extras->clips.empty()) return place_body(object, context);
    combine(
        Kind::Intersection, context,
        [&](const PlacingContext& inner) {
          place_body(object, inner);
          place_hidden(object.extras->clips, inner);
        },
        &object);
  }

  void place_body(const Object& object, const PlacingContext& context) {
    switch (object.kind) {
      case Object::Kind::Shape: return place_shape(object.shape, context);
      case Object::Kind::Light: return place_light(object, context);
      case Object::Kind::LightGroup: return place_light_group(object, context);
      default: return place_children(object, context);
    }
  }

  /// By De Morgan's laws. An inverted union loses its inner surfaces for good.
  static Kind combination_kind(const Object& object, const PlacingContext& context) {
    if ((object.kind == Object::Kind::Intersection) != context.inverted) return Kind::Intersection;
    return object.kind == Object::Kind::Merge || context.ever_inverted ? Kind::Merge : Kind::Union;
  }

  void place_children(const Object& object, PlacingContext context) {
    const std::size_t first = placed_.solids.size();
    Cutaway* cutaway = nullptr;
    if (object.flags.cutaway_textures && !context.look.has_texture()) {
      context.look.cut_away(cutaway = arena_.make(Cutaway{}));
      context.may_share = false;
    }
    context.may_recur = context.may_recur || object.children.use_count() > 1;
    const Sharing::Plan* const plan = plan_sharing(object, context);
    if (plan != nullptr && plan->others.empty()) return place_shape(plan->assembly, context);
    combine(
        combination_kind(object, context), context,
        [&](const PlacingContext& inner) {
          if (!object.children) return;
          if (plan == nullptr) {
            for (const Object& child : *object.children) place(child, inner);
            return;
          }
          place_shape(plan->assembly, inner);
          for (const std::size_t index : plan->others) place((*object.children)[index], inner);
        },
        &object);
    if (cutaway == nullptr) return;
    std::vector<const Solid*> textured;
    for (const BoxedSolid& item : std::span(placed_.solids).subspan(first)) {
      if (item.solid->appearance->cutaway == nullptr && !item.solid->inverted) textured.push_back(item.solid);
    }
    cutaway->solids = arena_.adopt(std::move(textured));
  }

  const Sharing::Plan* plan_sharing(const Object& object, const PlacingContext& context) {
    if (!context.may_share || !context.may_recur || !context.visible || context.ever_inverted ||
        placed_.on_shape || !object.children || context.look.needs_uv()) {
      return nullptr;
    }
    return placed_.sharing.plan_for(object, [this](const Object& parts) { return assemble(parts); });
  }

  const Assembly* assemble(const Object& parts) {
    Placed own;
    const Solid* const whole = Placer(arena_, {0, 0}, own).place_alone(parts, false);
    Box3 around;
    bool needs_uv = false;
    std::set<const Texture*> textures;
    for (const auto& [solid, box] : own.solids) {
      around.add(box);
      needs_uv = needs_uv || solid->appearance->needs_uv;
      textures.insert(solid->appearance->outside.texture);
      for (const Texture* texture : own_textures(solid->shape)) textures.insert(texture);
    }
    textures.erase(nullptr);
    if (!(around.finite() && max_component(around.size()) < 1e15)) return nullptr;
    Assembly made = Assembly::of(arena_, whole, std::move(own.solids), {textures.begin(), textures.end()});
    made.needs_uv = needs_uv;
    return arena_.make(made);
  }

  void place_shape(const Shape& shape, const PlacingContext& context) {
    Solid& solid =
        *arena_.make(Solid{.shape = shape, .motion = context.motion, .inverted = context.inverted});
    if (context.visible) Inheritance(context.look).dress(solid);

    const Transform& world_from_object = context.world_from_parent;
    if (!world_from_object.is_identity()) {
      const bool needs_own_space = context.visible && solid.appearance->needs_uv;
      if (const Shape moved = needs_own_space ? Shape() : transformed(arena_, shape, world_from_object)) {
        solid.shape = moved;
      } else {
        solid.object_from_world = arena_.make(world_from_object.inverse());
      }
    }
    const auto placed_box = [&](const Box3& own) {
      return solid.object_from_world != nullptr ? in_world(own, context) : swept(own, context);
    };
    const Box3 surface = placed_box(bounds(solid.shape));
    solid.size = longest_finite_side(surface);
    if (const auto* const assembly = shape.as<Assembly>()) solid.size *= assembly->finest_share;
    if (context.csg_depth > 0) shapes_in_csg_.push_back(&solid);
    solid.convex = is_convex(solid.shape);
    solid.endless = !surface.finite();
    const std::size_t first = placed_.solids.size();
    solid.object = placed_.object;
    solid.site = context.site;
    solid.rank = static_cast<std::uint16_t>(first);
    // Each move to more room takes time. Only in a vast list would spare room matter to the memory limit.
    if (first > 1000 && first < 1'000'000 && first == placed_.solids.capacity())
      placed_.solids.reserve(4 * first);
    if (context.visible) placed_.solids.push_back({&solid, surface});
    if (context.visible && placed_.on_shape) placed_.on_shape(solid, shape, world_from_object, context.trail);
    if (context.collector == nullptr && !solid.inverted && surface.finite()) return;
    const auto side = [&](bool outer) {
      return with_round_off(placed_box(solid_bounds(solid.shape, outer)));
    };
    hand_over({&solid, side(solid.inverted), side(!solid.inverted)}, first, context);
  }

  /// `first_solid` is the index of the part's first shape.
  void hand_over(const CsgChild& part, std::size_t first_solid, const PlacingContext& context) {
    if (context.collector != nullptr) {
      context.collector->parts.push_back(part);
    } else if (first_solid < placed_.solids.size()) {
      placed_.bodies.push_back(
          {part.solid, placed_.solids[first_solid].solid->appearance->volume, part.inside});
    }
  }

  void place_light(const Object& object, const PlacingContext& context) {
    if (!context.visible) return;
    Light light = object.light->transformed(context.world_from_parent);
    if (object.extras && !object.extras->projected_through.empty()) {
      Object window = object.extras->projected_through.front();
      window.parent_from_object = context.world_from_parent * window.parent_from_object;
      window.probe = nullptr;
      light.projected_through = &arena_.keep(probe_of(window))->surfaces;
    }
    (context.light_group < 0 ? placed_.lights : placed_.light_groups[context.light_group].lights)
        .push_back(light);
    if (object.children) place_children(object, context);
  }

  void place_light_group(const Object& object, PlacingContext context) {
    LightGroup* const group = arena_.make(LightGroup{
        .outer = context.light_group < 0 ? nullptr : placed_.light_groups[context.light_group].group});
    placed_.light_groups.push_back({group, {}, context.light_group, object.flags.global_lights});
    context.light_group = static_cast<int>(placed_.light_groups.size()) - 1;
    context.look.join(group);
    place_children(object, context);
  }

  void add_photon_target(std::size_t first_solid, const PhotonFlags& flags) {
    Box3 box;
    for (const BoxedSolid& item : std::span(placed_.solids).subspan(first_solid)) box.add(item.box);
    if (!box.empty()) placed_.photon_targets.push_back({box, flags});
  }

  Arena& arena_;
  Interval shutter_;
  Placed& placed_;
  std::vector<Solid*> shapes_in_csg_;  ///< Of the outermost one that is being placed.
};

}  // namespace

void place(Arena& arena, const Object& object, const Texture* default_texture, Interval shutter,
           Placed& into) {
  Placer(arena, shutter, into).place(object, {{}, Inheritance(arena, default_texture, into)});
}

const std::shared_ptr<const Probe>& probe_of(const Object& object) {
  if (!object.probe) {
    const auto probe = std::make_shared<Probe>();
    Placed placed;
    probe->whole = Placer(probe->arena, {0, 0}, placed).place_alone(object, true);
    probe->surfaces = Aggregate::build(probe->arena, std::move(placed.solids));
    object.probe = probe;
  }
  return object.probe;
}

}  // namespace sdl
