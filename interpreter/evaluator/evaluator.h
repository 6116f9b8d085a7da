#pragma once

#include <chrono>
#include <unordered_map>
#include <unordered_set>

#include "interpreter/blocks/scene_builder.h"
#include "interpreter/evaluator/folders.h"
#include "interpreter/evaluator/scopes.h"
#include "interpreter/evaluator/token_stream.h"
#include "interpreter/interpret.h"

// The evaluator builds no tree. Readers of blocks and expressions pull tokens from it, and `peek` runs
// whatever stands before the next real token: directives, macro calls, the ends of macros and includes, and
// the selectors of members. That is what lets a macro yield half an expression, or an #if hold half a pair of
// braces.
namespace sdl {

/// A #while, #for or #switch that has begun and not ended.
struct OpenDirective {
  const Token* opener;
  Location location;
  const Token* body = nullptr;
  VariableRef counter;
  double value = 0;  ///< The limit of a #for, or what a #switch compares.
  double step = 0;
  bool has_matched = false;
};

struct Deprecation {
  std::string message;
  bool warns_once = false;
};

struct ScopedName {
  static constexpr std::uint32_t no_level = UINT32_MAX;

  Symbol name{};
  std::uint32_t level = no_level;  ///< That of `local` or `global`, if one was written.

  bool has_level() const { return level != no_level; }
  std::uint32_t level_or(std::uint32_t usual) const { return has_level() ? level : usual; }
};

/// The state of one reading of a scene. The files beside this one give it the language's meaning.
class Evaluator {
 public:
  Evaluator(const SceneRequest& scene_request, FileCache& file_cache, TapeFeed scene_file, Scene& target);

  const Token& peek() {
    const Token& token = stream.current();
    return is_settled(token) ? token : settle();
  }

  /// Looks past the end of a value without running what follows, which may need the value declared first.
  /// It passes only the ends of macros, includes and conditionals.
  const Token& peek_held() {
    const Token& token = stream.current();
    return token.kind < TokenKind::Directive ? token : pass_ends(true);
  }

  /// The next token as it is written, for a name that must not be looked up.
  const Token& peek_written() {
    while (stream.current().kind == TokenKind::End && read_on()) {
    }
    return stream.current();
  }

  void advance() { stream.advance(); }

  bool accept(TokenKind kind) {
    if (peek().kind != kind) return false;
    advance();
    return true;
  }

  void expect(TokenKind kind) {
    if (!accept(kind)) fail_expected(kind);
  }

  /// The reserved word that the token is, or the contextual one unless the scene has declared it.
  Keyword keyword(const Token& token) const {
    if (token.kind != TokenKind::Word) return Keyword::none;
    return is_reserved(token.symbol) || scopes.find(token.symbol) == nullptr ? keyword_of(token.symbol)
                                                                             : Keyword::none;
  }

  /// What the current token names, if it is a word that does.
  const Value* named_by(const Token& token) {
    Variable* const variable = token.kind == TokenKind::Word ? scopes.find(token.symbol) : nullptr;
    if (variable == nullptr) return nullptr;
    if (variable->is_deprecated) warn_deprecated(*variable);
    return variable->find();
  }

  bool names_scope(Symbol word) const {
    return word == symbol_of(Keyword::local) ||
           (word == symbol_of(Keyword::global) && scopes.find(word) == nullptr);
  }

  /// While this is the depth of blocks, `peek` runs nothing: a declared texture looks for further layers.
  int held_block_depth = -1;

  void include(const std::string& written_name, Location at);
  void enter_file(TapeFeed file, Location from);
  /// Ends the running macro or include.
  void leave();

  /// Called at every turn of a loop and every call, to honour the time limit and cancellation.
  void count_step() {
    if ((++step_count_ & unchecked_steps_) == 0) check_time();
  }

  /// Called by whatever can recurse without limit.
  void check_stack() {
    if (__builtin_frame_address(0) < stack_floor_) fail(stream.location(), "this is nested too deeply");
  }

  std::optional<std::filesystem::path> look_for_file(const std::string& name, Location at);
  std::filesystem::path find_file(const std::string& name, Location at);
  /// Parses a file that the scene names at `at`.
  TapeFeed open_file(const std::filesystem::path& path, Location at);

  void set_global(Symbol name, Value value);
  void set_version(double number);
  double version() const { return version_; }
  std::string_view name(Symbol symbol) const { return files.symbols.name(symbol); }
  /// The symbol of a name that is in no file.
  Symbol intern(std::string_view word);
  /// The word that stands for an element, an entry or a scope's variable, once `peek` has read its selectors.
  Symbol member_word() const { return member_word_; }

  // Defined in messages.cpp.
  std::string describe_current();
  /// For a member that has no value.
  std::string complaint_about_missing(const Variable& member) const;
  Diagnostic diagnose(Location at, std::string message) const;
  [[noreturn]] void fail(Location at, std::string message) const;
  /// These complain of the current token, and run nothing.
  [[noreturn]] void fail_expected(std::string_view what, std::span<const Keyword> candidates = {});
  [[noreturn]] void fail_expected(TokenKind kind);
  void warn_once(Location at, std::string message);
  void warn(Location at, std::string message);

  const SceneRequest& request;
  FileCache& files;
  const Folders folders;
  Scene& scene;
  SceneBuilder builder;
  Reader reader{*this};
  /// The open parentheses. Each macro call counts its own, so that recursion keeps its full depth.
  struct Parentheses {
    std::size_t macro_depth = 0;
    int open = 0;
  } parentheses;
  TokenStream stream;
  Scopes scopes;
  std::vector<VariableRef> macro_arguments;  ///< Of the calls whose arguments are being read.
  std::vector<double> float_arguments;
  std::vector<OpenDirective> open_directives;
  std::vector<std::uint32_t> random_streams;
  std::unordered_map<const Variable*, Deprecation> deprecations;

 private:
  bool is_settled(const Token& token) const {
    if (token.kind != TokenKind::Word) return token.kind < TokenKind::Invalid;
    const TokenKind next = (&token)[1].kind;
    if (next != TokenKind::LeftParen && next != TokenKind::LeftBracket && next != TokenKind::Dot) return true;
    const Variable* const variable = scopes.find(token.symbol);
    if (variable == nullptr) return !names_scope(token.symbol);
    return next == TokenKind::Dot && !variable->owner && std::holds_alternative<Numbers>(variable->value);
  }

  const Token& settle();
  bool run_word(const Token& word);
  const Token& pass_ends(bool of_conditionals);
  bool pass_end_of_tape();
  bool read_on();
  void define_built_in_names();
  void check_time();
  void warn_deprecated(Variable& variable);
  void add_call_chain(Diagnostic& diagnostic) const;

  Symbol member_word_;
  ScopedName member_origin_;  ///< How what that word stands for began.
  double version_ = 3.62;
  const void* stack_floor_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::uint32_t step_count_ = 0;
  const std::uint32_t unchecked_steps_ = request.profile != nullptr ? 0 : 31;
  std::unordered_set<std::uint64_t> warned_places_;
  int warning_count_ = 0;
};

}  // namespace sdl
