// How the ranks of an MPI run share a job, and give the pictures that one process would. Only the leader lets
// the scene write to the disk, and only it says what a frame's scene is: other work counts if it read the
// same.

#include <fmt/format.h>

#include "app/job.h"
#include "app/options/table.h"
#include "scene/scene.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

void forbid_writing(FileUse use) {
  if (use == FileUse::Written) throw InputError("only rank 0 writes files, and in the order of the frames");
}

/// What the leader tells the followers about a frame that it has read.
struct Verdict {
  std::string digest;
  bool has_written = false;
  /// The scene depends on files that the run itself makes, which another machine may not see.
  bool may_differ = false;
  /// Paths and texts in turn, of the files that it read and then rewrote.
  std::vector<std::string> old_files;

  std::string packed() const {
    return joined({digest, has_written ? "y" : "", may_differ ? "y" : "", joined(old_files)});
  }

  static Verdict unpacked(std::string_view bytes) {
    const std::vector<std::string> parts = parts_of(bytes);
    return {parts.at(0), !parts.at(1).empty(), !parts.at(2).empty(), parts_of(parts.at(3))};
  }
};

}  // namespace

void Job::check_that_ranks_agree() {
  const std::pair<std::string_view, std::string> facts[] = {
      {"another version of sdlrender", SDLRENDER_VERSION},
      {"another scene", fmt::format("{} {}", options_.scene.filename().string(), hashes_.of(options_.scene))},
      {"other options", fmt::format("{} {} {} {} {} {}", picture_settings(options_), frames_.count(),
                                    options_.check_only, options_.output.on, options_.output.name,
                                    options_.output.type ? static_cast<int>(*options_.output.type) : -1)}};
  for (const auto& [difference, own] : facts) {
    if (team_.agree_on(own) != own)
      throw InputError(
          fmt::format("it has {} than rank 0; ranks that share a render must agree", difference));
  }
  team_.meet();
}

std::vector<int> Job::share_frames(std::vector<int> frames) {
  // Whole frames are the better share, since only one rank then reads each, if there are enough to even out.
  const bool suits = frames.size() >= std::size_t{2} * team_.size() && !options_.profile &&
                     !(needs_replay_ && frames.back() - frames.front() >= std::ssize(frames));
  if (suits && team_.is_leader()) replay_frames_before(frames.front());
  if (team_.agree_on(std::string(suits ? "y" : "")).empty()) return frames;

  std::map<int, std::string> results;
  auto due = frames.begin();
  bool is_stuck = false;
  Round round(team_, frames, [&](int frame, std::string_view result) {
    if (!is_stuck) results.emplace(frame, result);
    while (!is_stuck && due != frames.end() && results.contains(*due)) {
      is_stuck = !accept(*due, results.extract(*due).mapped());
      if (!is_stuck) ++due;
    }
    if (is_stuck || result.empty()) round.stop_dealing();
  });
  while (const std::optional<int> frame = round.next()) round.deliver(*frame, render_out_of_turn(*frame));
  round.finish();
  return team_.agree_on(std::vector(due, frames.end()));
}

std::string Job::render_out_of_turn(int frame) {
  Footprint footprint;
  try {
    read_scene(frame, [&](const fs::path& path, FileUse use) {
      forbid_writing(use);
      footprint.add(path, use, hashes_);
    });
  } catch (const SceneError&) {
    return "";  // It may lack what an earlier frame has yet to write. If not, it fails again in its turn.
  }
  const LightFiles& files = scene_->light_files;
  if (files.saves()) return "";
  for (const fs::path& path : {files.radiosity.load, files.photons.load}) {
    if (!path.empty()) footprint.add(path, FileUse::Read, hashes_);
  }
  Team alone;
  Checkpoint no_checkpoint("", options_, request_.text, console_);
  if (!options_.check_only) render(frame, Preparation(files), alone, no_checkpoint);
  return joined({footprint.packed(), joined(encode())});
}

bool Job::accept(int frame, std::string_view result) {
  if (result.empty()) return false;
  const std::vector<std::string> parts = parts_of(result);
  const Footprint footprint(parts.at(0));
  if (!footprint.is_current(hashes_)) return false;
  for (const Footprint::Step& step : footprint.steps()) note_use(step.path, step.use);
  check_inputs(frame);
  deliver(frame, parts_of(parts.at(1)));
  return true;
}

void Job::lead_reading(int frame) {
  team_.agree_on(std::string());  // The frames before are now on the disk.
  Footprint footprint;
  Verdict verdict;
  Inputs parsed;
  std::set<fs::path> written;
  read_in_turn(frame, [&](const fs::path& path, FileUse use) {
    footprint.add(path, use, hashes_);
    if (use == FileUse::Parsed) parsed.add(path);
    if (use == FileUse::Read && output_.is_named_like_a_frame(path)) verdict.may_differ = true;
    if (use == FileUse::Written && written.insert(path).second && parsed.find(path))
      verdict.old_files.insert(verdict.old_files.end(), {path.string(), read_file(path)});
  });
  verdict.digest = footprint.digest();
  verdict.has_written = footprint.has_written();
  verdict.may_differ = verdict.may_differ || !written_by_scene_.empty();
  team_.agree_on(verdict.packed());
}

bool Job::follow_reading(int frame) {
  std::exception_ptr failure;
  const auto read = [&] {
    Footprint footprint;
    try {
      failure = nullptr;
      read_scene(frame, [&](const fs::path& path, FileUse use) {
        if (!request_.writes_to_cache) forbid_writing(use);
        footprint.add(path, use, hashes_,
                      use == FileUse::Parsed ? find_stand_in(*request_.cache, path) : nullptr);
      });
    } catch (const SceneError&) {
      failure = std::current_exception();
    }
    return footprint.digest();
  };

  team_.agree_on(std::string());
  std::string digest = read();
  const Verdict verdict = Verdict::unpacked(team_.agree_on(std::string()));
  if (verdict.has_written) {
    // The files were changing during that reading. Now they are at rest, and the leader has said how they
    // began.
    request_.cache = make_file_cache();
    for (std::size_t i = 0; i + 1 < verdict.old_files.size(); i += 2)
      stand_in_for_file(*request_.cache, verdict.old_files[i], verdict.old_files[i + 1]);
    request_.writes_to_cache = true;
    digest = read();
    request_.writes_to_cache = false;
    request_.cache = make_file_cache();
  }
  if (!failure && digest == verdict.digest) return true;
  if (verdict.may_differ) return false;
  if (failure) std::rethrow_exception(failure);
  throw InputError("its scene reads other files than that of rank 0; ranks that share a render must agree");
}

Preparation Job::agree_on_light(bool renders) {
  Preparation preparation(renders && team_.is_leader() ? scene_->light_files : LightFiles{});
  for (LightCache* cache : {&preparation.radiosity, &preparation.photons}) {
    if (team_.size() > 1) cache->bytes = team_.agree_on(cache->bytes);
  }
  return preparation;
}

void Job::share_passes(Team& sharers, const Renderer* renderer, Film* film) {
  std::vector<std::string> passes;
  for (int tile = 0; sharers.is_leader() && tile < renderer->tile_count(); ++tile)
    passes.push_back(renderer->packed_passes(tile));
  passes = parts_of(sharers.agree_on(joined(passes)));
  for (int tile = 0; !sharers.is_leader() && renderer != nullptr && tile < std::ssize(passes); ++tile) {
    if (!passes[tile].empty()) renderer->unpack_passes(passes[tile], tile, *film);
  }
}

}  // namespace sdl
