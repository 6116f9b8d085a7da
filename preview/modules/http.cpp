#include <httplib.h>

#include "preview/server/http_module.h"

namespace sdl {
namespace {

/// Never destroyed, since its threads outlive `main`.
httplib::Server& server = *new httplib::Server;

constexpr const char* policy_header = "Content-Security-Policy";
constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'";

int bind_loopback(int port) {
  constexpr const char* loopback = "127.0.0.1";
  // The library's own choice, SO_REUSEPORT, would let two programs share a port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true);
  if (port == 0) return server.bind_to_any_port(loopback);
  return server.bind_to_port(loopback, port) ? port : -1;
}

HttpRequest plain(const httplib::Request& request) {
  return {.is_post = request.method == "POST",
          .path = request.path,
          .body = request.body,
          .after = request.get_param_value("after"),
          .framed = request.get_param_value("framed"),
          .host = request.get_header_value_count("Host") == 1 ? request.get_header_value("Host") : "",
          .origin =
              request.has_header("Origin") ? std::optional(request.get_header_value("Origin")) : std::nullopt,
          .token = request.get_header_value("X-Token")};
}

void send_reply(HttpReply reply, httplib::Response& response) {
  if (reply.status != 200) response.status = reply.status;  // The library makes it 206 for a range.
  // The library does not compress what a provider gives, which on loopback would only take time.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  if (body->empty()) return;
  if (reply.may_be_framed) response.headers.find(policy_header)->second = content_policy;
  response.set_content_provider(
      body->size(), reply.type, [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < body->size() &&
               sink.write(body->data() + offset, std::min(length, body->size() - offset));
      });
}

/// The library's limit on a body holds only for one whose length is declared, and that is not compressed.
httplib::Server::HandlerResponse refuse_unmeasured_body(const httplib::Request& request,
                                                        httplib::Response& response) {
  const bool is_measured =
      !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
      (request.method == "GET" || request.method == "HEAD" || request.has_header("Content-Length"));
  if (is_measured) return httplib::Server::HandlerResponse::Unhandled;
  response.status = 411;
  return httplib::Server::HandlerResponse::Handled;
}

void start(std::function<HttpReply(const HttpRequest&)> answer) {
  server.new_task_queue = [] { return new httplib::ThreadPool(HttpModule::threads); };
  server.set_keep_alive_max_count(1000);
  server.set_payload_max_length(4096);
  server.set_pre_routing_handler(refuse_unmeasured_body);
  server.set_default_headers({{policy_header, std::string(content_policy) + "; frame-ancestors 'none'"},
                              {"Cache-Control", "no-store"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  const auto handle = [answer = std::move(answer)](const httplib::Request& request,
                                                   httplib::Response& response) {
    send_reply(answer(plain(request)), response);
  };
  server.Get(".*", handle).Post(".*", handle);
  std::thread([] { server.listen_after_bind(); }).detach();
}

}  // namespace

extern "C" const HttpModule sdlrender_http{bind_loopback, start};

}  // namespace sdl
