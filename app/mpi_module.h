#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sdl {

/// The little of MPI that a `Team` needs. Any thread may call it, but only one at a time.
struct MpiModule {
  static constexpr std::string_view module_name = "mpi";

  struct Place {
    int rank = 0;
    int size = 1;
  };

  struct Letter {
    int sender = 0;
    std::string bytes;
  };

  Place (*join)();
  void (*send)(int rank, int tag, std::string_view bytes);
  /// Does not wait.
  std::optional<Letter> (*receive)(int tag);
  void (*leave)();
  /// Ends every rank.
  void (*abort)(int status);
};

}  // namespace sdl
