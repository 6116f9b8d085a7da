#include "app/team.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "app/stop.h"
#include "core/error.h"
#include "io/module.h"

namespace sdl {
namespace {

constexpr int leader = 0;
constexpr int no_task = -1;
constexpr int tag_count = 32768;  ///< What every MPI library must allow.

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool is_under_mpirun() { return std::atoi(variable("OMPI_COMM_WORLD_SIZE").c_str()) > 1; }

bool is_started_by_mpirun() {
  const std::filesystem::path command = variable("OMPI_COMMAND");
  if (!is_under_mpirun() || std::atoi(variable("OMPI_NUM_APP_CTX").c_str()) > 1 ||
      command.filename() != program_invocation_short_name) {
    return false;
  }
  // The command may be a script of the same name, which has then passed the rank's variables on.
  std::ifstream parents(fmt::format("/proc/{}/environ", getppid()));
  const std::string rank = "OMPI_COMM_WORLD_RANK=" + variable("OMPI_COMM_WORLD_RANK");
  for (std::string setting; std::getline(parents, setting, '\0');) {
    if (setting == rank) return false;
  }
  return true;
}

std::string joined(const std::vector<std::string>& parts) {
  std::string message;
  for (const std::string& part : parts) message.append(fmt::format("{} ", part.size())).append(part);
  return message;
}

std::vector<std::string> parts_of(std::string_view message) {
  std::vector<std::string> parts;
  while (!message.empty()) {
    const std::size_t start = message.find(' ') + 1;
    parts.emplace_back(message.substr(start, std::stoull(std::string(message.substr(0, start)))));
    message.remove_prefix(start + parts.back().size());
  }
  return parts;
}

void Team::join() {
  const MpiModule& mpi = module_table<MpiModule>();
  place_ = mpi.join();
  mpi_ = &mpi;
}

void Team::leave() {
  if (mpi_ != nullptr) mpi_->leave();
}

void Team::abandon(std::string_view message, int status) {
  if (mpi_ == nullptr) return;
  if (is_leader()) return mpi_->abort(status);
  send(leader, Says::Failed, 0, message);
  // Ending now would take the leader down before it has told the user. It may first have something to send.
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) mpi_->receive(rounds_ % tag_count);
}

std::vector<int> Team::agree_on(std::vector<int> list) {
  if (size() == 1) return list;
  const std::string bytes =
      agree_on(std::string(reinterpret_cast<const char*>(list.data()), list.size() * sizeof(int)));
  list.resize(bytes.size() / sizeof(int));
  bytes.copy(reinterpret_cast<char*>(list.data()), bytes.size());
  return list;
}

std::string Team::agree_on(std::string bytes) {
  if (!is_leader()) return receive().bytes;
  for (int rank = 1; rank < size(); ++rank) send(rank, Says::List, 0, bytes);
  return bytes;
}

void Team::meet() {
  if (size() > 1) Round(*this, {}, nullptr).finish();
}

void Team::send(int rank, Says says, int number, std::string_view bytes) const {
  std::string letter(1, static_cast<char>(says));
  letter.append(reinterpret_cast<const char*>(&number), sizeof number).append(bytes);
  mpi_->send(rank, rounds_ % tag_count, letter);
}

std::optional<Team::Message> Team::receive(const std::atomic<bool>& give_up) const {
  // MPI's own waiting spins, and would take a core from the render.
  for (int wait_microseconds = 10; !give_up; wait_microseconds = std::min(2 * wait_microseconds, 500)) {
    throw_if_stopped();
    if (const std::optional<MpiModule::Letter> letter = mpi_->receive(rounds_ % tag_count)) {
      Message message{letter->sender, static_cast<Says>(letter->bytes[0]), 0,
                      letter->bytes.substr(1 + sizeof(int))};
      std::memcpy(&message.number, &letter->bytes[1], sizeof(int));
      return message;
    }
    std::this_thread::sleep_for(std::chrono::microseconds(wait_microseconds));
  }
  return std::nullopt;
}

Team::Message Team::receive() const { return *receive(false); }

Round::Round(Team& team, std::vector<int> tasks, Collect collect)
    : team_(team), tasks_(std::move(tasks)), collect_(std::move(collect)) {
  if (!team.is_leader() || team.size() == 1) return;
  server_ = std::thread([this] {
    try {
      serve_followers();
    } catch (...) {
      failure_ = std::current_exception();
      cancelled_ = true;
    }
  });
}

Round::~Round() {
  cancelled_ = true;
  if (server_.joinable()) server_.join();
}

std::optional<int> Round::next() {
  if (team_.is_leader()) {
    const std::size_t index = dealt_++;
    return index < tasks_.size() && !cancelled_ ? std::optional(tasks_[index]) : std::nullopt;
  }
  team_.send(leader, Team::Says::WantsTask);
  const int task = team_.receive().number;
  return task != no_task ? std::optional(task) : std::nullopt;
}

void Round::deliver(int task, std::string_view result) {
  if (!team_.is_leader()) return team_.send(leader, Team::Says::Result, task, result);
  const std::lock_guard lock(collecting_);
  collect_(task, result);
}

void Round::finish() {
  throw_if_stopped();
  if (!team_.is_leader()) team_.send(leader, Team::Says::Finished);
  if (server_.joinable()) server_.join();
  if (failure_) std::rethrow_exception(failure_);
  ++team_.rounds_;
}

void Round::serve_followers() {
  for (int working = team_.size() - 1; working > 0;) {
    const std::optional<Team::Message> message = team_.receive(cancelled_);
    if (!message) return;
    switch (message->says) {
      case Team::Says::WantsTask:
        team_.send(message->sender, Team::Says::Task, next().value_or(no_task));
        break;
      case Team::Says::Result: deliver(message->number, message->bytes); break;
      case Team::Says::Finished: --working; break;
      default: throw InputError(fmt::format("rank {} failed: {}", message->sender, message->bytes));
    }
  }
}

}  // namespace sdl
