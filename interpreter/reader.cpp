#include "interpreter/reader.h"

#include <fmt/format.h>

#include "interpreter/blocks/object.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/strings.h"
#include "scene/scene.h"

namespace sdl {
namespace {

bool describes_geometry(Keyword block) {
  std::vector<Keyword> blocks = object_keywords();
  blocks.insert(blocks.end(), {Keyword::camera, Keyword::contained_by, Keyword::looks_like, Keyword::motion,
                               Keyword::projected_through, Keyword::spline, Keyword::transform});
  return std::find(blocks.begin(), blocks.end(), block) != blocks.end();
}

[[gnu::cold]] double stand_in_for(Evaluator& ev, double value) {
  constexpr double huge = 1e17;
  const Location at = ev.stream.last_location();
  const char* const fault = std::isnan(value) ? "this value is not a number" : "this value is infinite";
  if (describes_geometry(ev.builder.innermost_block)) {
    if (!ev.builder.object_is_spoilt) ev.fail(at, fault);
    ev.warn_once(at, fmt::format("{}, so the object is left out", fault));
    ev.builder.object_is_spoilt = true;
    return 1;
  }
  const double stand_in = std::isnan(value) ? 0 : std::copysign(huge, value);
  ev.warn_once(at, fmt::format("{}; {:g} is used", fault, stand_in));
  return stand_in;
}

double made_finite(Evaluator& ev, double value) {
  return std::isfinite(value) ? value : stand_in_for(ev, value);
}

Numbers made_finite(Evaluator& ev, Numbers numbers) {
  for (double& term : numbers.terms) term = made_finite(ev, term);
  return numbers;
}

template <int size>
glm::vec<size, double> made_finite(Evaluator& ev, glm::vec<size, double> vector) {
  for (int axis = 0; axis < size; ++axis) vector[axis] = made_finite(ev, vector[axis]);
  return vector;
}

}  // namespace

const Token& Reader::peek() { return evaluator_.peek(); }
Keyword Reader::peek_keyword() { return evaluator_.keyword(evaluator_.peek()); }

void Reader::advance() {
  if (evaluator_.stream.current().kind != TokenKind::End) evaluator_.advance();
}

bool Reader::accept(TokenKind kind) { return evaluator_.accept(kind); }

bool Reader::accept(Keyword keyword) {
  if (peek_keyword() != keyword) return false;
  evaluator_.advance();
  return true;
}

void Reader::expect(TokenKind kind) { evaluator_.expect(kind); }

void Reader::expect(Keyword keyword) {
  if (!accept(keyword)) fail_expected(fmt::format("'{}'", spelling(keyword)), {&keyword, 1});
}

Location Reader::location() {
  evaluator_.peek();
  return evaluator_.stream.location();
}

Location Reader::last_location() const { return evaluator_.stream.last_location(); }

bool Reader::at_numbers() { return starts_numbers(evaluator_, peek()); }
bool Reader::at_color() { return starts_color(evaluator_, peek()); }
bool Reader::at_string() { return starts_string(evaluator_, peek()); }
Numbers Reader::read_numbers() { return made_finite(evaluator_, sdl::read_numbers(evaluator_)); }
double Reader::read_float() { return made_finite(evaluator_, sdl::read_float(evaluator_)); }
int Reader::read_int() { return to_int(evaluator_, sdl::read_float(evaluator_)); }
Vec2 Reader::read_uv() { return made_finite(evaluator_, sdl::read_uv(evaluator_)); }
Vec3 Reader::read_vector() { return made_finite(evaluator_, sdl::read_vector(evaluator_)); }
Vec3 Reader::read_unchecked_vector() { return sdl::read_vector(evaluator_); }

Color Reader::read_color() {
  const std::array terms = made_finite(evaluator_, sdl::read_color(evaluator_)).terms;
  return {Rgb(terms[0], terms[1], terms[2]), static_cast<float>(terms[3]), static_cast<float>(terms[4])};
}

std::string Reader::read_string() { return sdl::read_string(evaluator_); }
std::string Reader::read_file_name() { return sdl::read_file_name(evaluator_); }
bool Reader::read_switch() { return is_true(accept_float().value_or(1)); }

std::optional<double> Reader::accept_float() {
  if (!at_numbers() || at_color()) return std::nullopt;
  return read_float();
}

const Entity* Reader::peek_entity() { return std::get_if<Entity>(evaluator_.named_by(peek())); }

std::optional<Numbers> Reader::peek_numbers() {
  const auto* const numbers = std::get_if<Numbers>(evaluator_.named_by(peek()));
  return numbers != nullptr ? std::optional(*numbers) : std::nullopt;
}

std::string_view Reader::name(Symbol symbol) const { return evaluator_.name(symbol); }

std::string Reader::describe_next() {
  evaluator_.peek();
  return evaluator_.describe_current();
}

void Reader::fail(Location at, std::string message) { evaluator_.fail(at, std::move(message)); }

void Reader::fail_expected(std::string_view what, std::span<const Keyword> candidates) {
  evaluator_.peek();
  evaluator_.fail_expected(what, candidates);
}

void Reader::warn(Location at, std::string message) { evaluator_.warn_once(at, std::move(message)); }

std::string Reader::find_file(const std::string& name, Location at) {
  const std::filesystem::path path = evaluator_.find_file(name, at);
  evaluator_.request.announce(path, FileUse::Read);
  return path;
}

std::optional<std::string> Reader::look_for_file(const std::string& name, Location at) {
  const std::optional<std::filesystem::path> path = evaluator_.look_for_file(name, at);
  if (path) evaluator_.request.announce(*path, FileUse::Read);
  return path;
}

double Reader::version() const { return evaluator_.version(); }
Arena& Reader::arena() { return builder().arena != nullptr ? *builder().arena : scene().arena; }
void Reader::keep_data_of(const Entity& entity) { arena().depend_on(entity.storage); }
Scene& Reader::scene() { return evaluator_.scene; }
SceneBuilder& Reader::builder() { return evaluator_.builder; }

}  // namespace sdl
