#pragma once

#include <map>
#include <string>
#include <vector>

#include "interpreter/interpret.h"
#include "interpreter/syntax/keywords.h"

namespace sdl::lsp {

/// Whether the readers take every token of this beginning of a scene.
bool is_read_to_end(const std::string& text, const std::shared_ptr<FileCache>& cache);

/// Which keywords may come next. It keeps no list of its own: it gives the interpreter the start of a block
/// followed by each keyword in turn, and sees which ones the block's reader takes.
class Vocabulary {
 public:
  using Keywords = std::vector<Keyword>;

  /// For the innermost of these blocks, or the top level if there are none. `Keyword::none` stands for the
  /// `[` of a map's entry. The outermost need not be a statement: it may be declared, or begin a macro.
  Keywords in_block(const Keywords& blocks);
  /// What may follow the `=` of a declaration, other than a value.
  const Keywords& declarable() { return items_after("#declare Name = "); }
  /// The constants and functions that begin a number, vector, colour or string.
  const Keywords& values();
  /// What may follow the beginning of a scene.
  Keywords accepted_after(const std::string& text);

 private:
  /// The same without the values, and remembered.
  const Keywords& items_after(const std::string& text);

  std::map<std::string, Keywords> answers_;
  Keywords values_;
};

}  // namespace sdl::lsp
