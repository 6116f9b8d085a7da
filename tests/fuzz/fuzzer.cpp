// libFuzzer's entry points. It ignores arguments that start with two dashes, so `--NAME` picks the target.

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/scratch.h"
#include "tests/fuzz/targets.h"

namespace {
const sdl::fuzz::Target* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  for (const sdl::fuzz::Target& target : sdl::fuzz::targets()) {
    for (const char* const argument : std::span(*arguments, *count)) {
      if (argument == "--" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen == nullptr) std::exit(EXIT_FAILURE);
  sdl::fuzz::scratch_folder();
  sdl::fuzz::Allowance::seconds = 0.1;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
