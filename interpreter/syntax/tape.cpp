#include "interpreter/syntax/tape.h"

#include <limits>

#include "interpreter/diagnostics/sources.h"
#include "interpreter/syntax/parser.h"
#include "interpreter/syntax/scanner.h"
#include "interpreter/syntax/syntax_error.h"

namespace sdl {
namespace {

constexpr std::size_t large_file_bytes = std::size_t{2} << 20;
/// Few enough that a tape is still in the processor's cache when it runs.
constexpr std::size_t tokens_per_part = 16'384;

}  // namespace

struct TapeReader::State {
  const Sources& sources;
  std::uint32_t file;
  Scanner scanner;
};

TapeReader::TapeReader(const Sources& sources, std::uint32_t file, SymbolTable& symbols)
    : state_(std::make_unique<State>(State{sources, file, Scanner(sources.text(file), symbols)})) {}

TapeReader::~TapeReader() = default;

std::shared_ptr<const Tape> TapeReader::next() {
  const auto tape = std::make_shared<Tape>();
  tape->file = state_->file;
  const std::size_t bytes = state_->sources.text(tape->file).size();
  const bool in_parts = bytes > large_file_bytes;
  tape->tokens.reserve(in_parts ? tokens_per_part + tokens_per_part / 8 : bytes / 4);
  if (in_parts) tape->numbers.reserve(2 * tokens_per_part);
  try {
    state_->scanner.fill(*tape, in_parts ? tokens_per_part : std::numeric_limits<std::size_t>::max());
    parse(*tape);
  } catch (const SyntaxError& error) {
    throw SceneError({.place = state_->sources.place({tape->file, error.offset}), .message = error.message});
  }
  return tape;
}

bool TapeReader::finished() const { return state_->scanner.finished(); }

}  // namespace sdl
