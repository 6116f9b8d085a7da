#pragma once

#include "interpreter/evaluator/evaluator.h"

namespace sdl {

/// Is told where each passage of the token stream begins and ends. Passages nest. Between two calls the
/// stream only moves along one tape, and no name changes its kind, so an observer can read off the expanded
/// stream (grammar/README.md) although nothing is done for each token.
class ExpansionObserver {
 public:
  enum class Passage {
    Scene,
    Value,     ///< Of a declaration, an array's element or a macro's argument.
    Defaults,  ///< The block after `#default`.
    Detour,    ///< A directive, a macro call, an array's indexes or the end of a tape.
  };

  virtual ~ExpansionObserver() = default;
  [[gnu::cold]] virtual void begin(Evaluator& ev, Passage passage) = 0;
  /// Also called when an error ends the passage.
  [[gnu::cold]] virtual void end(Evaluator& ev) = 0;
};

/// A passage, for as long as this lives.
class ObservedPassage {
 public:
  ObservedPassage(Evaluator& ev, ExpansionObserver::Passage passage)
      : ev_(ev), observer_(ev.request.expansion) {
    if (observer_ != nullptr) observer_->begin(ev, passage);
  }
  ~ObservedPassage() {
    if (observer_ != nullptr) observer_->end(ev_);
  }
  ObservedPassage(const ObservedPassage&) = delete;
  ObservedPassage& operator=(const ObservedPassage&) = delete;

 private:
  Evaluator& ev_;
  ExpansionObserver* const observer_;
};

}  // namespace sdl
