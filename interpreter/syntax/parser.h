#pragma once

#include "interpreter/syntax/tape.h"

namespace sdl {

/// Parses scanned tokens by grammar/SdlParser.g4, and gives the directives their jumps. Throws `SyntaxError`
/// if they do not nest. Other faults are errors only where they run, so they are left to the evaluator.
/// Returns the number of statements that were read as fragments; `misfits` gets, for each, the offset of the
/// token that fitted nowhere.
int parse(Tape& tape, std::vector<std::uint32_t>* misfits = nullptr);

}  // namespace sdl
