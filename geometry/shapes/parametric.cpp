#include "geometry/shapes/parametric.h"

#include <numeric>
#include <optional>

#include "geometry/shapes/parametric_cells.h"

namespace sdl {
namespace {

using GridPoint = glm::uvec2;
constexpr std::uint32_t grid_side = ParametricCell::whole;

Vec2 share_at(const GridPoint& point) { return Vec2(point) / double{grid_side}; }

/// Sorts points row by row.
std::uint64_t row_key(const GridPoint& point) { return std::uint64_t{point.y} << 32 | point.x; }
GridPoint point_of_key(std::uint64_t key) { return {static_cast<std::uint32_t>(key), key >> 32}; }

/// One of the four edges of the rectangle, read from some point onward or backward.
struct Rim {
  int along;  ///< The direction in which it runs.
  std::uint32_t across;
  bool backward = false;
  std::uint32_t shift = 0;

  GridPoint at(std::uint32_t step) const {
    const std::uint32_t shifted = step + shift > grid_side ? step + shift - grid_side : step + shift;
    GridPoint point(across);
    point[along] = backward ? grid_side - shifted : shifted;
    return point;
  }
};

/// Whether two rims are one curve, as at the seam of a tube, a Möbius band or a Klein bottle.
bool form_seam(const ParametricFormula& formula, const Rim& a, const Rim& b) {
  Box3 extent;
  double gap = 0;
  for (const double share : {0.1237, 0.4339, 0.8191}) {
    const auto step = static_cast<std::uint32_t>(share * grid_side);
    const Vec3 point = formula.point_at(share_at(a.at(step)));
    extent.add(point);
    gap += length(point - formula.point_at(share_at(b.at(step))));
  }
  return gap < 1e-4 * length(extent.size());
}

/// Gives both sides of each seam the same vertices.
void match_seams(const ParametricFormula& formula, std::vector<std::uint64_t>& keys) {
  const Rim rims[] = {{0, 0}, {0, grid_side}, {1, 0}, {1, grid_side}};
  for (const Rim& rim : rims) {
    std::vector<std::uint32_t> steps;
    for (const std::uint64_t key : keys) {
      const GridPoint point = point_of_key(key);
      if (point[1 - rim.along] == rim.across) steps.push_back(point[rim.along]);
    }
    for (const Rim& other : rims) {
      for (int variant = &other == &rim ? 1 : 0; variant < 4; ++variant) {
        const Rim twin{other.along, other.across, variant % 2 == 1, variant < 2 ? 0 : grid_side / 2};
        if (!form_seam(formula, rim, twin)) continue;
        for (const std::uint32_t step : steps) keys.push_back(row_key(twin.at(step)));
      }
    }
  }
}

/// Turns cells into triangles. A cell's outline takes in every vertex that lies on it, so no crack opens
/// between cells of different sizes.
class Stitcher {
 public:
  Stitcher(const ParametricFormula& formula, const Container& container,
           std::span<const ParametricCell> cells)
      : formula_(formula),
        cells_(cells),
        allowed_(surroundings(container)),
        stand_in_(container.box.centre()) {
    keys_.reserve(4 * cells.size());
    for (const ParametricCell& cell : cells) {
      for (unsigned i = 0; i < 4; ++i)
        keys_.push_back(row_key(cell.corner + cell.size() * GridPoint(i % 2, i / 2)));
    }
    sort_keys();
    const std::size_t corners = keys_.size();
    match_seams(formula, keys_);
    if (keys_.size() > corners) sort_keys();
    keys_.shrink_to_fit();

    std::vector<std::uint32_t> by_column(keys_.size());
    std::iota(by_column.begin(), by_column.end(), 0);
    std::stable_sort(by_column.begin(), by_column.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return place(a).x < place(b).x; });
    above_.resize(keys_.size());
    for (std::size_t i = 1; i < by_column.size(); ++i) above_[by_column[i - 1]] = by_column[i];
  }

  MeshSource stitch() {
    source_.uvs.follows_positions = true;
    source_.positions.values.resize(keys_.size(), stand_in_);
    source_.normals.values.resize(keys_.size(), Vec3f(0));
    source_.uvs.values.resize(keys_.size(), Vec2f(0));
    states_.resize(keys_.size());
    for (const ParametricCell& cell : cells_) add_cell(cell);
    return std::move(source_);
  }

 private:
  enum class State : std::uint8_t { Unknown, Usable, Lost };

  GridPoint place(std::uint32_t vertex) const { return point_of_key(keys_[vertex]); }

  void sort_keys() {
    std::stable_sort(keys_.begin(), keys_.end());
    keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
  }

  /// Anticlockwise, from the cell's first corner.
  void find_outline(const ParametricCell& cell) {
    const GridPoint far = cell.corner + cell.size();
    const auto first = static_cast<std::uint32_t>(
        std::lower_bound(keys_.begin(), keys_.end(), row_key(cell.corner)) - keys_.begin());
    outline_.clear();
    std::uint32_t vertex = first;
    for (; place(vertex).x < far.x; ++vertex) outline_.push_back(vertex);
    for (; place(vertex).y < far.y; vertex = above_[vertex]) outline_.push_back(vertex);
    for (; place(vertex).x > cell.corner.x; --vertex) outline_.push_back(vertex);
    outline_.push_back(vertex);
    const auto left_side = std::ssize(outline_);
    for (vertex = above_[first]; place(vertex).y < far.y; vertex = above_[vertex]) outline_.push_back(vertex);
    std::reverse(outline_.begin() + left_side, outline_.end());
  }

  void add_cell(const ParametricCell& cell) {
    find_outline(cell);
    const Vec2 size = share_at(cell.size());
    for (const std::uint32_t vertex : outline_) {
      if (states_[vertex] == State::Unknown) set_vertex(vertex, share_at(place(vertex)), size);
    }
    if (outline_.size() == 4) {
      add_face({outline_[0], outline_[1], outline_[2]}, cell);
      add_face({outline_[0], outline_[2], outline_[3]}, cell);
      return;
    }
    const auto middle = static_cast<std::uint32_t>(states_.size());
    source_.positions.values.push_back(stand_in_);
    source_.normals.values.emplace_back(0);
    source_.uvs.values.emplace_back(0);
    states_.emplace_back();
    set_vertex(middle, share_at(cell.corner) + 0.5 * size, size);
    // On the surface itself, the middle of a long and narrow cell would stand out from its straight sides.
    if (const std::optional<Vec3> mean = mean_of_corners(cell)) source_.positions.values[middle] = *mean;
    for (std::size_t i = 0; i < outline_.size(); ++i)
      add_face({middle, outline_[i], outline_[(i + 1) % outline_.size()]}, cell);
  }

  /// Of the cell whose outline was found last.
  std::optional<Vec3> mean_of_corners(const ParametricCell& cell) const {
    Vec3 sum(0);
    for (const std::uint32_t vertex : outline_) {
      if (states_[vertex] == State::Lost) return std::nullopt;
      if ((place(vertex) - cell.corner) % cell.size() == GridPoint(0))
        sum += source_.positions.values[vertex];
    }
    return sum / 4.0;
  }

  void set_vertex(std::uint32_t vertex, const Vec2& share, const Vec2& cell_size) {
    const Vec3 point = formula_.point_at(share);
    states_[vertex] = allowed_.contains(point) ? State::Usable : State::Lost;
    if (states_[vertex] == State::Lost) return;
    source_.positions.values[vertex] = point;
    source_.uvs.values[vertex] = formula_.parameters_at(share);

    // The normal is taken a little inside the rectangle, whose edges are often poles.
    const Vec2 step = clamp(1e-2 * cell_size, 1e-11, 1e-4);
    const Vec2 inside = clamp(share, step, 1.0 - 2.0 * step);
    const Vec3 base = inside == share ? point : formula_.point_at(inside);
    source_.normals.values[vertex] = unit_or(cross(formula_.point_at(inside + Vec2(step.x, 0)) - base,
                                                   formula_.point_at(inside + Vec2(0, step.y)) - base),
                                             Vec3(0));
  }

  void add_face(const IndexTriple& face, const ParametricCell& cell) {
    const auto is_usable = [&](std::uint32_t vertex) { return states_[vertex] == State::Usable; };
    if (!std::all_of(face.begin(), face.end(), is_usable)) return;
    source_.positions.indices.push_back(face);
    source_.normals.indices.push_back(cell.may_jump && is_wall(face) ? no_indices : face);
  }

  /// Whether a face bridges a jump, so that the normals at its corners are not its own.
  bool is_wall(const IndexTriple& face) const {
    const std::vector<Vec3>& points = source_.positions.values;
    const Vec3 flat =
        unit_or(cross(points[face[1]] - points[face[0]], points[face[2]] - points[face[0]]), Vec3(0));
    return std::all_of(face.begin(), face.end(), [&](std::uint32_t vertex) {
      return std::abs(dot(flat, Vec3(source_.normals.values[vertex]))) < 0.5;
    });
  }

  const ParametricFormula& formula_;
  std::span<const ParametricCell> cells_;
  Box3 allowed_;
  Vec3 stand_in_;                    ///< For a vertex that no face uses.
  std::vector<std::uint64_t> keys_;  ///< Of the vertices, in order, so that the next is the one to the right.
  std::vector<std::uint32_t> above_;  ///< The next vertex in each one's column.
  std::vector<State> states_;
  std::vector<std::uint32_t> outline_;
  MeshSource source_;
};

}  // namespace

Vec3 ParametricFormula::point_at(const Vec2& share) const {
  const Vec2 parameters = parameters_at(share);
  double point[3];
  evaluate(*function, std::array{parameters.x, parameters.y}, point);
  return {point[0], point[1], point[2]};
}

Parametric Parametric::from(Arena& arena, const ParametricFormula& formula, const Container& container,
                            std::span<const ParametricCell> cells) {
  // The margin keeps a surface that touches or lies in its container's wall.
  const Container loose{container.box.padded(1e-6 * max_component(container.box.size())), container.round};
  MeshSource source = Stitcher(formula, container, cells).stitch();
  return {Mesh::from(arena, std::move(source)), loose};
}

SDL_KERNEL void Parametric::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval span = container.span(ray);
  Interval rest{std::max(span.from, sink.range().from), std::min(span.to, sink.range().to)};
  while (!rest.empty()) {
    HitSink nearest(ray, rest);
    mesh.for_each_hit(ray, nearest);
    const Hit& hit = nearest.hit();
    if (hit.t == infinity || sink.offer(hit.t, hit.part, hit.local)) return;
    rest.from = hit.t;
  }
}

}  // namespace sdl
