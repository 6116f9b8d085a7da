#pragma once

#include <stdexcept>

namespace sdl {

/// Bad input, described for the user, from code that does not know where in a scene it was named. The
/// interpreter adds the location.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace sdl
