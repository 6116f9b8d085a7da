#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "scene/light_files.h"

namespace sdl {

/// The files of one kind of light. docs/lighting.md gives their format.
class LightCache {
 public:
  /// Reads the file to load. `kind` goes in its first line.
  LightCache(std::string_view kind, LightFile names);

  /// Gives the file's contents to `take`, which returns whether they make sense. False if there is none to
  /// use. Throws `InputError` now, before the long work, if the file to save cannot be written.
  bool load(const std::function<bool(std::string_view)>& take);
  bool saves() const { return !names_.save.empty(); }
  void save(std::string_view contents) const;
  void save_nothing() { names_.save.clear(); }

  std::string bytes;  ///< Of the file to load. Ranks that share a picture must have the same.
  std::vector<std::string> warnings;

 private:
  std::string title() const;
  void refuse(std::string_view reason);

  std::string_view kind_;
  LightFile names_;
  bool is_read_ = false;
};

/// What the work before a picture's tiles draws on, and tells.
struct Preparation {
  explicit Preparation(const LightFiles& files = {})
      : radiosity("radiosity", files.radiosity), photons("photons", files.photons) {}

  LightCache radiosity;
  LightCache photons;
  /// Gets the share of a stage that is done. Called from any thread, and from several at once.
  std::function<void(std::string_view stage, double done)> on_progress = [](std::string_view, double) {};
};

template <class T>
void append_bytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// There must be enough.
template <class T>
void take_bytes(std::string_view& bytes, T& value) {
  std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
}

}  // namespace sdl
