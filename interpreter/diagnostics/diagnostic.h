#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/diagnostics/location.h"

namespace sdl {

/// A location, worked out for people.
struct SourcePlace {
  std::string file;  ///< Empty if the message concerns no file.
  int line = 0;      ///< From 1, like the column.
  int column = 0;
  std::string excerpt;  ///< The line, or a window on a long one, made safe for a terminal.
  int caret = 0;        ///< Characters of the excerpt before the place.
  Location location;    ///< In the `Sources` that the place was worked out from.
};

struct Diagnostic {
  enum class Severity { Warning, Error };

  /// A macro call or include that led here, or a related place.
  struct Note {
    SourcePlace place;
    std::string message;
  };

  Severity severity = Severity::Error;
  SourcePlace place;
  std::string message;
  std::vector<Note> notes;
};

/// `file:line:column: error: …`, the source line, a caret and the notes; each line ends in a newline.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);

/// Ends the reading of a scene.
struct SceneError : std::exception {
  explicit SceneError(Diagnostic cause) : diagnostic(std::move(cause)) {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string_view> closest_spelling(std::string_view word,
                                                 std::span<const std::string_view> candidates);

}  // namespace sdl
