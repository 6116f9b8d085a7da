#include "preview/editor/saving.h"

#include <fmt/format.h>
#include <unistd.h>

#include "core/error.h"
#include "io/files.h"

namespace sdl::preview {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_changed(const fs::path& path) {
  throw InputError(
      fmt::format("'{}' has changed since it was read, so nothing was saved", path.filename().string()));
}

std::vector<Rewrite> scene_rewrites(const Reading& reading, const Positions& positions) {
  std::map<std::size_t, Rewrite> by_offset;
  for (const auto& [vertex, to] : positions) {
    if (const std::optional<Literal> literal = reading.literal(vertex)) {
      by_offset[literal->numbers[0].offset] = {*literal, literal->value, to};
    }
  }
  std::vector<Rewrite> rewrites;
  for (const auto& entry : by_offset) rewrites.push_back(entry.second);
  return rewrites;
}

std::vector<Rewrite> obj_rewrites(const Reading& reading, const Positions& positions, std::string_view text) {
  std::map<std::uint32_t, VertexId> by_index;
  for (const auto& entry : positions) by_index[entry.first.index] = entry.first;
  std::vector<std::uint32_t> indices;
  for (const auto& entry : by_index) indices.push_back(entry.first);
  const std::vector<Literal> literals = obj_literals(text, indices);

  std::vector<Rewrite> rewrites;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const VertexId vertex = by_index[indices[i]];
    const Vec3 from = reading.position(vertex);
    // The mesh holds floats, relative to its origin.
    const Vec3 origin = reading.provenance().shapes[vertex.shape].points->mesh_origin;
    if (i >= literals.size() || length(literals[i].value - from) > 1e-6 * (length(from) + length(origin))) {
      throw InputError(fmt::format("cannot find the numbers of {}", reading.source(vertex).place));
    }
    rewrites.push_back({literals[i], from, positions.at(vertex)});
  }
  return rewrites;
}

/// A file's new text, safely on the disk under another name.
struct Draft {
  Stamp stamp;  ///< Of the file that it is to replace.
  Replacement replacement;

  Draft(const fs::path& path, const Reading& reading, const Positions& positions)
      : stamp(Stamp::of(path)), replacement(path) {
    const VertexId any = positions.begin()->first;
    const std::string text = read_file(path);
    const std::optional<std::string_view> known = reading.text_of(any);
    if (known ? *known != text : stamp != reading.mesh_stamp(any.shape)) fail_changed(path);

    const File file = open_for_writing(replacement.draft(), "wbe");
    std::error_code ignored;  // Some file systems have no permissions.
    fs::permissions(replacement.draft(), fs::status(path, ignored).permissions(), ignored);
    write_all(
        file.get(),
        rewritten(text, known ? scene_rewrites(reading, positions) : obj_rewrites(reading, positions, text)),
        path);
    if (fsync(fileno(file.get())) != 0) throw InputError(fmt::format("cannot write '{}'", path.string()));
  }
};

}  // namespace

std::vector<fs::path> save_positions(const Reading& reading, const Positions& positions) {
  std::map<fs::path, Positions> by_file;
  for (const auto& entry : positions) by_file[reading.file_of(entry.first)].insert(entry);

  std::map<fs::path, Draft> drafts;
  for (const auto& [path, own] : by_file) drafts.try_emplace(path, path, reading, own);
  for (const auto& [path, draft] : drafts) {
    if (Stamp::of(path) != draft.stamp) fail_changed(path);
  }
  std::vector<fs::path> files;
  for (auto& [path, draft] : drafts) {
    draft.replacement.commit();
    files.push_back(path);
  }
  return files;
}

}  // namespace sdl::preview
