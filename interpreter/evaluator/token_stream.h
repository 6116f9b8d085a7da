#pragma once

#include <array>
#include <vector>

#include "interpreter/evaluator/file_cache.h"
#include "interpreter/evaluator/value.h"

namespace sdl {

/// The place on a tape that is being run, and the macro calls and includes that led there. It only moves;
/// `Evaluator` decides where to.
class TokenStream {
 public:
  /// A macro call or include that has not ended.
  struct Call {
    Location from;
    Symbol macro;  ///< `no_macro` for an include.
    const Tape* return_tape;
    const Token* return_to;
    std::uint64_t return_visit;
    bool skips_semicolon = false;
  };

  static constexpr Symbol no_macro = symbol_of(Keyword::none);

  explicit TokenStream(TapeFeed scene);
  TokenStream(const TokenStream&) = delete;

  const Token& current() const { return *at_; }
  /// The token after the current one, as written. The current one must not be `End`.
  const Token& following() const { return at_ == stand_in_.data() ? *after_stand_in_ : at_[1]; }
  Location location() const { return {file_, at_->offset}; }
  Location last_location() const { return last_; }
  void set_last_location(Location last) { last_ = last; }

  void advance() {
    last_ = location();
    at_ = &following();
  }

  /// Puts one word before the current token, in place of the tokens that were just read.
  void stand_in(Symbol word, Location at);

  const Token& token_at(std::uint32_t index) const { return tape_->tokens[index]; }
  const std::string& string(const Token& token) const { return tape_->strings[token.index]; }
  const double* terms(const Token& vector) const { return &tape_->numbers[vector.index]; }
  void jump_to(const Token& token) { at_ = &token; }
  /// Changes whenever another tape, or another call of the same one, is being run.
  std::uint64_t visit() const { return visit_; }
  /// The current tape, kept for as long as the stream.
  const Tape* keep_tape();

  void enter_macro(const Macro& macro, Symbol name, Location from);
  void enter_file(TapeFeed file, Location from);
  void leave();
  /// Moves from the end of a tape to the file's next, if it has one. Throws `SceneError`.
  bool read_on();

  const std::vector<Call>& calls() const { return calls_; }
  bool in_macro() const { return !calls_.empty() && calls_.back().macro != no_macro; }
  std::size_t include_depth() const { return files_.size() - 1; }
  std::size_t macro_depth() const { return calls_.size() - include_depth(); }
  /// A `;` that follows the call at this depth is passed when the call ends.
  void skip_semicolon_after_call(std::size_t depth) { calls_[depth].skips_semicolon = true; }

 private:
  void start(const Tape& tape, const Token& first);

  const Token* at_ = nullptr;
  std::uint32_t file_ = 0;
  Location last_;
  const Tape* tape_ = nullptr;
  std::uint64_t visit_ = 0;
  std::uint64_t visit_count_ = 0;
  std::array<Token, 2> stand_in_{Token{TokenKind::Word}, Token{TokenKind::End}};
  const Token* after_stand_in_ = nullptr;
  std::vector<Call> calls_;
  std::vector<TapeFeed> files_;
  std::vector<std::shared_ptr<const Tape>> kept_tapes_;
};

}  // namespace sdl
