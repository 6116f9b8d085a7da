// libFuzzer's entry points. It ignores arguments that start with two dashes, so `--NAME` picks the target.

#include <cstdint>
#include <cstdlib>
#include <random>

#include "tests/fuzz/scratch.h"
#include "tests/fuzz/targets.h"

namespace {

const sdl::fuzz::Target* chosen = nullptr;

/// False if the text has no number from `from` on.
bool make_number_extreme(std::string& text, std::size_t from, std::size_t choice) {
  constexpr const char* extremes[] = {"0",     "-1",         "1e-320",      "1e-160", "1e-40",
                                      "1e-9",  "1e308",      "-1e308",      "1e160",  "1e39",
                                      "-1e18", "2147483647", "-2147483648", "65536"};
  constexpr const char* digits = "0123456789.";
  const std::size_t digit = text.find_first_of(digits, from);
  if (digit == std::string::npos) return false;
  const std::size_t first = text.find_last_not_of(digits, digit) + 1;
  text.replace(first, text.find_first_not_of(digits, digit) - first, extremes[choice % std::size(extremes)]);
  return true;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

/// Nearly every change of a byte gives a syntax error. A changed number gets as far as the shapes and the
/// renderer.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  std::mt19937 random(seed);
  std::string text(reinterpret_cast<const char*>(bytes), size);
  const std::size_t from = random() % (size + 1);
  if (random() % 2 == 0 && make_number_extreme(text, from, random()) && text.size() <= room) {
    return text.copy(reinterpret_cast<char*>(bytes), room);
  }
  return LLVMFuzzerMutate(bytes, size, room);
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
