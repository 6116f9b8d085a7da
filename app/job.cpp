#include "app/job.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include "app/options/ini.h"
#include "app/resources.h"
#include "app/stop.h"
#include "app/tile_bytes.h"
#include "render/cpu/driver.h"
#include "scene/scene.h"

namespace sdl {
namespace {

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
  if (options.scene == "-") {
    request.file = "stdin";
    request.text = read_standard_input();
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
      checkpoint_(team.is_leader() ? output_.state_path() : "",
                  picture_settings(options) + request_.text.value_or(""), console) {
  request_.on_warning = [this](const Diagnostic& warning) { console_.report(warning); };
  request_.on_debug = [this](std::string_view text) { console_.say(Stream::Debug, text); };
  request_.on_file = [this](const std::filesystem::path& path) { checkpoint_.add_source(path); };
}

void Job::run() {
  if (request_.text && team_.size() > 1)
    throw InputError("MPI ranks cannot share a scene from standard input");
  const Watchdog watchdog(options_.sandbox ? seconds_left() : std::nullopt);
  if (options_.denoise) denoiser_.emplace();
  stop_on_signals();
  if (team_.is_leader()) {
    if (!options_.create_ini.empty()) create_ini(options_);
    if (options_.resume) checkpoint_.resume();
    output_.open();
  }
  try {
    std::vector<int> frames = team_.agree_on(frames_left());
    // Whole frames are the better share, since only one rank then reads each, if there are enough to even
    // out.
    if (team_.size() > 1 && frames.size() >= std::size_t{2} * team_.size()) {
      share_frames(std::move(frames));
    } else {
      share_tiles(frames);
    }
  } catch (const Stopped& stopped) {
    if (!checkpoint_.is_saved()) throw;
    throw Stopped(fmt::format("{}; the same command with --continue (+C) goes on from here", stopped.what()),
                  stopped.signal);
  }
  if (!team_.is_leader()) return;
  write_in_order();
  output_.close();
  checkpoint_.finish();
  summarise();
  if (interruption_) throw Stopped(*interruption_);
}

std::vector<int> Job::frames_left() {
  std::vector<int> left;
  for (int frame = 0; frame < frames_.count(); ++frame) {
    const bool is_done =
        checkpoint_.has_frame(frame) && (output_.is_stream() || std::filesystem::exists(output_.path(frame)));
    if (!is_done) left.push_back(frame);
  }
  frames_done_ = frames_.count() - static_cast<int>(left.size());
  return left;
}

void Job::share_frames(std::vector<int> frames) {
  Team alone;
  Checkpoint no_checkpoint("", "", console_);
  Round round(team_, std::move(frames), [this](int frame, std::string_view bytes) { deliver(frame, bytes); });
  while (const std::optional<int> frame = round.next()) {
    read_scene(*frame);
    if (!options_.check_only) render(*frame, alone, no_checkpoint);
    round.deliver(*frame, encode());
  }
  round.finish();
}

void Job::share_tiles(const std::vector<int>& frames) {
  for (const int frame : frames) {
    read_scene(frame);
    if (!options_.check_only) render(frame, team_, checkpoint_);
    if (team_.is_leader()) deliver(frame, encode());
  }
}

void Job::read_scene(int frame) {
  const Stopwatch stopwatch{reading_seconds_};
  scene_.reset();
  drop_unused_files(request_.cache);
  request_.clock = frames_.clock(frame);
  if (!request_.text) checkpoint_.add_source(request_.file);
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

void Job::render(int frame, Team& sharers, Checkpoint& checkpoint) {
  const Stopwatch stopwatch{rendering_seconds_};
  const Renderer renderer(*scene_, options_.render, stop_flag());
  throw_if_stopped();
  report_warnings(renderer);
  Film& film = film_.emplace(options_.render.width, options_.render.height);
  // Only finished tiles can be shared or saved.
  if (renderer.pass_count() > 0 && team_.size() == 1 && frames_.count() == 1 && !options_.resume) {
    return render_progressively(renderer, film);
  }
  std::vector<int> tiles = checkpoint.start_tiles(frame, renderer, film);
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
}

void Job::report_warnings(const Renderer& renderer) {
  for (const std::string& warning : renderer.warnings()) {
    if (options_.strict) throw InputError(warning);
    if (warned_.insert(warning).second) console_.warn(warning);
  }
}

void Job::render_progressively(const Renderer& renderer, Film& film) {
  const int samples = render_passes(
      renderer, film, [&](double done) { show_progress(0, done); }, stop_flag());
  rays_ = renderer.rays_traced();
  try {
    throw_if_stopped();
  } catch (const Stopped& stopped) {
    if (stopped.signal != 0) interruption_ = stopped;
    console_.hide_progress();
    console_.say(Stream::Render, fmt::format("Stopped after {} of {} samples per pixel\n", samples,
                                             renderer.samples_after(renderer.pass_count())));
  }
}

std::string Job::encode() {
  const Stopwatch stopwatch{encoding_seconds_};
  if (film_ && denoiser_) denoiser_->clean(*scene_, options_.render, *film_);
  return film_ ? output_.encode(*film_, scene_->settings.gamma) : "";
}

void Job::deliver(int frame, std::string_view bytes) {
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
    output_.write(next_in_order_, waiting ? waiting.mapped() : checkpoint_.frame_bytes(next_in_order_));
  }
}

void Job::show_progress(int frame, double share_of_frame) {
  console_.show_progress((frames_done_ + share_of_frame) / frames_.count(),
                         frames_.is_animation() ? fmt::format("frame {}", frames_.clock(frame).frame) : "");
}

void Job::summarise() {
  console_.hide_progress();
  if (const std::string written = output_.description(); !written.empty()) {
    console_.say(Stream::Render, fmt::format("Wrote {} ({}x{}) in {:.2f} s\n", written, options_.render.width,
                                             options_.render.height, seconds_since(start_)));
  }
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
