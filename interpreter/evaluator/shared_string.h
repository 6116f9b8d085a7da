#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace sdl {

/// As in POV-Ray, a byte that is not UTF-8 becomes a space.
std::string valid_text(std::string_view bytes);

/// A string that never changes. Copying it, counting its characters and cutting out a part do not take longer
/// as it grows, so a loop can walk through it. For one thread.
class SharedString {
 public:
  explicit SharedString(std::string bytes);

  std::string_view bytes() const;
  /// In characters, like the arguments of `part`.
  int length() const;
  /// `first` counts from 0. The part must lie within the string.
  SharedString part(int first, int count) const;

 private:
  struct Buffer;
  static constexpr int whole = -1;

  std::shared_ptr<Buffer> buffer_;
  int first_ = 0;
  int count_ = whole;
};

}  // namespace sdl
