#pragma once

#include "interpreter/evaluator/evaluator.h"

// The directives by which a scene reads and writes files of its own. Each starts after its directive.
namespace sdl {

void run_fopen(Evaluator& ev);
void run_fclose(Evaluator& ev);
void run_read(Evaluator& ev);
void run_write(Evaluator& ev);

}  // namespace sdl
