#include "app/options/ini.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <tuple>

#include "app/options/lookup.h"
#include "core/error.h"
#include "core/limits.h"
#include "interpreter/diagnostics/printable.h"
#include "interpreter/diagnostics/sources.h"
#include "io/files.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;
constexpr auto npos = std::string_view::npos;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::optional<fs::path> find_file(const fs::path& name, std::initializer_list<const char*> endings,
                                  std::vector<fs::path> folders) {
  folders.emplace(folders.begin());
  for (const fs::path& folder : folders) {
    for (const char* const ending : endings) {
      if (fs::path path = (folder / name) += ending; is_file(path)) return path;
    }
  }
  return std::nullopt;
}

/// For the sandbox. It does not tell a missing file from one that is elsewhere.
void require_beside(const fs::path& file, const fs::path& ini) {
  std::error_code error;
  const fs::path real_path = fs::canonical(file, error);
  if (error || !lies_under(real_path, ini.parent_path())) {
    throw InputError(fmt::format("cannot find '{}' in the sandbox, which is the folder of '{}'",
                                 file.string(), ini.string()));
  }
}

/// What only the command line may choose in the sandbox.
auto privileges(const Options& options) {
  return std::tuple(options.library_folders, options.output.name, options.threads);
}

bool is_switch(std::string_view text) {
  return text.size() > 1 && (text[0] == '+' || text[0] == '-') &&
         std::isalpha(static_cast<unsigned char>(text[1])) != 0;
}

/// The word before `=`, if the text starts as a setting does.
std::string_view leading_key(std::string_view text) {
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const std::size_t length = std::find_if_not(text.begin(), text.end(), is_in_word) - text.begin();
  return trimmed(text.substr(length)).starts_with('=') ? text.substr(0, length) : "";
}

/// Only a `#` between blanks does, since `take #2.pov` is a file's name.
bool starts_hash_comment(std::string_view text) {
  return text.size() > 1 && trimmed(text.substr(0, 3)) == "#" && text[1] == '#';
}

/// The length of a line's first option. A blank ends it only before another option, so that paths with spaces
/// need no quotes.
std::size_t option_length(std::string_view line) {
  if (is_command_key(leading_key(line))) return line.size();
  bool awaits_value = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == ';') return i;
    if (starts_hash_comment(line.substr(i))) return i;
    if (c == ' ' || c == '\t') {
      const std::string_view rest = line.substr(i + 1);
      const std::string_view key = leading_key(rest);
      if (!awaits_value && (is_switch(rest) || (!key.empty() && (is_key(key) || key_like(key))))) return i;
      continue;
    }
    const bool opens_quote = c == '"' || (c == '\'' && (awaits_value || (i <= 3 && is_switch(line))));
    if (const std::size_t close = opens_quote ? line.find(c, i + 1) : npos; close != npos) i = close;
    awaits_value = c == '=';
  }
  return line.size();
}

/// `NAME[SECTION]`, where the section may be left out.
struct IniName {
  explicit IniName(std::string_view text) : file(text) {
    if (const std::size_t open = text.rfind('['); open != npos && text.ends_with(']')) {
      file = text.substr(0, open);
      section = trimmed(text.substr(open + 1, text.size() - open - 2));
    }
    if (file.size() > 1 && file.starts_with('"') && file.ends_with('"'))
      file = file.substr(1, file.size() - 2);
  }

  std::string_view file;
  std::string_view section;
};

class OptionReader {
 public:
  explicit OptionReader(Options& options) : options_(options) {}

  /// `folder` is that of the INI file which holds the option.
  void apply(std::string_view option, const fs::path& folder = {}) {
    const std::string_view key = leading_key(option);
    const std::string_view value = trimmed(option.substr(option.find('=') + 1));
    if (is_switch(option)) {
      apply_switch(options_, option);
    } else if (same_letters(key, "Include_INI")) {
      read_named(IniName(value), folder);
    } else if (!key.empty() && (is_key(key) || !is_file(option))) {
      apply_key(options_, key, value);
    } else if (const IniName name(option); depth_ > 0 || names_ini(name)) {
      read_named(name, folder);
    } else {
      apply_key(options_, "Input_File_Name", option);
    }
  }

  void read(const fs::path& path, std::string_view section) {
    if (options_.sandbox && depth_ > 0) throw InputError("in the sandbox, an INI file may not name another");
    if (options_.sandbox) require_beside(path, path);
    if (++files_read_ > limits::ini_files) {
      throw InputError(
          fmt::format("more than {} INI files are read; does one include itself?", limits::ini_files));
    }
    options_.ini_files.push_back(path);
    const fs::path scene_before = options_.scene;
    ++depth_;
    const bool found = read_lines(sources_.load(path, path.string()), section);
    --depth_;
    if (!found) throw InputError(fmt::format("'{}' has no section [{}]", path.string(), section));
    // ASE names its scene without a folder, wherever it has put the two files.
    const fs::path beside = path.parent_path() / options_.scene;
    if (options_.scene != scene_before && !is_file(find_scene(options_)) && is_file(beside))
      options_.scene = beside;
    if (options_.sandbox && options_.scene != scene_before) {
      options_.scene = find_scene(options_);
      require_beside(options_.scene, path);
      // The scene's folder becomes the sandbox, so it must not be reached through a link either.
      require_beside(options_.scene.parent_path() / ".", path);
    }
  }

 private:
  std::optional<fs::path> find_ini(const IniName& name, const fs::path& folder) const {
    std::vector<fs::path> folders = options_.library_folders;
    folders.insert(folders.end(), {folder, "/usr/share/povray-3.7/ini"});
    const std::optional<fs::path> with_ending = find_file(name.file, {".ini", ".INI"}, folders);
    return with_ending && !fs::path(name.file).has_extension() ? with_ending
                                                               : find_file(name.file, {"", ".ini"}, folders);
  }

  bool names_ini(const IniName& name) const {
    const std::string extension = fs::path(name.file).extension().string();
    const std::optional<fs::path> found = extension.empty() ? find_ini(name, {}) : std::nullopt;
    return same_letters(extension, ".ini") || !name.section.empty() || (found && found->has_extension());
  }

  void read_named(const IniName& name, const fs::path& folder) {
    const std::optional<fs::path> path = find_ini(name, folder);
    if (path) return read(*path, name.section);
    if (same_letters(fs::path(name.file).extension().string(), ".pov"))
      return apply_key(options_, "Input_File_Name", name.file);
    throw InputError(fmt::format(fmt::runtime(depth_ > 0 ? "'{}' is not Key=Value, a switch or an INI file"
                                                         : "cannot find the INI file '{}'"),
                                 name.file));
  }

  /// Lines before the first section always count. Returns whether the wanted section is there.
  bool read_lines(std::uint32_t file, std::string_view wanted) {
    std::string_view text = sources_.text(file);
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    bool found = wanted.empty();
    bool counts = true;
    while (!text.empty()) {
      const std::size_t length = std::min(text.find_first_of("\r\n\x1a"), text.size());
      const std::string_view line = trimmed(text.substr(0, length));
      text.remove_prefix(std::min(length + 1, text.size()));
      if (line.starts_with('[') && line.find(']') != npos) {
        counts = same_letters(trimmed(line.substr(1, line.find(']') - 1)), wanted);
        found = found || counts;
      } else if (counts) {
        read_line(file, line);
      }
    }
    return found;
  }

  void read_line(std::uint32_t file, std::string_view line) {
    while (!line.empty() && line[0] != ';' && line[0] != '#') {
      const std::size_t length = option_length(line);
      try {
        if (line.find('\0') != npos) throw InputError("this is not an INI file in UTF-8");
        const auto before = options_.sandbox ? std::optional(privileges(options_)) : std::nullopt;
        apply(trimmed(line.substr(0, length)), sources_.path(file).parent_path());
        if (before && before != privileges(options_)) {
          throw InputError(
              "in the sandbox, an INI file may not choose the output file, library folders or threads");
        }
      } catch (const InputError& error) {
        const auto offset = static_cast<std::uint32_t>(line.data() - sources_.text(file).data());
        throw SceneError({.place = sources_.place({file, offset}), .message = error.what()});
      }
      line = trimmed(line.substr(length));
    }
  }

  Options& options_;
  Sources sources_;
  int depth_ = 0;
  int files_read_ = 0;
};

}  // namespace

void apply_argument(Options& options, std::string_view argument) { OptionReader(options).apply(argument); }

void apply_default_ini(Options& options) {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  for (const fs::path& path :
       {variable("POVINI"), fs::path("povray.ini"), variable("HOME") / ".povray/3.7/povray.ini"}) {
    if (is_file(path)) return OptionReader(options).read(path, "");
  }
}

fs::path ini_to_create(const Options& options) {
  const std::optional<bool> on = to_bool(options.create_ini);
  if (!on) return options.create_ini;
  return *on ? fs::path(options.scene).replace_extension(".ini") : "";
}

void create_ini(const Options& options) {
  std::string text;
  for (const std::string& line : options.settings) {
    if (!line.starts_with("Create_Ini=")) text += line + '\n';
  }
  replace_file(ini_to_create(options), text);
}

fs::path find_scene(const Options& options) {
  if (options.scene == "-") return options.scene;
  return find_file(options.scene, {"", ".pov", ".POV", ".sdl"}, options.library_folders)
      .value_or(options.scene);
}

}  // namespace sdl
