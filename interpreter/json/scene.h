#pragma once

#include <filesystem>

namespace sdl {

class Evaluator;

bool is_json_scene(const std::filesystem::path& file);
/// For text that has no name. No scene in the language starts as JSON does.
bool looks_like_json(std::string_view text);

/// Turns the requested JSON file into tokens, enters them and calls `run`. Errors, those of `run` among them,
/// are made to name their primitive and key.
void run_json_scene(Evaluator& ev, void (*run)(Evaluator&));

}  // namespace sdl
