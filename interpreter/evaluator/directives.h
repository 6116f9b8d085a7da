#pragma once

#include "interpreter/evaluator/evaluator.h"

namespace sdl {

/// Runs the directive that is the current token.
void run_directive(Evaluator& ev);

/// Runs the current directive only if all that it does is to end a macro or, if asked, a conditional.
bool pass_if_end(Evaluator& ev, bool of_conditionals);

}  // namespace sdl
