#include "app/job.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <utility>

#include "app/options/ini.h"
#include "app/profiler.h"
#include "app/resources.h"
#include "app/stop.h"
#include "app/tile_bytes.h"
#include "interpreter/json/scene.h"
#include "render/cpu/driver.h"
#include "scene/scene.h"

namespace sdl {
namespace {

constexpr std::string_view how_to_continue = "the same command with --continue (+C) goes on from here";

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

SceneRequest request_for(const Options& options, const Output& output) {
  SceneRequest request{.file = options.scene,
                       .header = options.header,
                       .library_folders = options.library_folders,
                       .output_folder = output.path().parent_path(),
                       .declares = options.declares,
                       .version = options.version,
                       .width = options.render.width,
                       .height = options.render.height,
                       .strict = options.strict,
                       .sandbox = options.sandbox,
                       .time_limit_seconds = options.time_limit_seconds,
                       .cancelled = &stop_flag(),
                       .cache = make_file_cache()};
  if (options.loads_radiosity) request.radiosity_file.load = options.radiosity_file;
  if (options.saves_radiosity) request.radiosity_file.save = options.radiosity_file;
  if (options.scene == "-") {
    request.text = read_standard_input();
    request.file = looks_like_json(*request.text) ? "stdin.json" : "stdin";
  }
  return request;
}

struct Job::Stopwatch {
  double& total;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  ~Stopwatch() { total += seconds_since(start); }
};

Job::Job(const Options& options, Console& console, Team& team)
    : options_(options),
      console_(console),
      team_(team),
      frames_(options.animation),
      output_(options, frames_),
      request_(request_for(options, output_)),
      checkpoint_(team.is_leader() ? output_.state_path() : "", options, request_.text, console) {
  request_.on_warning = [this](const Diagnostic& warning) {
    if (!is_replaying_) console_.report(warning);
  };
  request_.on_debug = [this](std::string_view text) {
    if (!is_replaying_) console_.say(Stream::Debug, text);
  };
}

void Job::run() {
  if (request_.text && team_.size() > 1)
    throw InputError("MPI ranks cannot share a scene from standard input");
  const Watchdog watchdog(options_.sandbox ? seconds_left() : std::nullopt);
  if (options_.denoise) denoiser_.emplace();
  if (!options_.check_only) Renderer::check_device(options_.render);
  stop_on_signals();
  if (team_.size() > 1) check_that_ranks_agree();
  if (team_.is_leader()) prepare();
  try {
    std::vector<int> frames = team_.agree_on(frames_left());
    if (team_.size() > 1) frames = share_frames(std::move(frames));
    render_in_order(frames);
  } catch (const Stopped& stopped) {
    if (!checkpoint_.is_saved()) throw;
    throw Stopped(fmt::format("{}; {}", stopped.what(), how_to_continue), stopped.signal);
  }
  if (team_.is_leader()) finish();
}

void Job::prepare() {
  for (const std::filesystem::path& input : named_inputs(options_)) inputs_.add(input);
  if (const std::filesystem::path ini = ini_to_create(options_); !ini.empty()) {
    std::error_code ignored;
    ini_is_due_ = std::filesystem::is_regular_file(ini, ignored);
    inputs_.spare(ini, "INI file");
    ini_is_due_ ? check_writable(ini, 0) : create_ini(options_);
  }
  if (const std::optional<std::string> warning = output_.warning()) warn_once(*warning);
  if (options_.resume) checkpoint_.resume();
  output_.open();
}

std::vector<int> Job::frames_left() {
  const bool trusts_files = frames_.is_animation() && checkpoint_.trusts_frame_files();
  std::vector<int> left;
  for (int frame = 0; frame < frames_.count(); ++frame) {
    const bool is_done = output_.is_stream()
                             ? checkpoint_.has_frame(frame)
                             : (trusts_files || checkpoint_.has_frame(frame)) && output_.has_frame(frame);
    if (!is_done) left.push_back(frame);
  }
  frames_done_ = frames_skipped_ = frames_.count() - static_cast<int>(left.size());
  needs_replay_ = frames_skipped_ > 0 && checkpoint_.may_pass_state();
  if (frames_skipped_ > 0) {
    console_.say(Stream::Render, fmt::format("Skipping {} of {} frames, already finished\n", frames_skipped_,
                                             frames_.count()));
  }
  frames_to_check_ = left;
  return left;
}

void Job::render_in_order(const std::vector<int>& frames) {
  for (const int frame : frames) {
    const double earlier_reading = reading_seconds_;
    bool has_scene = true;
    if (team_.is_leader()) {
      replay_frames_before(frame);
      team_.size() > 1 ? lead_reading(frame) : read_in_turn(frame);
      if (frame == frames.back()) finish_reading();
    } else {
      has_scene = follow_reading(frame);
    }
    Preparation preparation = agree_on_light(has_scene && !options_.check_only);
    std::optional<Profiler> profiler;
    if (profile_) profiler.emplace();
    if (has_scene && !options_.check_only) {
      render(frame, std::move(preparation), team_, checkpoint_);
    } else {
      if (!options_.check_only) share_passes(team_, nullptr, nullptr);
      team_.meet();
    }
    if (profiler) {
      console_.hide_progress();
      console_.say_always(profiler->report(*profile_, reading_seconds_ - earlier_reading));
    }
    if (team_.is_leader()) deliver(frame, encode());
  }
}

void Job::finish() {
  finish_reading();
  write_in_order();
  output_.close();
  if (!is_rough_) checkpoint_.finish();
  summarise();
}

void Job::read_in_turn(int frame, const FileWatcher& also_on_use) {
  read_scene(frame, [&](const std::filesystem::path& path, FileUse use) {
    if (also_on_use) also_on_use(path, use);
    note_use(path, use);
  });
  if (!is_replaying_) check_inputs(frame);
}

void Job::replay_frames_before(int frame) {
  is_replaying_ = true;
  for (; needs_replay_ && next_to_replay_ < frame; ++next_to_replay_) read_in_turn(next_to_replay_);
  is_replaying_ = false;
}

void Job::note_use(const std::filesystem::path& path, FileUse use) {
  if (use == FileUse::Found || use == FileUse::Parsed) checkpoint_.add_source(path);
  if (is_reading(use)) {
    console_.keep_logs_from(path);
    inputs_.add(path);
  }
  if (use != FileUse::Written || !written_by_scene_.insert(path).second) return;
  if (frames_.count() > 1) checkpoint_.add_written_file(path);
  if (is_replaying_ && inputs_.find(path)) {
    warn_once(fmt::format(
        "the scene reads '{}' before it writes it, so the frames may differ from an unbroken run's",
        path.string()));
  }
}

void Job::check_inputs(int frame) {
  next_to_replay_ = frame + 1;
  frames_to_check_.insert(frames_to_check_.begin(), frame);
  for (const int each : std::exchange(frames_to_check_, {})) {
    inputs_.spare(output_.file(each), "picture");
    for (const std::filesystem::path& pass : output_.pass_files(each)) inputs_.spare(pass, "pass");
  }
  inputs_.spare(output_.state_path(), "state file");
  if (ini_is_due_) inputs_.spare(ini_to_create(options_), "INI file");
  checkpoint_.check_sources(frame);
}

void Job::finish_reading() {
  if (std::exchange(ini_is_due_, false)) create_ini(options_);
  console_.drop_old_logs();
}

void Job::read_scene(int frame, FileWatcher on_use) {
  const Stopwatch stopwatch{reading_seconds_};
  scene_.reset();
  if (!request_.writes_to_cache) drop_unused_files(request_.cache);
  request_.clock = frames_.clock(frame);
  request_.on_use = std::move(on_use);
  if (options_.profile) request_.profile = &profile_.emplace();
  try {
    const Watchdog watchdog(seconds_left());
    scene_ = interpret(request_);
  } catch (const SceneError&) {
    throw_if_stopped();
    throw;
  }
  // Until now the interpreter has kept the time itself, so as to name the loop that it was in.
  if (options_.time_limit_seconds) stop_after(*seconds_left());
}

std::optional<double> Job::seconds_left() const {
  if (!options_.time_limit_seconds) return std::nullopt;
  return *options_.time_limit_seconds - seconds_since(start_);
}

void Job::render(int frame, Preparation preparation, Team& sharers, Checkpoint& checkpoint) {
  const Stopwatch stopwatch{rendering_seconds_};
  preparation.on_progress = [&](std::string_view stage, double done) { console_.show_stage(stage, done); };
  const Renderer renderer(*scene_, options_.render, stop_flag(), std::move(preparation));
  throw_if_stopped();
  const auto report_warnings = [&] {
    for (const std::string& warning : renderer.warnings()) warn_once(warning);
  };
  report_warnings();
  Film& film = film_.emplace(options_.render.width, options_.render.height);
  std::vector<int> tiles = checkpoint.start_tiles(frame, renderer, film);
  // Passes cannot be shared, nor saved beside finished tiles or frames.
  if (renderer.pass_count() > 0 && team_.size() == 1 && frames_.count() == 1 &&
      std::ssize(tiles) == renderer.tile_count()) {
    render_progressively(renderer, film);
    return report_warnings();
  }
  if (sharers.size() > 1) share_passes(sharers, &renderer, &film);
  auto tiles_left = static_cast<double>(tiles.size());
  const auto save_if_due = [&] { checkpoint.save_tiles_if_due(renderer, film); };
  try {
    Round round(sharers, std::move(tiles), [&](int tile, std::string_view pixels) {
      if (!pixels.empty()) unpack_tile(pixels, renderer.tile(tile), film);
      checkpoint.add_tile(tile);
      if (!pixels.empty()) save_if_due();
      show_progress(frame, 1 - --tiles_left / renderer.tile_count());
    });
    const auto hand_in = [&](int tile) {
      round.deliver(tile, sharers.is_leader() ? "" : pack_tile(film, renderer.tile(tile)));
    };
    render_tiles(renderer, film, {[&] { return round.next(); }, hand_in, save_if_due}, stop_flag());
    round.finish();
  } catch (const Stopped&) {
    checkpoint.save_tiles(renderer, film);
    throw;
  }
  report_warnings();
}

void Job::warn_once(const std::string& warning) {
  if (options_.strict) throw InputError(warning);
  if (warned_.insert(warning).second) console_.warn(warning);
}

void Job::render_progressively(const Renderer& renderer, Film& film) {
  render_passes(
      renderer, film, [&](double done) { show_progress(0, done); },
      [&] { checkpoint_.save_passes_if_due(renderer); }, stop_flag());
  rays_ = renderer.rays_traced();
  const int passes = renderer.passes_done();
  try {
    if (passes < renderer.pass_count()) throw_if_stopped();
  } catch (const Stopped& stopped) {
    console_.hide_progress();
    console_.say(Stream::Render,
                 fmt::format("Stopped after {} of {} samples per pixel\n", renderer.samples_after(passes),
                             renderer.samples_after(renderer.pass_count())));
    checkpoint_.save_passes(renderer);
    is_rough_ = stopped.signal == 0 && passes > 0;
    if (is_rough_) return;
    write_partial_picture();
    throw;
  }
}

void Job::write_partial_picture() {
  const std::filesystem::path path = output_.partial_path();
  try {
    inputs_.spare(path, "picture so far");
    output_.write_partial(encode().front());
    if (!path.empty())
      console_.say(Stream::Render, fmt::format("Wrote the picture so far to {}\n", path.string()));
  } catch (const InputError& error) {
    console_.warn(error.what());
  }
}

EncodedFrame Job::encode() {
  const Stopwatch stopwatch{encoding_seconds_};
  if (film_ && denoiser_) denoiser_->clean(*scene_, options_.render, *film_);
  if (!film_) return {""};
  // The picture is made by now, and a stop must not cost it.
  const std::atomic<bool> never = false;
  std::vector<ImageLayer> passes;
  if (output_.wants_passes()) passes = trace_passes(*scene_, options_.render, options_.output.passes, never);
  return output_.encode(*film_, scene_->settings, std::move(passes));
}

void Job::deliver(int frame, const EncodedFrame& encoded) {
  const std::string_view bytes = encoded.front();
  std::size_t all_bytes = 0;
  for (const std::string& file : encoded) all_bytes += file.size();
  if (!output_.is_stream()) checkpoint_.make_room(all_bytes);
  output_.write_passes(frame, encoded);
  if (output_.is_stream()) {
    waiting_frames_.emplace(frame, bytes);
  } else {
    output_.write(frame, bytes);
  }
  // A film cannot be reopened half made, so its frames are kept with the state.
  if (++frames_done_ < frames_.count()) checkpoint_.add_frame(frame, output_.is_stream() ? bytes : "");
  write_in_order();
}

void Job::write_in_order() {
  for (; output_.is_stream() && next_in_order_ < frames_.count(); ++next_in_order_) {
    const auto waiting = waiting_frames_.extract(next_in_order_);
    if (!waiting && !checkpoint_.has_frame(next_in_order_)) return;
    const std::string bytes = waiting ? std::move(waiting.mapped()) : checkpoint_.frame_bytes(next_in_order_);
    // ffmpeg may hold back all of a film until the end.
    bytes_streamed_ += bytes.size();
    if (!checkpoint_.has_frames_from(next_in_order_ + 1)) checkpoint_.make_room(bytes_streamed_);
    output_.write(next_in_order_, bytes);
  }
}

void Job::show_progress(int frame, double share_of_frame) {
  console_.show_progress((frames_done_ + share_of_frame) / frames_.count(),
                         frames_.is_animation() ? fmt::format("frame {}", frames_.clock(frame).frame) : "");
}

void Job::summarise() {
  console_.hide_progress();
  const bool has_written = output_.is_stream() || frames_skipped_ < frames_.count();
  if (const std::string written = output_.description(); has_written && !written.empty()) {
    console_.say(Stream::Render, fmt::format("Wrote {} ({}x{}) in {:.2f} s\n", written, options_.render.width,
                                             options_.render.height, seconds_since(start_)));
  }
  if (is_rough_ && checkpoint_.is_saved())
    console_.say(Stream::Render, fmt::format("For more samples, {}\n", how_to_continue));
  if (!options_.text.statistics && options_.text[Stream::Statistic].file.empty()) return;
  const SceneCounts counts = scene_ ? scene_->counts() : SceneCounts{};
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  console_.say(Stream::Statistic,
               fmt::format("Shapes       {}\nLights       {}\nReading      {:.3f} s\nRendering    {:.3f} s\n"
                           "Encoding     {:.3f} s\nPeak memory  {} MiB\n",
                           counts.shapes, counts.lights, reading_seconds_, rendering_seconds_,
                           encoding_seconds_, usage.ru_maxrss / 1024));
  if (rays_ > 0) console_.say(Stream::Statistic, fmt::format("Rays         {}\n", rays_));
}

}  // namespace sdl
