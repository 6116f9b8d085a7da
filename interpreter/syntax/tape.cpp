#include "interpreter/syntax/tape.h"

#include <limits>

#include "interpreter/diagnostics/sources.h"
#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/parser.h"
#include "interpreter/syntax/scanner.h"
#include "interpreter/syntax/syntax_error.h"

namespace sdl {
namespace {

constexpr std::size_t large_file_bytes = std::size_t{2} << 20;
/// Few enough that a tape is still in the processor's cache when it runs.
constexpr std::size_t tokens_per_part = 16'384;

/// A stray character outside any directive's body is sure to be run. If one comes before the fault that
/// stopped the scanner or parser, it is the likelier cause: the file may not be a scene at all.
SyntaxError earliest_fault(const Tape& tape, const SyntaxError& stopped) {
  int open_bodies = 0;
  for (const Token& token : tape.tokens) {
    if (token.offset >= stopped.offset) break;
    if (token.kind == TokenKind::Invalid && open_bodies == 0)
      return {token.offset, tape.strings[token.index]};
    if (token.kind == TokenKind::Directive)
      open_bodies += token.directive == Keyword::end ? -1 : opens_body(token.directive);
  }
  return stopped;
}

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
  } catch (const SyntaxError& stopped) {
    const SyntaxError error = earliest_fault(*tape, stopped);
    throw SceneError({.place = state_->sources.place({tape->file, error.offset}), .message = error.message});
  }
  return tape;
}

bool TapeReader::finished() const { return state_->scanner.finished(); }

}  // namespace sdl
