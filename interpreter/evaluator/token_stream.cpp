#include "interpreter/evaluator/token_stream.h"

namespace sdl {

TokenStream::TokenStream(TapeFeed scene) {
  start(*scene.tape, scene.tape->tokens.front());
  files_.push_back(std::move(scene));
}

void TokenStream::start(const Tape& tape, const Token& first) {
  tape_ = &tape;
  file_ = tape.file;
  at_ = &first;
  visit_ = ++visit_count_;
}

void TokenStream::stand_in(Symbol word, Location at) {
  stand_in_[0].symbol = word;
  stand_in_[0].offset = at.file == file_ ? at.offset : last_.offset;
  after_stand_in_ = at_;
  at_ = stand_in_.data();
}

const Tape* TokenStream::keep_tape() {
  // The tape of a running macro was kept when the macro was defined.
  const std::shared_ptr<const Tape>& tape = files_.back().tape;
  if (!in_macro() && (kept_tapes_.empty() || kept_tapes_.back() != tape)) kept_tapes_.push_back(tape);
  return tape_;
}

void TokenStream::enter_macro(const Macro& macro, Symbol name, Location from) {
  calls_.push_back({from, name, tape_, at_, visit_});
  start(*macro.tape, *macro.body);
}

void TokenStream::enter_file(TapeFeed file, Location from) {
  files_.push_back(std::move(file));
  calls_.push_back({from, no_macro, tape_, at_, visit_});
  start(*files_.back().tape, files_.back().tape->tokens.front());
}

void TokenStream::leave() {
  const Call& call = calls_.back();
  if (call.macro == no_macro) files_.pop_back();
  tape_ = call.return_tape;
  file_ = tape_->file;
  at_ = call.return_to;
  visit_ = call.return_visit;
  if (call.skips_semicolon && at_->kind == TokenKind::Semicolon) ++at_;
  calls_.pop_back();
}

bool TokenStream::read_on() {
  TapeFeed& file = files_.back();
  if (!file.rest) return false;
  file.read_on();
  start(*file.tape, file.tape->tokens.front());
  return true;
}

}  // namespace sdl
