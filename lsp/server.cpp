#include "lsp/server.h"

#include <fmt/format.h>

#include "lsp/answers.h"
#include "lsp/reviewer.h"
#include "lsp/transport.h"

namespace sdl::lsp {
namespace {

struct Refusal {
  enum Code {
    NotJson = -32700,
    BadRequest = -32600,
    NoMethod = -32601,
    BadParameters = -32602,
    TooEarly = -32002,
    Failed = -32803
  };

  Code code;
  std::string message;
};

void send(Json message) {
  message["jsonrpc"] = "2.0";
  // A file on the disk may be in any encoding.
  send_message(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

class Server {
 public:
  explicit Server(const SceneRequest& settings)
      : workspace_(settings),
        reviewer_(settings, [this](const SharedDocument& document, const std::vector<Finding>& findings) {
          publish(document, findings);
        }) {}

  int run() {
    while (const std::optional<std::string> body = receive_message()) {
      const Json message = Json::parse(*body, nullptr, false);
      if (!message.is_object()) {
        refuse(nullptr, {message.is_discarded() ? Refusal::NotJson : Refusal::BadRequest,
                         "a message must be a JSON object"});
      } else if (const auto method = message.find("method"); method != message.end()) {
        if (*method == "exit") break;
        handle(message);
      }
    }
    return state_ == State::ShutDown ? EXIT_SUCCESS : EXIT_FAILURE;
  }

 private:
  enum class State { New, Running, ShutDown };

  /// What the editor calls a document. Links may give its file another name.
  struct Handle {
    std::string uri;
    Json version;
    SharedDocument document;
  };

  void handle(const Json& message) {
    const Json id = message.value("id", Json());
    std::optional<Refusal> refusal;
    try {
      const auto method = message.at("method").get<std::string>();
      const Json none;
      const Json& parameters = message.contains("params") ? message["params"] : none;
      if (!id.is_null()) {
        Json reply{{"id", id}};
        reply["result"] = answer(method, parameters);
        send(std::move(reply));
      } else if (state_ == State::Running) {
        take_notice(method, parameters);
      }
    } catch (const Refusal& refused) {
      refusal = refused;
    } catch (const Json::exception& error) {
      refusal = {Refusal::BadParameters, error.what()};
    } catch (const std::exception& error) {
      refusal = {Refusal::Failed, error.what()};
    }
    if (refusal && id.is_null())
      fmt::print(stderr, "sdlrender: a notification was ignored: {}\n", refusal->message);
    if (refusal && !id.is_null()) refuse(id, *refusal);
    workspace_.forget_files();
  }

  static void refuse(const Json& id, const Refusal& refusal) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(refusal.code)}, {"message", refusal.message}}}});
  }

  Json answer(const std::string& method, const Json& parameters) {
    if (state_ == State::ShutDown) throw Refusal{Refusal::BadRequest, "the server has been shut down"};
    if (method == "initialize") {
      if (state_ != State::New) throw Refusal{Refusal::BadRequest, "'initialize' may come only once"};
      state_ = State::Running;
      return {{"capabilities", answers_.meet(parameters)},
              {"serverInfo", {{"name", "sdlrender"}, {"version", SDLRENDER_VERSION}}}};
    }
    if (state_ == State::New) throw Refusal{Refusal::TooEarly, "'initialize' must come first"};
    if (method == "shutdown") {
      state_ = State::ShutDown;
      return nullptr;
    }
    if (const Answers::Method respond = Answers::method_named(method))
      return (answers_.*respond)(document_in(parameters), parameters);
    throw Refusal{Refusal::NoMethod, fmt::format("there is no method '{}'", method)};
  }

  void take_notice(const std::string& method, const Json& parameters) {
    if (method == "textDocument/didOpen") {
      set_text(parameters.at("textDocument"), parameters.at("textDocument"));
    } else if (method == "textDocument/didChange") {
      const Json& changes = parameters.at("contentChanges");
      set_text(parameters.at("textDocument"), changes.at(changes.size() - 1));
    } else if (method == "textDocument/didClose") {
      close(parameters.at("textDocument").at("uri").get<std::string>());
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      answers_.change_folders(parameters.at("event"));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      reviewer_.update(workspace_.open, {});
    }
  }

  void set_text(const Json& named, const Json& contents) {
    const auto uri = named.at("uri").get<std::string>();
    const auto document =
        std::make_shared<const Document>(path_of_uri(uri), contents.at("text").get<std::string>());
    {
      const std::lock_guard lock(handles_mutex_);
      handles_[document->path] = {uri, named.value("version", Json()), document};
    }
    workspace_.open[document->path] = document;
    reviewer_.update(workspace_.open, document->path);
  }

  void close(const std::string& uri) {
    const std::filesystem::path path = path_of_uri(uri);
    workspace_.open.erase(path);
    reviewer_.update(workspace_.open, path);
    const std::lock_guard lock(handles_mutex_);
    handles_.erase(path);
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", uri}, {"diagnostics", Json::array()}}}});
  }

  const Document& document_in(const Json& parameters) const {
    const auto uri = parameters.at("textDocument").at("uri").get<std::string>();
    const auto found = workspace_.open.find(path_of_uri(uri));
    if (found == workspace_.open.end())
      throw Refusal{Refusal::BadParameters, fmt::format("'{}' is not open", uri)};
    return *found->second;
  }

  std::string uri_of(const std::filesystem::path& path) {
    const std::lock_guard lock(handles_mutex_);
    const auto handle = handles_.find(path);
    return handle != handles_.end() ? handle->second.uri : uri_of_path(path);
  }

  /// Runs on the reviewer's thread.
  void publish(const SharedDocument& document, const std::vector<Finding>& findings) {
    const Json diagnostics = answers_.diagnostics(findings);
    const std::lock_guard lock(handles_mutex_);
    const auto handle = handles_.find(document->path);
    if (handle == handles_.end() || handle->second.document != document) return;
    send(
        {{"method", "textDocument/publishDiagnostics"},
         {"params",
          {{"uri", handle->second.uri}, {"version", handle->second.version}, {"diagnostics", diagnostics}}}});
  }

  State state_ = State::New;
  Workspace workspace_;
  Answers answers_{workspace_, [this](const std::filesystem::path& path) { return uri_of(path); }};
  std::mutex handles_mutex_;
  std::map<std::filesystem::path, Handle> handles_;
  Reviewer reviewer_;  ///< Last, so that its thread ends first.
};

}  // namespace

int serve(const SceneRequest& settings) { return Server(settings).run(); }

}  // namespace sdl::lsp
