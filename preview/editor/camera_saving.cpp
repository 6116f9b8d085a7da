#include "preview/editor/camera_saving.h"

#include <fmt/format.h>

#include <utility>

#include "interpreter/diagnostics/sources.h"
#include "interpreter/json/scene.h"
#include "preview/editor/saving.h"
#include "preview/editor/words.h"

namespace sdl::preview {
namespace {

/// A camera in a file's text.
struct WrittenBlock {
  const char* start;
  const char* inside;  ///< Just after the opening brace.
  const char* closing_brace;
  std::vector<const char*> items;
};

std::string_view trimmed(std::string_view text, std::string_view also = "") {
  const std::string unwanted = fmt::format(" \t\r\n{}", also);
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Whether its items are all its own, and none depends on a directive.
bool is_plain(const Reading& reading, const Provenance::WrittenCamera& camera) {
  const Location start = camera.site.at;
  const Location end = camera.closing_brace;
  const auto is_within = [&](const Provenance::CameraItem& item) {
    return item.at.file == start.file && item.at.offset > start.offset && item.at.offset < end.offset;
  };
  if (end.file != start.file || end.offset < start.offset) return false;
  const std::vector<Word> words =
      words_of(reading.sources().text(start.file).substr(start.offset, end.offset - start.offset));
  return words.size() > 1 && words[1].text == "{" &&
         std::all_of(camera.items.begin(), camera.items.end(), is_within) &&
         std::none_of(words.begin(), words.end(), [](const Word& word) { return word.text == "#"; });
}

WrittenBlock sdl_block(std::string_view text, const Provenance::WrittenCamera& camera) {
  const char* const start = &text[camera.site.at.offset];
  const char* const end = &text[camera.closing_brace.offset];
  WrittenBlock block{start, words_of({start, end})[1].text.end(), end};
  for (const Provenance::CameraItem& item : camera.items) block.items.push_back(&text[item.at.offset]);
  return block;
}

/// Of the object that the text starts with.
WrittenBlock json_block(std::string_view text) {
  const std::vector<Word> words = words_of(text);
  WrittenBlock block{words[0].text.begin(), words[0].text.end()};
  for (auto word = words.begin(); block.closing_brace == nullptr; ++word) {
    if (word->depth == 1 && word->text == ":") block.items.push_back(word[-1].text.begin());
    if (word->depth == 1 && word->text == "}") block.closing_brace = word->text.begin();
  }
  return block;
}

bool outlasts_view(std::string_view keyword, const CameraText& camera) {
  constexpr std::string_view kept[] = {"aperture",    "blur_samples", "bokeh",   "confidence",
                                       "focal_point", "normal",       "shutter", "variance"};
  const auto replaces_it = [&](const std::string& item) { return trimmed(item, "\"").starts_with(keyword); };
  return std::find(std::begin(kept), std::end(kept), keyword) != std::end(kept) &&
         std::none_of(camera.view().begin(), camera.view().end(), replaces_it);
}

std::vector<std::string> merged_items(const WrittenBlock& block, const CameraText& camera) {
  std::vector<std::string> items;
  const auto add = [&](const char* from, const char* to) {
    if (const std::string_view text = trimmed({from, to}, ","); !text.empty()) items.emplace_back(text);
  };
  const auto start_of = [&](std::size_t i) {
    return i < block.items.size() ? block.items[i] : block.closing_brace;
  };
  add(block.inside, start_of(0));  // It may name a declared camera.
  items.insert(items.end(), camera.view().begin(), camera.view().end());
  for (std::size_t i = 0; i < block.items.size(); ++i) {
    const char* from = start_of(i);
    const std::vector<Word> words = words_of({from, start_of(i + 1)});
    if (!outlasts_view(trimmed(words[0].text, "\""), camera)) {
      // Only the comments between its words stay.
      for (const Word& word : words) add(std::exchange(from, word.text.end()), word.text.begin());
    }
    add(from, start_of(i + 1));
  }
  return items;
}

/// Replaces a part of the text, with the text's own line endings.
std::string spliced(std::string_view text, const char* from, const char* to, std::string_view part) {
  const bool has_returns = text.find("\r\n") != std::string_view::npos;
  std::string result(text.begin(), from);
  for (const char c : part) {
    if (c == '\n' && has_returns && !result.ends_with('\r')) result += '\r';
    result += c;
  }
  return result.append(to, text.end());
}

std::string with_replaced_camera(std::string_view text, const WrittenBlock& block, const CameraText& camera) {
  const std::string_view before(text.begin(), block.start);
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  const std::string_view indent = line.substr(0, line.find_first_not_of(" \t"));
  return spliced(text, block.start, block.closing_brace + 1,
                 camera.block(merged_items(block, camera), indent));
}

std::string with_added_json_camera(std::string_view text, const CameraText& camera) {
  const std::string member = "\n  \"camera\": " + camera.block(camera.items(), "  ");
  const std::vector<Word> words = words_of(text);
  const bool is_array = words[0].text == "[";
  if (!is_array) {
    const WrittenBlock root = json_block(text);
    const auto is_type = [](const char* key) { return std::string_view(key).starts_with("\"type\""); };
    if (std::none_of(root.items.begin(), root.items.end(), is_type)) {
      return spliced(text, root.inside, root.inside, member + (root.items.empty() ? "\n" : ","));
    }
  }
  // Bare primitives become a scene.
  const std::string_view bare(words.front().text.begin(), words.back().text.end());
  return spliced(text, bare.begin(), bare.end(),
                 fmt::format("{{{},\n  \"primitives\": {}{}{}\n}}", member, is_array ? "" : "[", bare,
                             is_array ? "" : "]"));
}

}  // namespace

std::optional<CameraHome> CameraHome::of(const Reading& reading) {
  const Provenance& provenance = reading.provenance();
  if (!provenance.cameras.empty()) {
    const Provenance::WrittenCamera& camera = provenance.cameras.back();
    const bool is_in_macro = camera.site.call != Provenance::no_call &&
                             provenance.calls[camera.site.call].macro != symbol_of(Keyword::none);
    if (!is_in_macro && reading.is_own(camera.site.at.file) &&
        (is_json_scene(reading.scene_file()) || is_plain(reading, camera))) {
      return CameraHome{reading.spot(camera.site.at).file, true};
    }
  }
  const std::optional<Document> scene = reading.document(reading.scene_file());
  if (!scene || scene->is_mesh() || scene->path.empty()) return std::nullopt;
  return CameraHome{reading.scene_file(), false};
}

void CameraHome::save(const Reading& reading, const CameraText& camera) const {
  const Document document = reading.document(file).value();
  const std::string_view text = document.text;
  const bool is_json = is_json_scene(document.path);
  if (replaces) {
    const Provenance::WrittenCamera& old = reading.provenance().cameras.back();
    const WrittenBlock block = is_json ? json_block(text.substr(old.site.at.offset)) : sdl_block(text, old);
    save_text(document, with_replaced_camera(text, block, camera));
  } else if (is_json) {
    save_text(document, with_added_json_camera(text, camera));
  } else {
    const std::string block =
        fmt::format("{}\n{}\n", text.ends_with('\n') ? "" : "\n", camera.block(camera.items()));
    save_text(document, spliced(text, text.end(), text.end(), block));
  }
}

}  // namespace sdl::preview
