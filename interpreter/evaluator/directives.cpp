#include "interpreter/evaluator/directives.h"

#include <fmt/format.h>

#include "interpreter/blocks/statements.h"
#include "interpreter/evaluator/data_files.h"
#include "interpreter/evaluator/declarations.h"
#include "interpreter/evaluator/expansion.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/macros.h"
#include "interpreter/evaluator/references.h"
#include "interpreter/evaluator/strings.h"
#include "interpreter/provenance.h"
#include "scene/scene.h"

namespace sdl {
namespace {

constexpr double newest_version = 3.8;

void jump_past(Evaluator& ev, std::uint32_t index) { ev.stream.jump_to(ev.stream.token_at(index + 1)); }

/// The directive that the #end at `index` closes.
const Token& opener_of(Evaluator& ev, std::uint32_t index) {
  return ev.stream.token_at(ev.stream.token_at(index).jumps.next);
}

/// Reads the parentheses after a directive. Its jumps are good only if they end on the tape they began on.
template <class Read>
auto read_head(Evaluator& ev, Read read) {
  const Location at = ev.stream.last_location();
  const std::uint64_t visit = ev.stream.visit();
  ev.expect(TokenKind::LeftParen);
  const auto result = read();
  ev.expect(TokenKind::RightParen);
  if (ev.stream.visit() != visit) ev.fail(at, "this directive's ')' must be in the same macro or file");
  return result;
}

double read_float_head(Evaluator& ev) {
  return read_head(ev, [&] { return read_enclosed_float(ev); });
}

bool read_condition(Evaluator& ev, Keyword directive) {
  if (directive != Keyword::ifdef && directive != Keyword::ifndef) return is_true(read_float_head(ev));
  return read_head(ev, [&] { return read_is_defined(ev); }) == (directive == Keyword::ifdef);
}

/// Goes to the first branch whose condition holds.
void run_conditional(Evaluator& ev, const Token& directive) {
  for (const Token* branch = &directive; !read_condition(ev, branch->directive);) {
    branch = &ev.stream.token_at(branch->jumps.next);
    ev.stream.jump_to(*branch);
    ev.advance();
    if (branch->directive != Keyword::elseif) return;
  }
}

bool is_innermost(Evaluator& ev, const Token& opener) {
  return !ev.open_directives.empty() && ev.open_directives.back().opener == &opener;
}

OpenDirective& state_of(Evaluator& ev, const Token& opener) {
  if (!is_innermost(ev, opener)) {
    ev.fail(ev.stream.last_location(), "a #break has left the parentheses of a directive");
  }
  return ev.open_directives.back();
}

/// Leaves a loop or #switch.
void close(Evaluator& ev, const Token& opener) {
  state_of(ev, opener);
  ev.open_directives.pop_back();
  jump_past(ev, opener.jumps.end);
}

void test_while(Evaluator& ev, const Token& loop) {
  ev.stream.jump_to(loop);
  ev.advance();
  if (!is_true(read_float_head(ev))) close(ev, loop);
}

void run_while(Evaluator& ev, const Token& loop) {
  ev.open_directives.push_back({&loop, ev.stream.last_location()});
  test_while(ev, loop);
}

void test_for(Evaluator& ev, const OpenDirective& loop, double count) {
  loop.counter->writable() = numbers_of(count);
  const bool goes_on =
      loop.step > 0 ? count < loop.value + comparison_tolerance : count > loop.value - comparison_tolerance;
  if (goes_on) {
    ev.stream.jump_to(*loop.body);
  } else {
    close(ev, *loop.opener);
  }
}

void run_for(Evaluator& ev, const Token& directive) {
  OpenDirective loop{&directive, ev.stream.last_location()};
  ScopedName counter;
  const double start = read_head(ev, [&] {
    counter = read_scoped_name(ev);
    refuse_reserved(ev, loop.location, counter.name);
    ev.accept(TokenKind::Comma);
    const double first = read_enclosed_float(ev);
    ev.accept(TokenKind::Comma);
    loop.value = read_enclosed_float(ev);
    ev.accept(TokenKind::Comma);
    loop.step = ev.peek().kind == TokenKind::RightParen ? 1 : read_enclosed_float(ev);
    return first;
  });
  if (!is_true(loop.step)) ev.fail(loop.location, "the step of a #for loop must not be zero");

  const std::uint32_t level = counter.level_or(ev.scopes.level());
  loop.counter = VariableRef(ev.scopes.find_at(counter.name, level));
  if (!loop.counter) {
    loop.counter = ev.scopes.make_variable();
    ev.scopes.bind(counter.name, level, VariableRef(loop.counter.get()));
  }
  loop.body = &ev.stream.current();
  ev.open_directives.push_back(std::move(loop));
  test_for(ev, ev.open_directives.back(), start);
}

void step_for(Evaluator& ev, const OpenDirective& loop) {
  const auto* const count = std::get_if<Numbers>(loop.counter->find());
  if (count == nullptr || count->size != 1)
    ev.fail(loop.location, "this loop's counter is no longer a float");
  test_for(ev, loop, count->terms[0] + loop.step);
}

void run_switch(Evaluator& ev, const Token& directive) {
  const Location at = ev.stream.last_location();
  const double value = read_float_head(ev);
  ev.open_directives.push_back({.opener = &directive, .location = at, .value = value});
}

/// A #case or #range. Once one has matched, the later ones are fallen through.
void run_label(Evaluator& ev, const Token& label) {
  const auto [low, high] = read_head(ev, [&] {
    const double first = read_enclosed_float(ev);
    if (label.directive == Keyword::case_) {
      return std::pair(first - comparison_tolerance, first + comparison_tolerance);
    }
    ev.accept(TokenKind::Comma);
    return std::pair(first, read_enclosed_float(ev));
  });
  // One that is not directly inside its #switch labels nothing.
  if (label.jumps.end == 0 || !is_innermost(ev, opener_of(ev, label.jumps.end))) return;
  OpenDirective& choice = ev.open_directives.back();
  choice.has_matched |= low <= choice.value && choice.value <= high;
  if (!choice.has_matched) ev.stream.jump_to(ev.stream.token_at(label.jumps.next));
}

/// An #else or #elseif that is reached from the branch before it.
void end_branch(Evaluator& ev, const Token& next_branch) {
  const Token& opener = opener_of(ev, next_branch.jumps.end);
  if (opener.directive == Keyword::switch_) {
    state_of(ev, opener).has_matched = true;
  } else {
    jump_past(ev, next_branch.jumps.end);
  }
}

void end_macro(Evaluator& ev) {
  if (!ev.stream.in_macro()) ev.fail(ev.stream.last_location(), "this macro ends without having been called");
  ev.leave();
}

void run_end(Evaluator& ev, const Token& end) {
  const Token& opener = ev.stream.token_at(end.jumps.next);
  switch (opener.directive) {
    case Keyword::macro: return end_macro(ev);
    case Keyword::switch_: return close(ev, opener);
    case Keyword::while_: ev.count_step(); return test_while(ev, opener);
    case Keyword::for_: ev.count_step(); return step_for(ev, state_of(ev, opener));
    default: return;
  }
}

void run_break(Evaluator& ev, const Token& directive) {
  if (directive.jumps.end == 0) {
    ev.fail(ev.stream.last_location(), "#break must be inside a #switch, a loop or a macro");
  }
  const Token& opener = opener_of(ev, directive.jumps.end);
  if (opener.directive == Keyword::macro) {
    end_macro(ev);
  } else {
    close(ev, opener);
  }
}

void run_version(Evaluator& ev) {
  const Location at = ev.stream.last_location();
  // Includes set the version and put it back; only the scene's own #version gives up the `.sdl` defaults.
  const bool is_the_scenes_own = ev.stream.calls().empty();
  if (is_the_scenes_own) ev.builder.modern_defaults = false;
  const double version = read_held_float(ev);
  if (version > newest_version + 0.005) {
    ev.warn_once(at,
                 fmt::format("version {} is read as {}, the newest that is known", version, newest_version));
  }
  ev.set_version(version);
  if (is_the_scenes_own && ev.builder.has_defaults_of_3_8 != (version >= 3.8))
    ev.warn_once(at, "after #default, #version no longer changes the default pigment, finish and camera");
  // A pattern may be evaluated while the scene is read.
  GlobalSettings& settings = ev.scene.settings;
  if (!settings.noise_generator_is_set) settings.noise.generator = default_noise_generator(version);
  if (ev.peek_held().kind == TokenKind::Semicolon) ev.advance();
}

void run_include(Evaluator& ev, Location at) {
  const std::string name = read_file_name(ev);
  ev.include(name, at);
  // POV-Ray 3.8 has such macros in that file, but an installed 3.7's would be found first.
  if (ev.version() >= 3.8 && name == "colors.inc") ev.include("sdl/cielab.inc", at);
}

std::string read_message(Evaluator& ev) {
  std::string text = read_string(ev);
  text.erase(text.find_last_not_of(" \r\n") + 1);
  text.erase(0, text.find_first_not_of(" \r\n"));
  return text;
}

void run_default(Evaluator& ev) {
  const ObservedPassage passage(ev, ExpansionObserver::Passage::Defaults);
  ev.builder.defaults_are_chosen = true;
  read_defaults(ev.reader);
}

void run_debug(Evaluator& ev) {
  const std::string text = read_string(ev);
  if (ev.request.on_debug) ev.request.on_debug(text);
}

}  // namespace

void run_directive(Evaluator& ev) {
  const Token& directive = ev.stream.current();
  const Location at = ev.stream.location();
  ev.advance();
  switch (directive.directive) {
    case Keyword::declare: return run_declare(ev);
    case Keyword::local: return run_local(ev);
    case Keyword::undef: return run_undef(ev);
    case Keyword::macro: return define_macro(ev, directive);
    case Keyword::if_:
    case Keyword::ifdef: return run_conditional(ev, directive);
    case Keyword::ifndef:
      if (ev.request.provenance != nullptr) ev.request.provenance->note_default(ev, directive);
      return run_conditional(ev, directive);
    case Keyword::elseif:
    case Keyword::else_: return end_branch(ev, directive);
    case Keyword::while_: ev.count_step(); return run_while(ev, directive);
    case Keyword::for_: ev.count_step(); return run_for(ev, directive);
    case Keyword::switch_: return run_switch(ev, directive);
    case Keyword::case_:
    case Keyword::range: return run_label(ev, directive);
    case Keyword::break_: return run_break(ev, directive);
    case Keyword::end: return run_end(ev, directive);
    case Keyword::include: return run_include(ev, at);
    case Keyword::version: return run_version(ev);
    case Keyword::default_: return run_default(ev);
    case Keyword::debug: return run_debug(ev);
    case Keyword::warning: return ev.warn(at, read_message(ev));
    case Keyword::error: ev.fail(at, read_message(ev));
    case Keyword::fopen: return run_fopen(ev);
    case Keyword::fclose: return run_fclose(ev);
    case Keyword::read: return run_read(ev);
    case Keyword::write: return run_write(ev);
    case Keyword::render:
    case Keyword::statistics:
      ev.warn_once(at, fmt::format("#{} is obsolete; use #debug", spelling(directive.directive)));
      return run_debug(ev);
    default: ev.fail(at, fmt::format("'#{}' is not a directive", spelling(directive.directive)));
  }
}

bool pass_if_end(Evaluator& ev, bool of_conditionals) {
  const Token& token = ev.stream.current();
  const Keyword word = token.directive;
  const bool leaves_branch = word == Keyword::else_ || word == Keyword::elseif || word == Keyword::break_;
  if (word != Keyword::end && !(leaves_branch && token.jumps.end != 0)) return false;
  const Keyword ended =
      (word == Keyword::end ? ev.stream.token_at(token.jumps.next) : opener_of(ev, token.jumps.end))
          .directive;
  if (ended == Keyword::while_ || ended == Keyword::for_) return false;
  if (ended != Keyword::macro && !of_conditionals) return false;
  const Location last = ev.stream.last_location();
  run_directive(ev);
  ev.stream.set_last_location(last);
  return true;
}

}  // namespace sdl
