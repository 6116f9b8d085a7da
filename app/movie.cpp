#include "app/movie.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>
#include <vector>

#include "app/options/table.h"
#include "core/error.h"

namespace sdl {
namespace {

std::vector<std::string> ffmpeg_command(const std::filesystem::path& target, double frames_per_second) {
  std::vector<std::string> words{
      "ffmpeg",     "-loglevel", "error",   "-y",         "-f",
      "image2pipe", "-codec:v",  "png",     "-framerate", fmt::format("{}", frames_per_second),
      "-i",         "-",         "-fflags", "+bitexact"};
  if (same_letters(target.extension().string(), ".gif")) {
    words.insert(words.end(),
                 {"-filter_complex", "split[a][b];[a]palettegen[palette];[b][palette]paletteuse"});
  } else {
    // Players want 4:2:0 colour, which needs even sides.
    words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
                               "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "18"});
  }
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

Movie::Movie(const std::filesystem::path& path, double frames_per_second) : path_(path), film_(path) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    throw InputError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  const File theirs(fdopen(ends[0], "rb"));
  input_.reset(fdopen(ends[1], "wb"));
  ffmpeg_ = spawn(ffmpeg_command(film_.draft(), frames_per_second), ends[0]);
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
