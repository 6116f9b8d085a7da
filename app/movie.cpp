#include "app/movie.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <iterator>
#include <sstream>
#include <utility>
#include <vector>

#include "core/error.h"

namespace sdl {
namespace {

struct FilmFormat {
  const char* extension;
  std::string_view opaque;  ///< ffmpeg's options.
  std::string_view transparent;
};

// Players want 4:2:0 colour, which needs even sides.
#define PADDED "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0"
#define AS_VIDEO PADDED ",scale=out_color_matrix=bt709 -colorspace bt709"
constexpr std::string_view as_video = AS_VIDEO " -pix_fmt yuv420p -crf 18";
constexpr std::string_view as_gif =
    "-filter_complex split[a][b];[a]palettegen[palette];[b][palette]paletteuse";
constexpr FilmFormat containers[] = {
    {".mp4", as_video, ""},
    {".mkv", as_video, PADDED " -codec:v ffv1 -pix_fmt bgra"},
    {".mov", as_video, AS_VIDEO " -codec:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le"},
    {".webm", as_video, AS_VIDEO " -codec:v libvpx-vp9 -pix_fmt yuva420p -crf 18"},
    {".gif", as_gif, as_gif}};
#undef AS_VIDEO
#undef PADDED

const FilmFormat* container_of(const std::filesystem::path& path) {
  for (const FilmFormat& container : containers) {
    if (has_extension(path, container.extension)) return &container;
  }
  return nullptr;
}

std::vector<std::string> ffmpeg_command(const std::filesystem::path& target, double frames_per_second,
                                        std::string_view codec) {
  std::istringstream options(fmt::format(
      "ffmpeg -loglevel error -y -f image2pipe -codec:v png -framerate {} -i - -fflags +bitexact {}",
      frames_per_second, codec));
  std::vector<std::string> words(std::istream_iterator<std::string>(options), {});
  words.push_back("file:" + target.string());
  return words;
}

/// In a process group of its own, so that Ctrl-C reaches only us.
pid_t spawn(std::vector<std::string> words, int input) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw InputError(fmt::format("a film needs ffmpeg, which cannot be run: {}", std::strerror(error)));
  return child;
}

}  // namespace

bool Movie::is_named_by(const std::filesystem::path& path) { return container_of(path) != nullptr; }
bool Movie::holds_alpha(const std::filesystem::path& path) {
  return !container_of(path)->transparent.empty();
}

std::string Movie::extensions() {
  std::string list;
  for (const FilmFormat& container : containers)
    list += (list.empty() ? "" : " ") + std::string(container.extension);
  return list;
}

Movie::Movie(const std::filesystem::path& path, double frames_per_second, bool alpha)
    : path_(path), film_(path) {
  if (film_.draft() != path) film_.write("");  // For its permissions.
  const FilmFormat& container = *container_of(path);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    throw InputError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  const File theirs(fdopen(ends[0], "rb"));
  input_.reset(fdopen(ends[1], "wb"));
  ffmpeg_ = spawn(
      ffmpeg_command(film_.draft(), frames_per_second, alpha ? container.transparent : container.opaque),
      ends[0]);
}

Movie::~Movie() {
  if (ffmpeg_ == 0) return;
  kill(ffmpeg_, SIGKILL);
  wait();
}

void Movie::add_frame(std::string_view png) { write_all(input_.get(), png, path_); }

void Movie::finish() {
  if (!wait()) throw InputError(fmt::format("ffmpeg failed to write '{}'", path_.string()));
  film_.commit();
}

bool Movie::wait() {
  input_.reset();
  int status = -1;
  waitpid(std::exchange(ffmpeg_, 0), &status, 0);
  return status == 0;
}

}  // namespace sdl
