#pragma once

#include "interpreter/evaluator/evaluator.h"

// The directives by which a scene reads and writes files of its own. Each starts after its directive.
namespace sdl {

void run_fopen(Evaluator& ev);
void run_fclose(Evaluator& ev);
void run_read(Evaluator& ev);
void run_write(Evaluator& ev);

/// Fails unless all that the scene wrote has reached its files, including those that it never closed.
void finish_data_files(Evaluator& ev);

}  // namespace sdl
