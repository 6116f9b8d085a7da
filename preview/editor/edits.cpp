#include "preview/editor/edits.h"

#include <fmt/format.h>

#include "core/error.h"
#include "preview/editor/saving.h"

namespace sdl::preview {
namespace {

std::string vertices_text(int count) { return count == 1 ? "1 vertex" : fmt::format("{} vertices", count); }

/// For a file that the scene has stopped reading, and may read again.
std::optional<Document> if_unchanged(const Document& document) {
  try {
    if (document.path.empty() || document.read_if_unchanged()) return document;
  } catch (const InputError&) {
  }
  return std::nullopt;
}

}  // namespace

std::string Edits::Step::description() const {
  return fmt::format("the unsaved move of {} to <{:.7g}, {:.7g}, {:.7g}>", place, to.x, to.y, to.z);
}

bool Edits::join(Step& step, const Spot& spot) const {
  std::vector<VertexId> found = reading_.vertices_at(spot);
  if (!found.empty()) {
    std::erase_if(found, [&](VertexId vertex) { return reading_.position(vertex) != step.from; });
    if (found.empty() || (step.is_savable && !reading_.source(found[0]).obstacle.empty())) return false;
  } else if (const Document& document = documents_.at(spot.file); document.is_mesh()) {
    if (document.points[spot.place] != step.from) return false;
  } else if (step.is_savable) {
    const std::optional<Literal> literal = scene_literal(document.path, document.text, spot.place);
    if (!literal || literal->value != step.from) return false;
  }
  if (step.group.empty() && !found.empty()) step.place = reading_.source(found[0]).place;
  step.spots.push_back(spot);
  const auto added = step.group.insert(step.group.end(), found.begin(), found.end());
  std::inplace_merge(step.group.begin(), added, step.group.end());
  return true;
}

void Edits::move(VertexId vertex, const Vec3& to, std::uint32_t gesture) {
  if (is_saved_) throw InputError("the scene has not been read again since it was saved");
  steps_.resize(done_);
  if (Step* const last = steps_.empty() ? nullptr : &steps_.back();
      last != nullptr && last->gesture == gesture &&
      std::binary_search(last->group.begin(), last->group.end(), vertex)) {
    last->to = to;
    return;
  }
  Step step{.from = reading_.position(vertex), .to = to, .gesture = gesture, .is_savable = true};
  std::set<Spot> spots;
  for (const VertexId member : reading_.coincident(vertex)) {
    spots.insert(reading_.spot(member));
    step.is_savable = step.is_savable && reading_.source(member).obstacle.empty();
  }
  for (const Spot& spot : spots) {
    if (!documents_.contains(spot.file)) documents_[spot.file] = reading_.document(spot.file).value();
    join(step, spot);
  }
  if (step.spots.empty()) throw InputError("that vertex cannot be moved");
  steps_.push_back(std::move(step));
  ++done_;
}

std::string Edits::save() {
  const Summary counts = summary();
  if (counts.savable == 0) throw InputError("no vertex that can be saved has been moved");
  std::string names;
  for (const std::filesystem::path& file : save_moves(documents_, moves(true))) {
    names += (names.empty() ? "" : ", ") + file.filename().string();
  }
  is_saved_ = true;
  const std::string rest =
      fmt::format(" {} could not be saved, and went back.", vertices_text(counts.unsavable));
  return fmt::format("Saved {} to {}.{}", vertices_text(counts.savable), names,
                     counts.unsavable > 0 ? rest : "");
}

std::vector<std::string> Edits::take_over(const Edits& earlier) {
  if (earlier.is_saved_) return {};
  std::map<std::string, Matching> matchings;
  for (const auto& [file, before] : earlier.documents_) {
    std::optional<Document> now = reading_.document(file);
    if (!now) now = if_unchanged(before);
    if (!now || now->is_mesh() != before.is_mesh()) continue;
    matchings.emplace(file, before.matching(*now));
    documents_[file] = std::move(*now);
  }
  const std::vector<const Step*> at_stake = earlier.in_force();
  std::vector<std::string> lost;
  for (std::size_t i = 0; i < earlier.steps_.size(); ++i) {
    const Step& old = earlier.steps_[i];
    Step step{{}, old.from, old.to, old.gesture, old.is_savable, old.place};
    for (const auto& [file, place] : old.spots) {
      const auto now = matchings.contains(file) ? matchings.at(file).follow(place) : std::nullopt;
      if (now) join(step, {file, *now});
    }
    if (!step.spots.empty()) {
      steps_.push_back(std::move(step));
      done_ += i < earlier.done_ ? 1 : 0;
    } else if (std::find(at_stake.begin(), at_stake.end(), &old) != at_stake.end()) {
      lost.push_back(old.description());
    }
  }
  return lost;
}

Positions Edits::positions() const {
  Positions moved;
  for (const Step& step : std::span(steps_).first(done_)) {
    for (const VertexId member : step.group) moved[member] = step.to;
  }
  std::erase_if(moved, [&](const auto& entry) { return entry.second == reading_.position(entry.first); });
  return moved;
}

Moves Edits::moves(bool only_savable) const {
  Moves moved;
  for (const Step& step : std::span(steps_).first(is_saved_ ? 0 : done_)) {
    if (only_savable && !step.is_savable) continue;
    for (const Spot& spot : step.spots) moved[{spot, step.from}] = step.to;
  }
  std::erase_if(moved, [](const auto& entry) { return entry.second == entry.first.position; });
  return moved;
}

std::vector<const Edits::Step*> Edits::in_force() const {
  std::map<Anchor, const Step*> latest;
  for (const Step& step : std::span(steps_).first(is_saved_ ? 0 : done_))
    latest[{step.spots[0], step.from}] = &step;
  std::vector<const Step*> steps;
  for (const auto& [anchor, step] : latest) {
    if (step->to != step->from) steps.push_back(step);
  }
  return steps;
}

Edits::Summary Edits::summary() const {
  Summary summary{.can_undo = !is_saved_ && done_ > 0, .can_redo = !is_saved_ && done_ < steps_.size()};
  for (const Step* const step : in_force()) ++(step->is_savable ? summary.savable : summary.unsavable);
  return summary;
}

std::vector<std::string> Edits::descriptions() const {
  std::vector<std::string> texts;
  for (const Step* const step : in_force()) texts.push_back(step->description());
  return texts;
}

}  // namespace sdl::preview
