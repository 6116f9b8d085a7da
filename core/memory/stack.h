#pragma once

#include <cstddef>
#include <functional>

namespace sdl {

/// Runs `work` on a thread whose stack has that size, waits for it, and passes on what it throws.
void run_on_new_stack(std::size_t bytes, const std::function<void()>& work);

/// Runs one level of a recursion that may go deeper than any one stack allows.
void nest(const std::function<void()>& work);

}  // namespace sdl
