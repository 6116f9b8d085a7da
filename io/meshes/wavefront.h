#pragma once

#include <fstream>
#include <map>

#include "io/meshes/formats.h"

// What OBJ files and their MTL files share.
namespace sdl {

/// Reads a file a statement at a time, so that its text is never all in memory.
class WavefrontStatements {
 public:
  /// `label` follows the line's number in messages.
  explicit WavefrontStatements(const std::filesystem::path& path, std::string label = "");

  bool next();
  std::string_view keyword() const { return keyword_; }
  /// What follows the keyword. A name may hold a `#`, so any comment is still there.
  std::string_view argument() const { return argument_; }
  /// "line N: MESSAGE".
  std::string placed(std::string_view message) const;
  [[noreturn]] void fail(std::string_view message) const;

 private:
  bool append_line();

  std::ifstream file_;
  std::string label_;
  std::string buffer_;
  std::string_view unread_;  ///< Of the buffer, in which a lone carriage return ends a line too.
  std::string statement_;
  std::string_view keyword_;
  std::string_view argument_;
  std::size_t line_number_ = 0;
};

/// A comment starts with a `#` that starts a word.
std::string_view without_comment(std::string_view text);

/// The numbers of materials, by their names.
using MaterialNames = std::map<std::string, std::uint32_t, std::less<>>;

/// Adds the materials and images of an MTL file.
void read_mtl(const std::filesystem::path& path, MeshFile& file, MaterialNames& names);

}  // namespace sdl
