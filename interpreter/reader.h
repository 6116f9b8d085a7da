#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/color.h"
#include "interpreter/entity.h"
#include "interpreter/syntax/tape.h"

namespace sdl {

class Arena;
class Evaluator;
struct Scene;
struct SceneBuilder;

/// A float, vector or colour. Terms past `size` are zero.
struct Numbers {
  std::array<double, 5> terms{};
  std::uint8_t size = 1;
  bool is_color = false;
};

/// What block readers see of the evaluator: a stream of tokens and values in which directives have already
/// run, and macros and includes are spliced in. Every failure throws `SceneError`.
class Reader {
 public:
  explicit Reader(Evaluator& evaluator) : evaluator_(evaluator) {}

  /// The next token, valid until the next call of any method.
  const Token& peek();
  /// `Keyword::none` unless the next token is a reserved word, or a contextual one that is not declared.
  Keyword peek_keyword();
  /// Passes the token that was peeked. It runs nothing that follows.
  void advance();
  bool accept(TokenKind kind);
  bool accept(Keyword keyword);
  void expect(TokenKind kind);
  void expect(Keyword keyword);
  /// Commas are optional almost everywhere.
  void skip_comma() { accept(TokenKind::Comma); }
  /// Of the next token.
  Location location();
  /// Of the token last passed.
  Location last_location() const;

  /// Whether a float, vector or colour expression starts here.
  bool at_numbers();
  /// Whether a colour keyword or a colour identifier starts here.
  bool at_color();
  bool at_string();
  /// These give finite numbers only. Any other is an error in geometry; elsewhere a warning, and is replaced.
  Numbers read_numbers();
  double read_float();
  /// Truncates; refuses what an int cannot hold.
  int read_int();
  /// A float fills every component; a shorter vector is padded with zeros.
  Vec2 read_uv();
  Vec3 read_vector();
  Color read_color();
  /// For a mesh, which can do without a vertex that is not finite.
  Vec3 read_unchecked_vector();
  std::string read_string();
  /// A string in which backslashes are plain characters.
  std::string read_file_name();
  /// The value that may follow a switch such as `hollow`; true without one.
  bool read_switch();
  std::optional<double> accept_float();

  /// The block that the next identifier, or array element, names; null if it names none. Passes nothing.
  const Entity* peek_entity();
  /// The value of the next identifier, array element or built-in constant, if it is numeric. Passes nothing.
  std::optional<Numbers> peek_numbers();

  /// Passes the next identifier, or array element, if it names a `T`. Its data lasts as long as `arena()`.
  template <class T>
  std::shared_ptr<const T> accept_declared() {
    const Entity* const entity = peek_entity();
    if (entity == nullptr || !entity->is<T>()) return nullptr;
    std::shared_ptr<const T> value = entity->as<T>();
    keep_data_of(*entity);
    advance();
    return value;
  }

  std::string_view name(Symbol symbol) const;
  /// For messages: "'sphere'", "a pigment identifier", "the end of the file".
  std::string describe_next();

  /// These add the chain of macro calls and includes.
  [[noreturn]] void fail(Location at, std::string message);
  /// "expected WHAT, found …" at the next token. An unknown name gets a spelling suggestion, from the
  /// declared names and `candidates`.
  [[noreturn]] void fail_expected(std::string_view what, std::span<const Keyword> candidates = {});
  /// Given once for each place, however often it runs.
  void warn(Location at, std::string message);

  /// Looks along the search path, and fails at `at` if the file is not there.
  std::string find_file(const std::string& name, Location at);
  std::optional<std::string> look_for_file(const std::string& name, Location at);

  /// The `#version` in force; 3.62 before the first.
  double version() const;
  /// That of the declaration being read, or else the scene's. What readers remember from one block to the
  /// next belongs in `scene().arena`.
  Arena& arena();
  Scene& scene();
  /// What the block readers share while a scene is read.
  SceneBuilder& builder();
  Evaluator& evaluator() { return evaluator_; }

 private:
  void keep_data_of(const Entity& entity);

  Evaluator& evaluator_;
};

}  // namespace sdl
