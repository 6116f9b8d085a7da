#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/vector.h"

// Finds the numbers of a vertex in a file's text, and changes them and nothing else.
namespace sdl::preview {

struct Literal {
  struct Number {
    std::size_t offset;
    std::size_t size;
    bool lacks_comma = false;  ///< As in `<1 2 3>`, where a minus sign alone would subtract.
  };

  std::vector<Number> numbers;  ///< Two or three.
  Vec3 value{0};
  std::size_t closing = 0;  ///< Of an SDL vector, where its `>` is.
};

/// `<1, 2, 3>` or `<1, 2>`, or in a JSON file `1, 2, 3`, starting at `offset` in a text that the interpreter
/// has scanned.
std::optional<Literal> scene_literal(const std::filesystem::path& file, std::string_view text,
                                     std::size_t offset);
/// The `v` statements with these rising indices, counted from 0. Fewer if the text has no such statements.
std::vector<Literal> obj_literals(std::string_view text, const std::vector<std::uint32_t>& indices);

struct Rewrite {
  Literal literal;
  /// Coordinates in which these two agree keep their spelling.
  Vec3 from;
  Vec3 to;
};

/// The rewrites are in the text's order.
std::string rewritten(std::string_view text, const std::vector<Rewrite>& rewrites);

}  // namespace sdl::preview
