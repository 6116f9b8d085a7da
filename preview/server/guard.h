#pragma once

#include "preview/server/http_module.h"

namespace sdl::preview {

/// Keeps out other web sites, which can send requests through the user's browser, and the machine's other
/// users.
class Guard {
 public:
  explicit Guard(int port);

  /// The page's address. The token is in the fragment, which a browser sends to no one.
  std::string address() const;
  /// Whether the request names this server, and comes from its page or from no page.
  bool is_local(const HttpRequest& request) const;
  bool is_token(std::string_view text) const;

 private:
  int port_;
  std::string token_;
};

}  // namespace sdl::preview
