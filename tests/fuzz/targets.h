#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "interpreter/diagnostics/diagnostic.h"

namespace sdl::fuzz {

/// Gives any bytes to one of our readers. It returns if they are taken or refused, and otherwise crashes or
/// throws.
struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

std::span<const Target> targets();

/// Reads a scene in a sandbox around the scratch folder, and renders a few pixels. Returns the error, if any.
/// Without a text, the file of that name is read.
std::optional<Diagnostic> try_scene(
    std::optional<std::string> text, std::string_view name = "fuzzed.pov",
    std::function<void(const Diagnostic&)> on_warning = [](const Diagnostic& warning) { to_text(warning); });

}  // namespace sdl::fuzz
