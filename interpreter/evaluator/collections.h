#pragma once

#include "interpreter/evaluator/evaluator.h"

// Arrays and dictionaries as they are written. Each reader starts after its word.
namespace sdl {

SharedArray read_array(Evaluator& ev);
SharedDictionary read_dictionary(Evaluator& ev);

}  // namespace sdl
