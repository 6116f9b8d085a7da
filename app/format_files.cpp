#include "app/format_files.h"

#include <fmt/format.h>

#include <cstdlib>

#include "core/error.h"
#include "interpreter/diagnostics/sources.h"
#include "io/files.h"
#include "lsp/format.h"

namespace sdl {

int format_files(const Options& options, Console& console) {
  // All are read first, so that `scene.sdl --format png`, which is meant for a picture, changes nothing.
  Sources sources;
  std::vector<std::uint32_t> files;
  for (const std::filesystem::path& path : options.files_to_format) {
    if (has_extension(path, ".json") || has_extension(path, ".ini"))
      throw InputError(
          fmt::format("--format is for the scene language, which '{}' is not in", path.string()));
    files.push_back(path == "-" ? sources.add(read_standard_input(), "<stdin>") : sources.load(path, path));
  }

  int status = EXIT_SUCCESS;
  for (const std::uint32_t file : files) {
    const std::filesystem::path& path = sources.path(file);
    try {
      const lsp::Document document(path, std::string(sources.text(file)));
      const std::string tidy = lsp::formatted(document);
      if (options.check_only) {
        const auto differs = std::ranges::mismatch(document.text, tidy);
        const auto offset = static_cast<std::uint32_t>(differs.in1 - document.text.begin());
        if (tidy != document.text) throw SyntaxError{offset, "--format would change the white space here"};
      } else if (path.empty()) {
        write_all(stdout, tidy, "standard output");
      } else if (tidy != document.text) {
        replace_file(path, tidy);
      }
    } catch (const SyntaxError& error) {
      console.report({.place = sources.place({file, error.offset}), .message = error.message});
      status = EXIT_FAILURE;
    }
  }
  return status;
}

}  // namespace sdl
