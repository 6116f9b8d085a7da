#pragma once

namespace sdl {

class Evaluator;
struct SceneRequest;

/// Whether the requested file is a model, to be shown by itself.
bool is_model_scene(const SceneRequest& request);

/// Enters the text of a scene that frames and lights the model.
void enter_model_scene(Evaluator& ev);

}  // namespace sdl
