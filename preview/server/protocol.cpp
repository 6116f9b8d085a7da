#include "preview/server/protocol.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "preview/editor/origins.h"
#include "preview/session.h"

namespace sdl::preview {
namespace {

using Json = nlohmann::json;

double number_in(const Json& command, const char* key) {
  const double value = command.at(key).get<double>();
  if (!(std::abs(value) <= 1e15)) throw InputError("that number is too large");
  return value;
}

std::uint32_t index_in(const Json& command, const char* key, std::uint32_t count = ~0U) {
  const double value = number_in(command, key);
  if (value < 0 || value >= count) throw BadCommand(std::string(key) + " is out of range");
  return static_cast<std::uint32_t>(value);
}

Vec2 pair_in(const Json& command) { return {number_in(command, "x"), number_in(command, "y")}; }

std::optional<double> value_in(const Json& command) {
  return command.at("value").is_null() ? std::nullopt : std::optional(number_in(command, "value"));
}

Editor& editor_of(State& state) {
  if (!state.editor) throw InputError("no scene has been read yet");
  return *state.editor;
}

/// A command may say which selection it means, since another tab may have made a new one.
Editor& editor_for_vertex(const Json& command, State& state) {
  if (command.value("selection", Json(state.picks)) != state.picks)
    throw InputError("that vertex is no longer selected");
  return editor_of(state);
}

void pick(const Json& command, State& state) {
  editor_of(state).pick(pair_in(command));
  ++state.picks;
}

const char* name_of(std::optional<Integrator> integrator) {
  return !integrator ? "scene" : integrator == Integrator::Path ? "path" : "classic";
}

void set_integrator(const Json& command, State& state) {
  const auto name = command.at("name").get<std::string>();
  for (const auto choice :
       std::initializer_list<std::optional<Integrator>>{{}, Integrator::Classic, Integrator::Path}) {
    if (name != name_of(choice)) continue;
    state.settings.integrator = choice;
    return;
  }
  throw BadCommand("unknown integrator");
}

void set_number(const Json& command, State& state) {
  // The name becomes scene text, so it must be one that the scene gave.
  const Provenance::NumberDefault* const known =
      editor_of(state).reading().find_default(command.at("name").get<std::string>());
  if (known == nullptr) throw InputError("the scene has no such default");
  if (const std::optional<double> value = value_in(command)) {
    state.inputs.numbers[known->name] = *value;
  } else {
    state.inputs.numbers.erase(known->name);
  }
}

struct Command {
  std::string_view name;
  Effect effect;
  void (*run)(const Json&, State&);
  bool writes_files = false;
};

constexpr Command commands[] = {
    {"orbit", Effect::Paint, [](const Json& c, State& s) { editor_of(s).viewpoint.orbit(pair_in(c)); }},
    {"pan", Effect::Paint, [](const Json& c, State& s) { editor_of(s).viewpoint.pan(pair_in(c)); }},
    {"zoom", Effect::Paint, [](const Json& c, State& s) { editor_of(s).viewpoint.zoom(number_in(c, "y")); }},
    {"reset_camera", Effect::Paint, [](const Json&, State& s) { editor_of(s).reset_viewpoint(); }},
    {"integrator", Effect::Paint, set_integrator},
    {"clock", Effect::Read, [](const Json& c, State& s) { s.inputs.clock = value_in(c); }},
    {"number", Effect::Read, set_number},
    {"pick", Effect::None, pick},
    {"deselect", Effect::None, [](const Json&, State& s) { editor_of(s).deselect(); }},
    {"drag", Effect::Paint,
     [](const Json& c, State& s) {
       editor_for_vertex(c, s).drag(index_in(c, "vertex"), pair_in(c), index_in(c, "gesture"));
     }},
    {"release", Effect::Settle, [](const Json&, State& s) { editor_of(s); }},
    {"place", Effect::Settle,
     [](const Json& c, State& s) {
       editor_for_vertex(c, s).place(index_in(c, "vertex"), static_cast<int>(index_in(c, "axis", 3)),
                                     number_in(c, "value"), index_in(c, "gesture"));
     }},
    {"undo", Effect::Settle, [](const Json&, State& s) { editor_of(s).edits.undo(); }},
    {"redo", Effect::Settle, [](const Json&, State& s) { editor_of(s).edits.redo(); }},
    {"save", Effect::Read, [](const Json&, State& s) { s.notify(editor_of(s).edits.save()); }, true},
    {"save_view", Effect::Read, [](const Json&, State& s) { s.notify(editor_of(s).save_view()); }, true},
    {"dismiss", Effect::None, [](const Json&, State& s) { s.losses.clear(); }},
};

Json json_of(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }

Json json_of(const std::optional<Vec2>& place) { return place ? Json{place->x, place->y} : Json(); }

Json json_of(const SourcePlace& place, const std::string& message) {
  return {{"message", message},     {"file", place.file},       {"line", place.line},
          {"column", place.column}, {"excerpt", place.excerpt}, {"caret", place.caret}};
}

/// The message, then its notes.
Json json_of(const Diagnostic& diagnostic) {
  Json remarks = Json::array({json_of(diagnostic.place, diagnostic.message)});
  for (const Diagnostic::Note& note : diagnostic.notes) remarks.push_back(json_of(note.place, note.message));
  return remarks;
}

Json json_of(const Editor::Handle& handle) {
  return {{"vertex", handle.name},
          {"position", json_of(handle.position)},
          {"at", json_of(handle.at)},
          {"hidden", handle.is_hidden},
          {"moved", handle.is_moved},
          {"source", handle.source->place},
          {"obstacle", handle.source->obstacle}};
}

Json json_of(const std::optional<CameraHome>& home) {
  if (!home) return nullptr;
  return {{"file", std::filesystem::path(home->file).filename().string()}, {"replaces", home->replaces}};
}

Json selection_of(const State& state) {
  const Editor& editor = *state.editor;
  const std::optional<Selection>& selection = editor.selection();
  if (!selection) return nullptr;
  Json handles = Json::array();
  for (const Editor::Handle& handle : editor.handles()) handles.push_back(json_of(handle));
  return {{"number", state.picks},
          {"origin", json_of(selection->origin)},
          {"point", json_of(editor.selected_point())},
          {"normal", json_of(selection->normal)},
          {"at", json_of(editor.viewpoint.project(editor.selected_point()))},
          {"handles", handles},
          {"edges", selection->cage.edges},
          {"partial", selection->cage.is_partial},
          {"centred", editor.is_centred()},
          {"draggable", editor.viewpoint.is_flat()}};
}

Json sliders_of(const State& state) {
  Json sliders = Json::array();
  for (const Provenance::NumberDefault& number : state.editor->reading().defaults()) {
    const auto set = state.inputs.numbers.find(number.name);
    const bool is_set = set != state.inputs.numbers.end();
    sliders.push_back({{"name", number.name},
                       {"written", number.written},
                       {"whole", state.editor->reading().is_written_whole(number)},
                       {"value", is_set ? set->second : number.in_force},
                       {"changed", is_set}});
  }
  return sliders;
}

Json scene_of(const State& state) {
  if (!state.editor) return nullptr;
  const Editor& editor = *state.editor;
  const Edits::Summary edits = editor.edits.summary();
  const Integrator own =
      editor.reading().scene().settings.path_tracing ? Integrator::Path : Integrator::Classic;
  const CameraText camera = editor.camera_text();
  const std::optional<Diagnostic> camera_origin = describe_camera(editor.reading());
  return {{"integrator", name_of(state.settings.integrator.value_or(own))},
          {"ownIntegrator", name_of(own)},
          {"chosenIntegrator", name_of(state.settings.integrator)},
          {"camera", camera.exists() ? camera.block(camera.items()) + "\n" : ""},
          {"cameraMoved", editor.viewpoint.is_moved()},
          {"cameraOrigin", camera_origin ? json_of(*camera_origin) : Json()},
          {"cameraHome", camera.exists() ? json_of(editor.camera_home()) : Json()},
          {"sliders", sliders_of(state)},
          {"selection", selection_of(state)},
          {"measures", editor.reading().provenance().measures_objects},
          {"savable", edits.savable},
          {"unsavable", edits.unsavable},
          {"canUndo", edits.can_undo},
          {"canRedo", edits.can_redo}};
}

}  // namespace

void run_command(const std::string& text, Session& session) {
  try {
    const Json command = Json::parse(text);
    const auto name = command.at("do").get<std::string>();
    for (const Command& known : commands) {
      if (known.name != name) continue;
      if (known.writes_files && !session.request().may_save) throw InputError("--sandbox saves nothing");
      return session.change(known.effect, [&](State& state) { known.run(command, state); });
    }
    throw BadCommand("unknown command");
  } catch (const Json::exception& error) {
    throw BadCommand(error.what());
  }
}

std::string state_text(Session& session) {
  constexpr const char* activities[] = {"reading", "rendering", "idle"};
  const SceneRequest& request = session.request().scene;
  const Session::Lock state = session.lock();
  Json warnings = Json::array();
  for (const auto* list : {&state->scene_warnings, &state->render_warnings}) {
    for (const Diagnostic& warning : *list) warnings.push_back(json_of(warning));
  }
  const bool has_span = request.clock.initial != request.clock.final;
  const Json whole{{"version", state->version},
                   {"revision", state->revision},
                   {"answered", state->answered},
                   {"file", request.file.filename().string()},
                   {"width", request.width},
                   {"height", request.height},
                   {"picture", state->picture ? state->picture->number : 0},
                   {"activity", activities[static_cast<int>(state->activity)]},
                   {"stage", state->stage},
                   {"progress", state->progress},
                   {"seconds", state->seconds},
                   {"error", state->error ? json_of(*state->error) : Json()},
                   {"warnings", warnings},
                   {"notice", {{"number", state->notice_number}, {"text", state->notice}}},
                   {"losses", state->losses},
                   {"maySave", session.request().may_save},
                   {"clock",
                    {{"value", state->inputs.clock.value_or(request.clock.value)},
                     {"from", has_span ? request.clock.initial : 0},
                     {"to", has_span ? request.clock.final : 1},
                     {"changed", state->inputs.clock.has_value()}}},
                   {"scene", scene_of(*state)}};
  return whole.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace sdl::preview
