#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sdl {

struct HttpRequest {
  bool is_post = false;
  std::string path;
  std::string body;
  std::string after;   ///< The query's parameter of that name.
  std::string framed;  ///< Likewise: the token, if an editor's panel asks for the page.
  // Headers.
  std::string host;
  std::optional<std::string> origin;
  std::string token;
};

struct HttpReply {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  bool may_be_framed = false;
};

/// cpp-httplib, which brings OpenSSL and Brotli with it.
struct HttpModule {
  static constexpr std::string_view module_name = "http";
  /// Each open connection holds a thread, and a browser opens up to six.
  static constexpr int threads = 24;

  /// Takes a port of 127.0.0.1, any free one for 0, and returns it. Returns -1 and sets `errno` if it cannot.
  int (*bind)(int port);
  /// Answers requests on threads of its own, until the program ends.
  void (*start)(std::function<HttpReply(const HttpRequest&)> answer);
};

}  // namespace sdl
