#include "interpreter/evaluator/evaluator.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "interpreter/evaluator/directives.h"
#include "interpreter/evaluator/expansion.h"
#include "interpreter/evaluator/extensions.h"
#include "interpreter/evaluator/macros.h"
#include "interpreter/evaluator/references.h"
#include "interpreter/json/scene.h"
#include "interpreter/model_scene.h"
#include "interpreter/profile.h"
#include "interpreter/provenance.h"
#include "io/files.h"

namespace sdl {

namespace fs = std::filesystem;

Evaluator::Evaluator(const SceneRequest& scene_request, FileCache& file_cache, TapeFeed scene_file,
                     Scene& target)
    : request(scene_request),
      files(file_cache),
      folders(request),
      scene(target),
      stream(std::move(scene_file)),
      member_word_(files.symbols.intern("(member)")),
      // The last quarter is for what lies between two checks, and for the work on a finished block.
      stack_floor_(static_cast<const char*>(__builtin_frame_address(0)) - limits::evaluation_stack / 4 * 3) {
  builder.picture_size = {request.width, request.height};
  define_built_in_names();
  if (request.version) {
    set_version(*request.version);
  } else if (has_extension(request.file, ".sdl") || is_json_scene(request.file) || is_model_scene(request)) {
    builder.modern_defaults = true;
    set_version(3.7);
  }
}

void Evaluator::define_built_in_names() {
  const Clock& clock = request.clock;
  const std::pair<std::string_view, Numbers> numbers[] = {
      {"pi", {{pi}}},
      {"true", {{1}}},
      {"yes", {{1}}},
      {"on", {{1}}},
      {"false", {{0}}},
      {"no", {{0}}},
      {"off", {{0}}},
      {"x", {{1, 0, 0}, 3}},
      {"y", {{0, 1, 0}, 3}},
      {"z", {{0, 0, 1}, 3}},
      {"t", {{0, 0, 0, 1}, 4}},
      {"u", {{1, 0}, 2}},
      {"v", {{0, 1}, 2}},
      // It starts as 3.7 although the scene counts as older, as in POV-Ray.
      {"version", {{3.7}}},
      {"clock", {{clock.value}}},
      {"clock_on", numbers_of(clock.on ? 1 : 0)},
      {"clock_delta", {{clock.delta}}},
      {"initial_clock", {{clock.initial}}},
      {"final_clock", {{clock.final}}},
      {"frame_number", numbers_of(clock.frame)},
      {"initial_frame", numbers_of(clock.initial_frame)},
      {"final_frame", numbers_of(clock.final_frame)},
      {"image_width", numbers_of(request.width)},
      {"image_height", numbers_of(request.height)},
  };
  for (const auto& [word, value] : numbers) set_global(intern(word), value);
  set_global(intern("input_file_name"), SharedString(request.file.string()));
}

Symbol Evaluator::intern(std::string_view word) {
  const Symbol symbol = files.symbols.intern(word);
  scopes.make_room(files.symbols.size());
  return symbol;
}

void Evaluator::set_global(Symbol name, Value value) {
  VariableRef variable = scopes.make_variable();
  variable->value = std::move(value);
  scopes.bind(name, Scopes::global_level, std::move(variable));
}

void Evaluator::set_version(double number) {
  version_ = number;
  if (!builder.defaults_are_chosen) builder.has_defaults_of_3_8 = number >= 3.8;
  set_global(symbol_of(Keyword::version), numbers_of(number));
}

const Token& Evaluator::settle() {
  if (builder.block_depth == held_block_depth) return pass_ends(false);
  const ObservedPassage passage(*this, ExpansionObserver::Passage::Detour);
  check_stack();
  const Location last = stream.last_location();
  for (bool moved = true; moved;) {
    const Token& token = stream.current();
    switch (token.kind) {
      case TokenKind::Directive: run_directive(*this); break;
      case TokenKind::Word: moved = !is_settled(token) && run_word(token); break;
      case TokenKind::End: moved = pass_end_of_tape(); break;
      case TokenKind::Invalid: fail(stream.location(), stream.string(token));
      default: moved = false;
    }
  }
  stream.set_last_location(last);
  return stream.current();
}

/// Calls a macro or selects a member, if the word and the token after it ask for that.
bool Evaluator::run_word(const Token& word) {
  const Location at = stream.location();
  const Value* const value = named_by(word);
  const TokenKind next = stream.following().kind;
  if (const auto* const macro = std::get_if<Macro>(value); macro && next == TokenKind::LeftParen) {
    advance();
    call_macro(*this, *macro, word.symbol, at);
    return true;
  }
  if (!selects_from(value, next) && !at_scope(*this)) return false;
  Reference reference = read_reference(*this);
  const auto* const macro = reference.variable ? std::get_if<Macro>(&reference.variable->value) : nullptr;
  if (macro != nullptr && stream.current().kind == TokenKind::LeftParen) {
    call_macro(*this, *macro, reference.name, at);
    return true;
  }
  member_origin_ = {reference.name, reference.level};
  scopes.bind(member_word_, Scopes::global_level, std::move(reference.variable));
  stream.stand_in(member_word_, at);
  return false;
}

const Token& Evaluator::pass_ends(bool of_conditionals) {
  const ObservedPassage passage(*this, ExpansionObserver::Passage::Detour);
  for (;;) {
    const Token& token = stream.current();
    const bool moved = token.kind == TokenKind::End
                           ? pass_end_of_tape()
                           : token.kind == TokenKind::Directive && pass_if_end(*this, of_conditionals);
    if (!moved) return stream.current();
  }
}

bool Evaluator::pass_end_of_tape() {
  if (read_on()) return true;
  if (stream.calls().empty()) return false;
  leave();
  return true;
}

bool Evaluator::read_on() {
  const ObservedPassage passage(*this, ExpansionObserver::Passage::Detour);
  try {
    if (!stream.read_on()) return false;
  } catch (SceneError& error) {
    add_call_chain(error.diagnostic);
    throw;
  }
  scopes.make_room(files.symbols.size());
  check_time();
  return true;
}

void Evaluator::include(const std::string& written_name, Location at) {
  if (stream.include_depth() >= limits::include_depth) {
    fail(at, fmt::format("includes are nested more than {} deep", limits::include_depth));
  }
  count_step();
  const std::string name = with_extension(*this, written_name, at, {".inc"});
  const BuiltInInclude* const built_in = find_built_in_include(name);
  if (built_in == nullptr) return enter_file(open_file(find_file(name, at), at), at);
  if (const auto path = look_for_file(name, at)) return enter_file(open_file(*path, at), at);
  if (name != built_in->name)
    warn_once(at, fmt::format("no file is named '{}'; using '{}'", name, built_in->name));
  enter_file(files.open(*built_in), at);
}

void Evaluator::enter_file(TapeFeed file, Location from) {
  scopes.make_room(files.symbols.size());
  scopes.open_level();
  stream.enter_file(std::move(file), from);
}

void Evaluator::leave() {
  if (request.profile != nullptr) request.profile->sample(*this);
  scopes.close_level();
  stream.leave();
}

TapeFeed Evaluator::open_file(const fs::path& path, Location at) {
  try {
    request.announce(path, FileUse::Parsed);
    return files.open(path);
  } catch (const InputError& error) {
    fail(at, error.what());
  } catch (SceneError& error) {
    error.diagnostic.notes.push_back({files.sources.place(at), "in the file that is named here"});
    add_call_chain(error.diagnostic);
    throw;
  }
}

std::optional<fs::path> Evaluator::look_for_file(const std::string& name, Location at) {
  const fs::path asking_file = at.file == 0 ? fs::path() : files.sources.path(at.file);
  std::optional<Folders::Found> found = folders.find(name, asking_file);
  if (request.spares_disk()) {
    // A stand-in may be on no disk.
    for (const fs::path& folder : folders.searched(asking_file)) {
      if (files.stand_in_for(folder / name) != nullptr) found = {folder / name};
      if (found && found->path == folder / name) break;
    }
  }
  if (!found) {
    for (const fs::path& folder : folders.searched(asking_file))
      request.announce(folder / name, FileUse::Missing);
    return std::nullopt;
  }
  if (found->is_inexact) {
    warn_once(at, fmt::format("no file is named '{}'; using '{}'", name, found->path.string()));
  }
  if (request.on_file) request.on_file(found->path);
  request.announce(found->path, FileUse::Found);
  return found->path;
}

fs::path Evaluator::find_file(const std::string& name, Location at) {
  if (const auto path = look_for_file(name, at)) return *path;
  const char* const remedy = comes_with_povray(name) ? "; Debian's package povray-includes has it" : "";
  Diagnostic diagnostic = diagnose(at, fmt::format("cannot find the file '{}'{}", name, remedy));
  std::string searched;
  for (const fs::path& folder : folders.searched(at.file == 0 ? fs::path() : files.sources.path(at.file))) {
    searched += folder.empty() ? "the working directory" : ", " + folder.string();
  }
  diagnostic.notes.push_back({{}, fmt::format("looked in {}; -L adds a folder", searched)});
  if (request.sandbox) {
    diagnostic.notes.push_back(
        {{}, "the sandbox hides all files outside the scene's folder and the library folders"});
  }
  throw SceneError(std::move(diagnostic));
}

void Evaluator::check_time() {
  if (request.profile != nullptr) request.profile->sample(*this);
  const bool is_cancelled = request.cancelled != nullptr && request.cancelled->load();
  const std::optional<double>& limit = request.time_limit_seconds;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
  if (!is_cancelled && !(limit && spent.count() > *limit)) return;

  const std::string reason =
      is_cancelled ? "cancelled" : fmt::format("the time limit of {} s ran out", *limit);
  std::vector<Location> loops;
  for (const OpenDirective& open : open_directives) {
    if (open.opener->directive != Keyword::switch_) loops.push_back(open.location);
  }
  if (loops.empty()) fail(stream.last_location(), reason + " here");
  Diagnostic diagnostic = diagnose(loops.back(), reason + " in this loop");
  if (loops.size() > 1) diagnostic.notes.push_back({files.sources.place(loops.front()), "inside this loop"});
  throw SceneError(std::move(diagnostic));
}

}  // namespace sdl
