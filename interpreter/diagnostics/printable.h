#pragma once

#include <string>
#include <string_view>

namespace sdl {

/// Some editors start a file with it. It is no part of the text.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Judged by the mark with which Windows begins such a file.
constexpr bool is_utf16(std::string_view file) {
  return file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF");
}

/// Valid UTF-8 that cannot steer a terminal. A tab becomes a space; any other control character but a
/// newline, and any malformed byte, becomes U+FFFD.
std::string printable(std::string_view bytes);

}  // namespace sdl
