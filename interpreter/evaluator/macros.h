#pragma once

#include "interpreter/evaluator/evaluator.h"

namespace sdl {

/// Starts after the directive.
void define_macro(Evaluator& ev, const Token& directive);

/// Starts at the `(` after the macro's name, which stood at `at`. Passes the arguments, and enters the body.
void call_macro(Evaluator& ev, Macro macro, Symbol name, Location at);

}  // namespace sdl
