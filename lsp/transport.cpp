#include "lsp/transport.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>

#include "core/error.h"
#include "interpreter/evaluator/file_cache.h"

namespace sdl::lsp {

std::optional<std::string> receive_message() {
  constexpr std::string_view key = "Content-Length:";
  constexpr long long longest = 1 << 30;
  long long length = 0;
  std::array<char, 4096> buffer;
  for (;;) {
    if (std::fgets(buffer.data(), buffer.size(), stdin) == nullptr) return std::nullopt;
    if (buffer[0] == '\r' || buffer[0] == '\n') break;
    if (strncasecmp(buffer.data(), key.data(), key.size()) == 0)
      length = std::strtoll(&buffer[key.size()], nullptr, 10);
  }
  if (length <= 0 || length > longest) {
    throw InputError("--lsp talks to an editor, and found a message with no valid Content-Length");
  }
  std::string body;
  while (std::ssize(body) < length) {
    const std::size_t count =
        std::fread(buffer.data(), 1, std::min<std::size_t>(buffer.size(), length - body.size()), stdin);
    if (count == 0) return std::nullopt;
    body.append(buffer.data(), count);
  }
  return body;
}

void send_message(std::string_view body) {
  // One call of fwrite is never mixed with another thread's.
  const std::string message = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  std::fwrite(message.data(), 1, message.size(), stdout);
  std::fflush(stdout);
}

std::filesystem::path path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (uri.size() > scheme.size() && strncasecmp(uri.data(), scheme.data(), scheme.size()) == 0) {
    uri.remove_prefix(scheme.size());
    // The host may be left out, with its two slashes.
    if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  }
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = uri[i];
    if (byte == '%' && i + 2 < uri.size()) {
      std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16);
      i += 2;
    }
    path += static_cast<char>(byte);
  }
  return identity_of(path);
}

std::string uri_of_path(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char character : path.native()) {
    const auto byte = static_cast<unsigned char>(character);
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(character) != std::string_view::npos;
    uri += is_plain ? std::string(1, character) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace sdl::lsp
