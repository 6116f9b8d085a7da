#pragma once

#include "interpreter/evaluator/evaluator.h"

// Calls that give numbers: built-in functions, and declared functions and splines. Each `token` must be the
// current one, from `peek`.
namespace sdl {

bool starts_call(Evaluator& ev, const Token& token);
/// Fails if the token starts no call.
Numbers read_call(Evaluator& ev, const Token& token);

/// `Evaluator::fail_expected`, with the built-in functions among the spelling suggestions.
[[noreturn]] void fail_expected_operand(Evaluator& ev, std::string_view what);

}  // namespace sdl
