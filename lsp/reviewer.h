#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "lsp/check.h"

namespace sdl::lsp {

/// Keeps the diagnostics of the open documents up to date, on a thread of its own, so that a slow scene never
/// delays an answer. Each edit cancels the check in progress.
class Reviewer {
 public:
  /// Receives all that is to be shown in one document.
  using Publish = std::function<void(const SharedDocument&, const std::vector<Finding>&)>;

  Reviewer(SceneRequest settings, Publish publish);
  ~Reviewer();

  /// Checks again whatever depends on the file that was opened, changed or closed; with an empty path, all.
  void update(OpenDocuments open, const std::filesystem::path& changed);

 private:
  void work();
  std::vector<Finding> findings_in(const std::filesystem::path& file) const;

  SceneRequest settings_;
  Publish publish_;
  std::atomic<bool> is_outdated_ = false;

  std::mutex mutex_;  ///< Guards what follows.
  std::condition_variable wake_;
  OpenDocuments open_;
  std::map<std::filesystem::path, Report> reports_;  ///< Only those that are current.
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace sdl::lsp
