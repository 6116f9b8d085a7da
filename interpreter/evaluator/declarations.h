#pragma once

#include "interpreter/evaluator/evaluator.h"

// What gives names their values.
namespace sdl {

/// Reads whatever may follow the `=` of a declaration.
void read_value(Evaluator& ev, Value& value);

/// What a declaration changes or makes.
struct Target {
  Symbol name{};
  std::uint32_t level = Scopes::global_level;  ///< Of a new variable.
  VariableRef variable;                        ///< Null if it is new.
};

/// Passes a name or member that is to get a value, as after `#declare` or `#local`.
Target read_target(Evaluator& ev, bool is_local);
void assign(Evaluator& ev, Target& target, Value&& value);

/// Passes the `;` after a numeric value, which old scenes may leave out.
void expect_semicolon(Evaluator& ev);

/// Each starts after its directive.
void run_declare(Evaluator& ev);
void run_local(Evaluator& ev);
void run_undef(Evaluator& ev);

}  // namespace sdl
