#pragma once

#include "interpreter/reader.h"

namespace sdl {

/// As `fail_expected`, where the `}` of `block` could come. If that seems to be missing, the error is at its
/// `{`.
[[noreturn]] void fail_unclosed(Evaluator& ev, Location block, std::string_view what,
                                std::span<const Keyword> candidates = {});

}  // namespace sdl
