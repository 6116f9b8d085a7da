#include "preview/server/guard.h"

#include <fmt/format.h>

#include <random>

namespace sdl::preview {

Guard::Guard(int port) : port_(port) {
  std::random_device source("/dev/urandom");
  for (int i = 0; i < 4; ++i) token_ += fmt::format("{:08x}", source());
}

std::string Guard::address() const { return fmt::format("http://127.0.0.1:{}/#{}", port_, token_); }

bool Guard::is_local(const HttpRequest& request) const {
  const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
  if (request.host != "127.0.0.1" + port && request.host != "localhost" + port) return false;
  return !request.origin || *request.origin == "http://" + request.host;
}

bool Guard::is_token(std::string_view text) const {
  if (text.size() != token_.size()) return false;
  // Every byte is compared, so that the time taken tells nothing.
  int difference = 0;
  for (std::size_t i = 0; i < token_.size(); ++i) difference |= text[i] ^ token_[i];
  return difference == 0;
}

}  // namespace sdl::preview
