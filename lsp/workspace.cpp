#include "lsp/workspace.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "core/error.h"
#include "interpreter/evaluator/file_cache.h"
#include "interpreter/evaluator/folders.h"
#include "io/files.h"
#include "library/built_in.h"

namespace sdl::lsp {
namespace {

/// The name that the `#include` at this token gives, if it is a plain string.
const std::string* included_name(const Document& document, const Token& token) {
  if (!is_directive(token, Keyword::include) || (&token)[1].kind != TokenKind::String) return nullptr;
  return &document.tape.strings[(&token)[1].index];
}

std::filesystem::path cache_folder() {
  const char* const chosen = std::getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  const char* const home = std::getenv("HOME");
  if (home == nullptr) throw InputError("a built-in include cannot be shown, since HOME is not set");
  return std::filesystem::path(home) / ".cache";
}

}  // namespace

/// Goes through a scene and its includes in the order that they would run, past a cursor.
struct Workspace::Walk {
  const Document& scene;
  const Document& cursor_document;
  std::uint32_t cursor;
  bool is_past_cursor = false;
  std::set<const Document*> entered;
  std::vector<Definition> in_macro;  ///< The one around the cursor.
  std::vector<Definition> before;
  std::vector<Definition> after;
  std::vector<Definition> in_other_macros;

  void add(const Definition& definition) {
    const bool is_here = definition.document == &cursor_document;
    const bool is_private =
        definition.kind == Definition::Kind::Local || definition.kind == Definition::Kind::Parameter;
    if (definition.macro.end == 0) {
      (is_past_cursor ? after : before).push_back(definition);
    } else if (is_here && definition.macro.touches(cursor)) {
      (is_past_cursor ? after : is_private ? in_macro : before).push_back(definition);
    } else if (!is_private) {
      in_other_macros.push_back(definition);
    }
  }
};

const Document* Workspace::find_include(const Document& scene, const Document& asking,
                                        const std::string& name, std::uintmax_t most_bytes) {
  if (!has_extension(name, ".inc")) {
    if (const Document* const completed = find_include(scene, asking, name + ".inc", most_bytes))
      return completed;
  }
  SceneRequest request = settings_;
  request.file = scene.path;
  const Folders folders(request);
  const std::optional<Folders::Found> found = folders.find(name, asking.path);
  for (const std::filesystem::path& folder : folders.searched(asking.path)) {
    if (const auto buffer = open.find(identity_of(folder / name)); buffer != open.end())
      return buffer->second.get();
    if (found && found->path == folder / name) break;
  }
  const BuiltInInclude* const built_in = find_built_in_include(name);
  if (!found && built_in == nullptr) return nullptr;

  // Only a built-in include has a relative path.
  const std::filesystem::path path = found ? identity_of(found->path) : std::filesystem::path(built_in->name);
  SharedDocument& document = files_[path];
  std::error_code ignored;
  if (document || (found && std::filesystem::file_size(path, ignored) > most_bytes)) return document.get();
  try {
    document = std::make_shared<Document>(
        path, std::string(found ? as_editors_show(read_file(path)) : built_in->text));
  } catch (const InputError&) {
    return nullptr;  // The scene's diagnostics give the reason.
  }
  return document.get();
}

void Workspace::collect(Walk& walk, const Document& document) {
  if (!walk.entered.insert(&document).second) return;
  const std::vector<Definition> definitions = definitions_in(document);
  auto next = definitions.begin();
  const std::vector<Token>& tokens = document.tape.tokens;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (&document == &walk.cursor_document && tokens[i].offset > walk.cursor) walk.is_past_cursor = true;
    for (; next != definitions.end() && next->directive == i; ++next) walk.add(*next);
    if (const std::string* const name = included_name(document, tokens[i])) {
      if (const Document* const included = find_include(walk.scene, document, *name))
        collect(walk, *included);
    }
  }
  if (&document == &walk.cursor_document) {
    walk.is_past_cursor = true;
  } else if (!walk.is_past_cursor) {
    std::erase_if(walk.before, [&](const Definition& definition) {
      return definition.document == &document && definition.kind == Definition::Kind::Local;
    });
  }
}

std::vector<Definition> Workspace::visible_at(const Document& document, std::uint32_t offset) {
  const auto walk_from = [&](const Document& scene) {
    Walk walk{scene, document, offset};
    if (const Document* const header = header_of(scene)) collect(walk, *header);
    collect(walk, scene);
    return walk;
  };
  const auto in_order = [](const Walk& walk) {
    std::vector<Definition> all(walk.in_macro.rbegin(), walk.in_macro.rend());
    all.insert(all.end(), walk.before.rbegin(), walk.before.rend());
    all.insert(all.end(), walk.after.begin(), walk.after.end());
    all.insert(all.end(), walk.in_other_macros.begin(), walk.in_other_macros.end());
    return all;
  };
  // An include sees the names of the scene that includes it.
  for (const auto& [path, scene] : open) {
    if (scene.get() == &document) continue;
    const Walk walk = walk_from(*scene);
    if (walk.entered.contains(&document)) return in_order(walk);
  }
  return in_order(walk_from(document));
}

std::optional<Definition> Workspace::definition_at(const Document& document, std::uint32_t offset) {
  const Token* const name = document.word_at(offset);
  if (name == nullptr || !document.is_variable(*name)) return std::nullopt;
  const Span word = document.span_of(*name);
  std::vector<Definition> meanings = visible_at(document, word.begin);
  std::erase_if(meanings,
                [&](const Definition& definition) { return definition.name() != document.slice(word); });
  if (meanings.empty()) return std::nullopt;

  // In `#declare N = N + 1;` the second N is the older one.
  const Definition& first = meanings.front();
  const std::vector<Token>& tokens = document.tape.tokens;
  const bool is_in_own_value = first.document == &document && first.name_span.end < word.begin &&
                               tokens[document.tokens_before(first.name_span.end)].kind == TokenKind::Equal &&
                               first.directive < document.tokens_before(word.begin) &&
                               document.tokens_before(word.begin) < first.end();
  return is_in_own_value && meanings.size() > 1 ? meanings[1] : first;
}

const Document* Workspace::included_at(const Document& document, std::uint32_t offset) {
  const std::size_t count = document.tokens_before(offset + 1);
  if (count < 2) return nullptr;
  const std::string* const name = included_name(document, document.tape.tokens[count - 2]);
  if (name == nullptr || !document.span_of(document.tape.tokens[count - 1]).touches(offset)) return nullptr;
  return find_include(document, document, *name);
}

const Document* Workspace::included_by(const Document& scene, const Document& asking,
                                       const Token& directive) {
  const std::string* const name = included_name(asking, directive);
  return name == nullptr ? nullptr
                         : find_include(scene, asking, *name, std::numeric_limits<std::uint32_t>::max());
}

const Document* Workspace::header_of(const Document& scene) {
  return settings_.header.empty() ? nullptr : find_include(scene, scene, settings_.header);
}

void Workspace::list_scenes(const std::filesystem::path& folder, bool with_subfolders) {
  namespace fs = std::filesystem;
  if (!listed_folders_.insert(folder).second) return;
  std::error_code error, ignored;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (!with_subfolders || path.filename().native().starts_with('.')) entry.disable_recursion_pending();
    if (!has_extension(path, ".sdl") && !has_extension(path, ".pov") && !has_extension(path, ".inc"))
      continue;
    if (!entry->is_regular_file(ignored) || access(path.c_str(), R_OK) != 0) continue;
    const std::string text = read_file(path);
    if (text.find("include") != std::string::npos) project_files_[identity_of(path)] = as_editors_show(text);
  }
}

bool Workspace::is_in_project(const std::filesystem::path& path) const {
  return std::any_of(project_folders.begin(), project_folders.end(),
                     [&](const std::filesystem::path& folder) { return lies_under(path, folder); });
}

std::vector<const Document*> Workspace::possible_includers(const Document& document) {
  for (const std::filesystem::path& folder : project_folders) list_scenes(folder, true);
  if (!is_in_project(document.path)) list_scenes(document.path.parent_path(), false);

  std::vector<const Document*> found;
  for (const auto& [path, buffer] : open) found.push_back(buffer.get());
  const std::string stem = document.path.stem();
  for (const auto& [path, text] : project_files_) {
    if (open.contains(path) || strcasestr(text.c_str(), stem.c_str()) == nullptr) continue;
    SharedDocument& file = files_[path];
    if (!file) file = std::make_shared<Document>(path, text);
    found.push_back(file.get());
  }
  return found;
}

bool Workspace::is_library(const Document& document) const {
  if (!document.path.is_absolute()) return true;
  const std::vector<std::filesystem::path> folders = Folders(settings_).searched({});
  return !is_in_project(document.path) &&
         std::any_of(folders.begin(), folders.end(), [&](const std::filesystem::path& folder) {
           return !folder.empty() && lies_under(document.path, folder);
         });
}

std::filesystem::path Workspace::path_to_open(const Document& document) const {
  if (document.path.is_absolute()) return document.path;
  std::filesystem::path path = cache_folder() / "sdlrender/built-in" / document.path;
  std::filesystem::create_directories(path.parent_path());
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored) || read_file(path) != document.text)
    replace_file(path, document.text);
  return path;
}

}  // namespace sdl::lsp
