#include "preview/editor/saving.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <list>

#include "core/error.h"
#include "io/files.h"

namespace sdl::preview {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_changed(const fs::path& path) {
  throw InputError(
      fmt::format("'{}' has changed since it was read, so nothing was saved", path.filename().string()));
}

void check_written(int error, const fs::path& path) {
  if (error != 0) throw InputError(fmt::format("cannot write '{}': {}", path.string(), std::strerror(error)));
}

std::vector<Rewrite> scene_rewrites(const Document& document, const Moves& moves) {
  std::vector<Rewrite> rewrites;
  for (const auto& [anchor, to] : moves) {
    rewrites.push_back(
        {scene_literal(document.path, document.text, anchor.spot.place).value(), anchor.position, to});
  }
  return rewrites;
}

std::vector<Rewrite> obj_rewrites(const Document& document, const Moves& moves, std::string_view text) {
  std::vector<std::uint32_t> indices;
  for (const auto& entry : moves) indices.push_back(entry.first.spot.place);
  const std::vector<Literal> literals = obj_literals(text, indices);

  std::vector<Rewrite> rewrites;
  for (const auto& [anchor, to] : moves) {
    const std::size_t i = rewrites.size();
    // The mesh holds floats, relative to its origin.
    const double tolerance = 1e-6 * (length(anchor.position) + length(document.mesh_origin));
    if (i >= literals.size() || length(literals[i].value - anchor.position) > tolerance) {
      throw InputError(fmt::format("cannot find the numbers of vertex {} in '{}'", anchor.spot.place + 1,
                                   document.path.filename().string()));
    }
    rewrites.push_back({literals[i], anchor.position, to});
  }
  return rewrites;
}

/// A file's new text, safely on the disk under another name.
class Draft {
 public:
  Draft(const Document& document, const std::function<std::string(std::string_view)>& edit)
      : path_(document.path), stamp_(Stamp::of(path_)), replacement_(path_) {
    const std::optional<std::string> old_text = document.read_if_unchanged();
    if (!old_text) fail_changed(path_);
    text_ = edit(*old_text);
    replacement_.write(text_);
    const File file = open_for_writing(replacement_.draft(), "r+be");
    check_written(fsync(fileno(file.get())) != 0 ? errno : 0, path_);
  }

  void check_unchanged() const {
    if (Stamp::of(path_) != stamp_) fail_changed(path_);
  }

  void commit() { can_take_its_place() ? replacement_.commit() : overwrite(); }

 private:
  /// Not if the file has other names, or an owner or group that this user cannot give the draft.
  bool can_take_its_place() const {
    struct stat old {};
    struct stat draft {};
    return stat(path_.c_str(), &old) == 0 && stat(replacement_.draft().c_str(), &draft) == 0 &&
           old.st_nlink == 1 && old.st_uid == draft.st_uid && old.st_gid == draft.st_gid;
  }

  /// The room is claimed first, so that a full disk leaves the old text whole. A crash leaves the draft.
  void overwrite() const {
    const File file = open_for_writing(path_, "r+be");
    const int descriptor = fileno(file.get());
    const auto size = static_cast<off_t>(text_.size());
    check_written(posix_fallocate(descriptor, 0, size), path_);
    write_all(file.get(), text_, path_);
    check_written(ftruncate(descriptor, size) != 0 || fsync(descriptor) != 0 ? errno : 0, path_);
  }

  fs::path path_;
  Stamp stamp_;
  Replacement replacement_;
  std::string text_;
};

void commit_all(std::list<Draft>& drafts) {
  for (const Draft& draft : drafts) draft.check_unchanged();
  for (Draft& draft : drafts) draft.commit();
}

}  // namespace

std::vector<fs::path> save_moves(const std::map<std::string, Document>& documents, const Moves& moves) {
  std::map<std::string, Moves> by_file;
  for (const auto& entry : moves) by_file[entry.first.spot.file].insert(entry);

  std::list<Draft> drafts;
  std::vector<fs::path> files;
  for (const auto& entry : by_file) {
    const Document& document = documents.at(entry.first);
    drafts.emplace_back(document, [&](std::string_view text) {
      return rewritten(text, document.is_mesh() ? obj_rewrites(document, entry.second, text)
                                                : scene_rewrites(document, entry.second));
    });
    files.push_back(document.path);
  }
  commit_all(drafts);
  return files;
}

void save_text(const Document& document, std::string text) {
  std::list<Draft> drafts;
  drafts.emplace_back(document, [&](std::string_view) { return std::move(text); });
  commit_all(drafts);
}

}  // namespace sdl::preview
