#include "preview/editor/edits.h"

namespace sdl::preview {

void Edits::move(VertexId vertex, const Vec3& to, std::uint32_t gesture) {
  steps_.resize(done_);
  if (!steps_.empty() && steps_.back().vertex == vertex && steps_.back().gesture == gesture) {
    steps_.back().to = to;
    return;
  }
  const std::vector<VertexId> group = reading_.coincident(vertex);
  const bool is_savable = std::all_of(
      group.begin(), group.end(), [&](VertexId member) { return reading_.source(member).obstacle.empty(); });
  steps_.push_back({vertex, to, gesture, is_savable ? reading_.sharing_text(group) : group, is_savable});
  ++done_;
}

void Edits::clear() {
  steps_.clear();
  done_ = 0;
}

bool Edits::take_over(const Edits& earlier) {
  const Positions in_force = earlier.positions();
  bool kept_all = true;
  for (const Step& step : std::span(earlier.steps_).first(earlier.done_)) {
    const std::optional<std::uint32_t> shape = reading_.counterpart(earlier.reading_, step.vertex.shape);
    const VertexId vertex{shape.value_or(0), step.vertex.index};
    if (shape && vertex.index < reading_.vertex_count(*shape) &&
        reading_.position(vertex) == earlier.reading_.position(step.vertex) &&
        reading_.has_same_file(vertex, earlier.reading_, step.vertex)) {
      move(vertex, step.to, step.gesture);
    } else if (in_force.contains(step.vertex)) {
      kept_all = false;
    }
  }
  return kept_all;
}

Positions Edits::replay(bool only_savable) const {
  Positions moved;
  for (const Step& step : std::span(steps_).first(done_)) {
    if (only_savable && !step.is_savable) continue;
    for (const VertexId member : step.group) moved[member] = step.to;
  }
  std::erase_if(moved, [&](const auto& entry) { return entry.second == reading_.position(entry.first); });
  return moved;
}

Edits::Summary Edits::summary() const {
  std::map<VertexId, const Step*> latest;
  for (const Step& step : std::span(steps_).first(done_)) latest[step.group.front()] = &step;
  Summary summary{.can_undo = done_ > 0, .can_redo = done_ < steps_.size()};
  for (const auto& [vertex, step] : latest) {
    if (step->to != reading_.position(vertex)) ++(step->is_savable ? summary.savable : summary.unsavable);
  }
  return summary;
}

}  // namespace sdl::preview
