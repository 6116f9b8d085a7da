#include <mpi.h>

#include <climits>

#include "app/mpi_module.h"
#include "core/error.h"

// MPI's default handler ends the job on any error, so no return value needs checking.

namespace sdl {
namespace {

MpiModule::Place join() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) throw InputError("this MPI library does not work with threads");
  MpiModule::Place place;
  MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &place.size);
  return place;
}

void send(int rank, int tag, std::string_view bytes) {
  if (bytes.size() > INT_MAX) throw InputError("a frame of over 2 GiB cannot be sent between ranks");
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, tag, MPI_COMM_WORLD);
}

std::optional<MpiModule::Letter> receive(int tag) {
  int waiting = 0;
  MPI_Status status;
  MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &waiting, &status);
  if (waiting == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  MpiModule::Letter letter{status.MPI_SOURCE, std::string(size, '\0')};
  MPI_Recv(letter.bytes.data(), size, MPI_BYTE, letter.sender, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return letter;
}

}  // namespace

extern "C" const MpiModule sdlrender_mpi{join, send, receive, [] { MPI_Finalize(); },
                                         [](int status) { MPI_Abort(MPI_COMM_WORLD, status); }};

}  // namespace sdl
