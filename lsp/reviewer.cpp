#include "lsp/reviewer.h"

#include <fmt/format.h>

#include <algorithm>

namespace sdl::lsp {
namespace {

bool is_error(const Finding& finding) { return finding.severity == Diagnostic::Severity::Error; }

/// A finding in another file, moved to the call or include in `scene` that led to it.
Finding seen_from(const std::filesystem::path& scene, Finding finding) {
  const Remark origin = finding.remark;
  if (origin.file == scene) return finding;
  const auto step = std::find_if(finding.chain.begin(), finding.chain.end(),
                                 [&](const Remark& remark) { return remark.file == scene; });
  finding.remark = {
      scene, step != finding.chain.end() ? step->range : TextRange{},
      fmt::format("{}:{}: {}", origin.file.filename().string(), origin.range.start.line + 1, origin.message)};
  finding.chain.insert(finding.chain.begin(), origin);
  return finding;
}

}  // namespace

Reviewer::Reviewer(SceneRequest settings, Publish publish)
    : settings_(std::move(settings)), publish_(std::move(publish)) {
  constexpr double usual_seconds = 2;
  settings_.time_limit_seconds = settings_.time_limit_seconds.value_or(usual_seconds);
  settings_.cancelled = &is_outdated_;
  thread_ = std::thread([this] { work(); });
}

Reviewer::~Reviewer() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
    is_outdated_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Reviewer::update(OpenDocuments open, const std::filesystem::path& changed) {
  const std::lock_guard lock(mutex_);
  open_ = std::move(open);
  // A scene with an error may have stopped short of the file, or have failed to find it.
  std::erase_if(reports_, [&](const auto& entry) {
    const Report& report = entry.second;
    return changed.empty() || entry.first == changed || report.files_read.contains(changed) ||
           std::any_of(report.findings.begin(), report.findings.end(), is_error);
  });
  is_outdated_ = true;
  wake_.notify_one();
}

void Reviewer::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    wake_.wait(lock, [this] { return is_outdated_.load(); });
    if (is_closing_) return;
    is_outdated_ = false;
    const OpenDocuments open = open_;
    for (const auto& [path, document] : open) {
      if (is_outdated_ || reports_.contains(path)) continue;
      lock.unlock();
      Report report;
      try {
        report = check(*document, open, settings_);
      } catch (const std::exception& error) {
        report.findings.push_back(
            {{path, {}, fmt::format("this file could not be checked: {}", error.what())}});
      }
      lock.lock();
      if (!is_outdated_) reports_[path] = std::move(report);
    }
    if (is_outdated_) continue;
    for (const auto& [path, document] : open) publish_(document, findings_in(path));
  }
}

std::vector<Finding> Reviewer::findings_in(const std::filesystem::path& file) const {
  std::vector<Finding> findings;
  bool is_included = false;
  for (const auto& [scene, report] : reports_) {
    if (scene == file || !report.files_read.contains(file)) continue;
    is_included = true;
    std::copy_if(report.findings.begin(), report.findings.end(), std::back_inserter(findings),
                 [&](const Finding& finding) { return finding.remark.file == file; });
  }
  // An include that works in its scene need not work alone.
  const bool works_in_scene = is_included && std::none_of(findings.begin(), findings.end(), is_error);
  for (const Finding& own : reports_.at(file).findings) {
    const auto is_same = [&](const Finding& known) { return known.remark == own.remark; };
    if ((own.is_from_run && works_in_scene) || std::any_of(findings.begin(), findings.end(), is_same))
      continue;
    findings.push_back(seen_from(file, own));
  }
  return findings;
}

}  // namespace sdl::lsp
