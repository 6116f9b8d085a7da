#include "interpreter/provenance.h"

#include "interpreter/evaluator/evaluator.h"

namespace sdl {

Provenance::Site Provenance::site(Reader& in, Location at) {
  std::uint32_t caller = no_call;
  std::size_t depth = 0;
  for (const TokenStream::Call& call : in.evaluator().stream.calls()) {
    if (call.from.file == 0) continue;
    const Call* const known = depth < last_calls_.size() ? &calls[last_calls_[depth]] : nullptr;
    if (known == nullptr || known->from != call.from || known->macro != call.macro) {
      last_calls_.resize(depth);
      last_calls_.push_back(static_cast<std::uint32_t>(calls.size()));
      calls.push_back({call.from, call.macro, caller});
    }
    caller = last_calls_[depth++];
  }
  return {at, caller};
}

void Provenance::begin_shape(Keyword keyword, Site site) { open_shapes_.push_back({keyword, site}); }

void Provenance::end_shape(Shape shape) {
  open_shapes_.back().shape = shape;
  if (shape) shapes.push_back(std::move(open_shapes_.back()));
  if (shape && on_shape) on_shape();
  open_shapes_.pop_back();
}

Provenance::Points& Provenance::points() {
  std::unique_ptr<Points>& own = open_shapes_.back().points;
  if (!own) own = std::make_unique<Points>();
  return *own;
}

std::uint32_t Provenance::note_use(Reader& in, std::uint32_t earlier) {
  uses.push_back({site(in, in.last_location()), earlier});
  return static_cast<std::uint32_t>(uses.size() - 1);
}

void Provenance::begin_camera(Reader& in) {
  constexpr std::size_t most_kept = 4;
  if (cameras.size() == most_kept) cameras.erase(cameras.begin());
  cameras.push_back({site(in, in.last_location())});
  camera_items.clear();
}

void Provenance::end_camera(Reader& in, const DeclaredCamera& value) {
  cameras.back() = {cameras.back().site, in.last_location(), camera_items, value};
}

void Provenance::note_default(Evaluator& ev, const Token& directive) {
  const Token* next = &ev.stream.current();
  const auto take = [&](TokenKind kind) { return next->kind == kind ? next++ : nullptr; };
  const Token* const name = take(TokenKind::LeftParen) ? take(TokenKind::Word) : nullptr;
  const Token* const verb = name && take(TokenKind::RightParen) ? take(TokenKind::Directive) : nullptr;
  if (!verb || (verb->directive != Keyword::declare && verb->directive != Keyword::local)) return;
  const Token* const declared = take(TokenKind::Word);
  if (!declared || declared->symbol != name->symbol || !take(TokenKind::Equal)) return;
  const double sign = take(TokenKind::Minus) ? -1 : 1;
  const Token* const number = take(TokenKind::Number);
  take(TokenKind::Semicolon);
  // An include guard begins alike, but goes on.
  if (!number || next != &ev.stream.token_at(directive.jumps.next)) return;

  NumberDefault found{std::string(ev.name(name->symbol)),
                      {ev.stream.location().file, number->offset},
                      sign * number->number,
                      sign * number->number};
  const auto& options = ev.request.declares;
  if (std::any_of(defaults.begin(), defaults.end(), [&](const auto& d) { return d.name == found.name; }))
    return;
  if (const Variable* const variable = ev.scopes.find(name->symbol)) {
    const auto* const given = std::get_if<Numbers>(variable->find());
    const bool is_option =
        std::any_of(options.begin(), options.end(), [&](const auto& o) { return o.first == found.name; });
    if (!is_option || given == nullptr || given->size != 1) return;
    found.in_force = given->terms[0];
  }
  defaults.push_back(std::move(found));
}

Provenance* provenance_of(Reader& in) { return in.evaluator().request.provenance; }

Vec3 read_vertex(Reader& in, Vec3 (Reader::*read)()) {
  Provenance* const provenance = provenance_of(in);
  if (provenance == nullptr) return (in.*read)();
  const Location first = in.location();
  const Vec3 position = (in.*read)();
  provenance->points().vertices.push_back({position, first, in.last_location()});
  return position;
}

}  // namespace sdl
