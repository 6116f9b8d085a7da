#include "render/path/lights/emitters.h"

#include "core/math/search.h"
#include "core/memory/arena.h"
#include "geometry/solids/motion.h"
#include "render/path/lights/emitter_pieces.h"

namespace sdl::path {
namespace {

SDL_KERNEL bool is_in_world_space(const Solid& solid) {
  return solid.object_from_world == nullptr && solid.motion == nullptr;
}

}  // namespace

SDL_KERNEL Vec3 Emitter::aim(const Vec3& from, double time, const Vec2& numbers) const {
  const auto aim_from = [&](const Vec3& point) {
    Vec3 direction(0);
    target.visit([&](const auto& form) { direction = form.aim(point, numbers); });
    return direction;
  };
  if (is_in_world_space(*solid)) return normalize(aim_from(from));
  const Transform object_from_world = object_from_world_at(*solid, time);
  return normalize(object_from_world.inverse().direction(aim_from(object_from_world.point(from))));
}

SDL_KERNEL double Emitter::density(const Ray& ray) const {
  const auto density_of = [&](const Ray& local) {
    double density = 0;
    target.visit([&](const auto& form) { density = form.density(local); });
    return density;
  };
  if (is_in_world_space(*solid)) return density_of(ray);
  // A linear map multiplies solid angles by its determinant, over the cube of what it does to the direction.
  const Transform object_from_world = object_from_world_at(*solid, ray.time);
  const Ray local = object_from_world.ray(ray);
  const double stretch = length(local.direction);
  return density_of({local.origin, local.direction / stretch}) * std::abs(object_from_world.determinant()) /
         (stretch * stretch * stretch);
}

SDL_KERNEL Hit Emitter::next_hit(const Ray& ray, double from, const Solid* origin) const {
  HitSink sink(ray, {from, infinity}, Query::Nearest, origin);
  if (solid->shape.as<Mesh>() == nullptr) {
    intersect(*solid, sink);
  } else {
    const Patch::Crossing crossing = target.as<Patch>()->cross_with(
        is_in_world_space(*solid) ? ray : object_from_world_at(*solid, ray.time).ray(ray));
    sink.begin(solid, solid->parent != nullptr, solid->opaque);
    sink.offer(crossing.t, piece, crossing.place);
  }
  return sink.hit();
}

SDL_KERNEL std::uint32_t Grid::cell_at(const Vec3& point) const {
  const Vec3 place = (crate.axes.to_local(point) - crate.extent.min) / glm::max(crate.extent.size(), 1e-300);
  // Unlike a clamp, these also take care of NaN.
  const auto cell = [&](int axis) {
    return static_cast<int>(std::fmin(std::fmax(place[axis] * counts[axis], 0), counts[axis] - 1));
  };
  return (cell(2) * counts.y + cell(1)) * counts.x + cell(0);
}

Crate Grid::cell(std::uint32_t index) const {
  const std::uint32_t row = index / counts.x;
  const glm::uvec3 place(index % counts.x, row % counts.y, row / counts.y);
  const Vec3 size = crate.extent.size() / Vec3(counts);
  const Vec3 low = crate.extent.min + Vec3(place) * size;
  return {crate.axes, {low, low + size}};
}

Emitters::Emitters(Arena& arena, const RenderSetup& setup) {
  std::vector<Source> sources;
  std::vector<LightTree::Item> items;
  std::vector<std::pair<Emitter, std::uint32_t*>> found;
  for (const BoxedSolid& item : setup.scene.emitters) {
    if (setup.stop) return;
    const EmitterPieces pieces = cut_into_pieces(arena, setup, item);
    if (pieces.lit.empty()) continue;
    sources.push_back({item.solid, pieces.grid, arena.adopt(std::vector(pieces.count, unsampled))});
    for (const EmitterPieces::Piece& piece : pieces.lit) {
      items.push_back({piece.box, piece.intensity, static_cast<std::uint32_t>(found.size())});
      found.emplace_back(piece.emitter, &sources.back().pieces[piece.emitter.piece]);
    }
  }
  tree_ = LightTree(arena, items);

  std::vector<Emitter> emitters;
  for (const LightTree::Item& item : items) {
    const auto& [emitter, index] = found[item.id];
    *index = emitters.size();
    emitters.push_back(emitter);
  }
  emitters_ = arena.adopt(std::move(emitters));
  std::sort(sources.begin(), sources.end(),
            [](const Source& a, const Source& b) { return a.solid < b.solid; });
  sources_ = arena.adopt(std::move(sources));
}

SDL_KERNEL std::optional<Emitters::Choice> Emitters::choose(const ReferencePoint& receiver,
                                                            double& number) const {
  const std::optional<LightTree::Choice> choice = tree_.choose(receiver, number);
  if (!choice) return std::nullopt;
  return Choice{&emitters_[choice->index], choice->chance};
}

void Emitters::choose(const Packet<Vec3>& points, const Packet<Vec3>& facings, int count,
                      Packet<double>& numbers, Choice* choices) const {
  LightTree::Choice found[packet_size];
  tree_.choose(points, facings, count, numbers, found);
  for (int lane = 0; lane < count; ++lane) {
    choices[lane] = {found[lane].chance > 0 ? &emitters_[found[lane].index] : nullptr, found[lane].chance};
    if (found[lane].chance > 0) __builtin_prefetch(choices[lane].emitter->target.as<Patch>());
  }
}

SDL_KERNEL const Emitter* Emitters::find(const Ray& ray, const Hit& hit) const {
  const Source* const source =
      sources_.data() + count_leading(sources_, [&](const Source& other) { return other.solid < hit.solid; });
  if (source == sources_.data() + sources_.size() || source->solid != hit.solid) return nullptr;
  std::uint32_t piece = hit.solid->shape.as<Mesh>() != nullptr ? hit.part : 0;
  if (source->grid != nullptr)
    piece = source->grid->cell_at(object_from_world_at(*hit.solid, ray.time).point(ray.at(hit.t)));
  const std::uint32_t index = source->pieces[piece];
  return index != unsampled ? &emitters_[index] : nullptr;
}

SDL_KERNEL double Emitters::density(const ReferencePoint& receiver, const Ray& ray,
                                    const Emitter& emitter) const {
  const double chance = tree_.chance_of(receiver, &emitter - emitters_.data());
  return chance > 0 ? chance * emitter.density(ray) : 0;
}

}  // namespace sdl::path
