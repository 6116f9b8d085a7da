#pragma once

#include <memory>
#include <set>
#include <string>
#include <tuple>

namespace sdl {

/// Runs grammar/scene/. Its texts have a space after every token, and no directive but a leading
/// `#declare Name =` or `#default`, which chooses the rule to start from. Any token may be given by its name
/// in the grammar, such as TEXTURE_ID.
class SceneGrammar {
 public:
  /// A quoted token, and the rule that it is written in.
  struct Literal {
    std::string word;
    std::string rule;

    bool operator<(const Literal& other) const {
      return std::tie(word, rule) < std::tie(other.word, other.rule);
    }
  };

  SceneGrammar();
  ~SceneGrammar();

  /// The tokens up to the one that does not fit; empty if the text parses.
  std::string misfit(const std::string& text);

  /// Whether some text that parses begins so.
  bool can_begin(const std::string& beginning) const;
  std::set<Literal> literals_after(const std::string& beginning) const;
  std::set<Literal> literals() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl
