#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "app/mpi_module.h"

namespace sdl {

/// Whether this process is one of several ranks of Open MPI's `mpirun`, or was started by one.
bool is_under_mpirun();
/// Whether every one of those ranks is this program, with these arguments. A rank's script may call it with a
/// scene of its own, twice, or never.
bool is_started_by_mpirun();

/// Several strings as one message, and back.
std::string joined(const std::vector<std::string>& parts);
std::vector<std::string> parts_of(std::string_view message);

/// The processes that work on one job: the ranks of an MPI run, or this one alone. The leader deals out the
/// work, takes a share of it, and alone writes pictures and messages.
class Team {
 public:
  /// Waits for all the other ranks. Throws `InputError`.
  void join();
  void leave();
  /// After a failure. A follower hands `message` to the leader; the leader ends every rank.
  void abandon(std::string_view message, int status);

  int size() const { return place_.size; }
  bool is_leader() const { return place_.rank == 0; }
  /// The leader's list, on every rank.
  std::vector<int> agree_on(std::vector<int> list);
  std::string agree_on(std::string bytes);
  /// Every rank calls it. The leader waits for the others, and throws `InputError` if one has failed.
  void meet();

 private:
  friend class Round;

  enum class Says : char { List, WantsTask, Task, Result, Finished, Failed };

  struct Message {
    int sender = 0;
    Says says = Says::Finished;
    int number = 0;
    std::string bytes;
  };

  void send(int rank, Says says, int number = 0, std::string_view bytes = {}) const;
  /// Returns nothing only once `give_up` is set.
  std::optional<Message> receive(const std::atomic<bool>& give_up) const;
  Message receive() const;

  const MpiModule* mpi_ = nullptr;
  MpiModule::Place place_;
  int rounds_ = 0;  ///< Tags messages, since a quick rank may be a round ahead.
};

/// One list of tasks, each given to whichever rank asks next. Every rank makes the same rounds in the same
/// order.
class Round {
 public:
  /// Runs on the leader, never twice at once, but on any thread.
  using Collect = std::function<void(int task, std::string_view result)>;

  /// Only the leader's `tasks` count.
  Round(Team& team, std::vector<int> tasks, Collect collect);
  ~Round();

  std::optional<int> next();
  /// On the leader: the tasks that no rank has yet are left undone.
  void stop_dealing() { dealt_ = tasks_.size(); }
  void deliver(int task, std::string_view result);
  /// On the leader, waits for every result.
  void finish();

 private:
  void serve_followers();

  Team& team_;
  std::vector<int> tasks_;
  Collect collect_;
  std::atomic<std::size_t> dealt_ = 0;
  std::mutex collecting_;
  std::atomic<bool> cancelled_ = false;
  std::exception_ptr failure_;  ///< Of the server; set before `cancelled_`.
  std::thread server_;
};

}  // namespace sdl
