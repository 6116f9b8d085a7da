#include "preview/editor/origins.h"

#include <fmt/format.h>

#include "interpreter/diagnostics/sources.h"
#include "interpreter/json/scene.h"

namespace sdl::preview {
namespace {

using Site = Provenance::Site;

constexpr std::size_t most_calls = 12;
constexpr std::size_t most_uses = 8;

/// The shape's, those that name it or something around it, and the statement's; innermost first.
std::vector<Site> sites_of(const Stage& stage, const Stage::Placement& placement) {
  const Provenance& provenance = stage.reading().provenance();
  std::vector<Site> sites;
  if (const auto shape = stage.reading().number_of(placement.shape))
    sites.push_back(provenance.shapes[*shape].site);
  for (std::uint32_t trail = placement.trail; trail != 0 && sites.size() <= most_uses;
       trail = stage.trails()[trail].outer) {
    const auto inner = static_cast<std::ptrdiff_t>(sites.size());
    for (std::uint32_t use = stage.trails()[trail].use; use != 0 && sites.size() <= most_uses;
         use = provenance.uses[use].earlier) {
      sites.insert(sites.begin() + inner, provenance.uses[use].site);
    }
  }
  sites.push_back(provenance.statements[placement.statement].site);
  return sites;
}

/// Builds a description in which no call is named twice.
struct Description {
  const Reading& reading;
  Diagnostic text;
  std::set<std::uint32_t> named_calls;

  Description(const Reading& source, const Site& site, std::string message)
      : reading(source), text{.place = source.sources().place(site.at), .message = std::move(message)} {
    add_calls(site.call);
  }

  void add(const Site& site, std::string message) {
    text.notes.push_back({reading.sources().place(site.at), std::move(message)});
    add_calls(site.call);
  }

  void add_calls(std::uint32_t call) {
    const std::vector<Provenance::Call>& calls = reading.provenance().calls;
    std::size_t count = 0;
    for (; call != Provenance::no_call && named_calls.insert(call).second; call = calls[call].caller) {
      if (++count > most_calls) continue;
      const bool is_include = calls[call].macro == symbol_of(Keyword::none);
      text.notes.push_back(
          {reading.sources().place(calls[call].from),
           is_include ? "in the file included here"
                      : fmt::format("in the macro '{}', called here", reading.name_of(calls[call].macro))});
    }
    if (count > most_calls) text.notes.push_back({{}, fmt::format("and {} more calls", count - most_calls)});
  }
};

/// All the places that lead to a placement. Only those of a loop's rounds have the same.
std::vector<Spot> marks_of(const Stage& stage, const Stage::Placement& placement) {
  const Reading& reading = stage.reading();
  const std::vector<Provenance::Call>& calls = reading.provenance().calls;
  std::vector<Spot> marks;
  for (const Site& site : sites_of(stage, placement)) {
    marks.push_back(reading.spot(site.at));
    std::uint32_t call = site.call;
    for (std::size_t count = 0; call != Provenance::no_call && count < most_calls;
         ++count, call = calls[call].caller) {
      marks.push_back(reading.spot(calls[call].from));
    }
  }
  return marks;
}

/// For each placement, how many of its first marks are these.
std::vector<std::size_t> agreements(const Stage& stage, const std::vector<Spot>& marks) {
  std::vector<std::size_t> counts;
  for (const Stage::Placement& placement : stage.placements()) {
    counts.push_back(0);
    const std::optional<std::uint32_t> shape = stage.reading().number_of(placement.shape);
    if (shape && stage.reading().provenance().shapes[*shape].site.at.offset != marks[0].place) continue;
    const std::vector<Spot> own = marks_of(stage, placement);
    counts.back() = std::mismatch(own.begin(), own.end(), marks.begin(), marks.end()).first - own.begin();
  }
  return counts;
}

/// As many of the first marks as are still there.
std::vector<Spot> follow_marks(const Reading& earlier, const std::vector<Spot>& marks, const Reading& now) {
  std::map<std::string, Matching> matchings;
  std::vector<Spot> followed;
  for (const auto& [file, place] : marks) {
    if (!matchings.contains(file)) {
      const std::optional<Document> document = now.document(file);
      if (!document) break;
      matchings.emplace(file, earlier.document(file).value().matching(*document));
    }
    const std::optional<std::uint32_t> found = matchings.at(file).follow(place);
    if (!found) break;
    followed.push_back({file, *found});
  }
  return followed;
}

}  // namespace

Diagnostic describe_placement(const Stage& stage, const Stage::Placement& placement) {
  const Reading& reading = stage.reading();
  const std::vector<Site> sites = sites_of(stage, placement);
  const std::optional<std::uint32_t> shape = reading.number_of(placement.shape);
  Description description(
      reading, sites[0],
      std::string(spelling(shape ? reading.provenance().shapes[*shape].keyword : Keyword::object)));
  const Site& statement = sites.back();
  // The statements of a JSON scene are our own making.
  if (statement.at == sites[0].at || is_json_scene(reading.sources().path(statement.at.file)))
    return description.text;
  const auto line_of = [&](const Site& site) {
    return std::tuple(site.at.file, reading.sources().place(site.at).line, site.call);
  };
  for (std::size_t i = 1; i + 1 < sites.size(); ++i) {
    if (line_of(sites[i]) != line_of(sites[i + 1])) description.add(sites[i], "used here");
  }
  description.add(statement, "put in the scene here");
  return description.text;
}

std::optional<Diagnostic> describe_camera(const Reading& reading) {
  const std::vector<Provenance::WrittenCamera>& cameras = reading.provenance().cameras;
  if (cameras.empty()) return std::nullopt;
  const Site& site = cameras.back().site;
  if (site.call != Provenance::no_call && is_json_scene(reading.scene_file())) return std::nullopt;
  Description description(reading, site, "the camera in force");
  for (auto earlier = cameras.rbegin() + 1; earlier != cameras.rend(); ++earlier) {
    description.add(earlier->site, "an earlier camera, which is overridden");
  }
  return description.text;
}

std::optional<std::size_t> follow_placement(const Stage& earlier, std::size_t placement, const Stage& now) {
  const std::vector<Spot> marks = marks_of(earlier, earlier.placements()[placement]);
  const std::vector<Spot> followed = follow_marks(earlier.reading(), marks, now.reading());
  if (followed.empty() || now.placements().empty()) return std::nullopt;
  const std::vector<std::size_t> old_counts = agreements(earlier, marks);
  const std::vector<std::size_t> new_counts = agreements(now, followed);
  const std::size_t best = *std::max_element(new_counts.begin(), new_counts.end());
  const auto best_of = [&](const std::vector<std::size_t>& counts) {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] >= best) indices.push_back(i);
    }
    return indices;
  };
  const std::vector<std::size_t> before = best_of(old_counts);
  const std::vector<std::size_t> after = best_of(new_counts);
  const std::size_t rank = std::find(before.begin(), before.end(), placement) - before.begin();
  // If the way to the shape has changed, its rank tells only while it has as many likes as before.
  const bool is_sure = best == marks.size() || (best > 0 && before.size() == after.size());
  return is_sure && rank < after.size() ? std::optional(after[rank]) : std::nullopt;
}

}  // namespace sdl::preview
