#pragma once

#include "interpreter/evaluator/evaluator.h"

// What gives names their values: declarations, arrays and macros.
namespace sdl {

/// Passes a name that a scene may declare, as it is written.
Symbol read_name(Evaluator& ev);

/// Passes a name, as it is written, and any array indexes after it. Null if the name is unknown.
VariableRef read_variable(Evaluator& ev);

/// Passes the argument of `#ifdef` or `defined`.
bool read_is_defined(Evaluator& ev);

/// Passes the `;` after a numeric value, which old scenes may leave out.
void expect_semicolon(Evaluator& ev);

/// Each starts after its directive.
void run_declare(Evaluator& ev);
void run_local(Evaluator& ev);
void run_undef(Evaluator& ev);
void define_macro(Evaluator& ev, const Token& directive);

/// Passes the macro's name and arguments, and enters its body.
void call_macro(Evaluator& ev, Macro macro);

}  // namespace sdl
