#include "lsp/server.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lsp/help.h"
#include "lsp/reviewer.h"
#include "lsp/transport.h"

namespace sdl::lsp {
namespace {

using Json = nlohmann::json;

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

constexpr const char* capabilities = R"({
  "textDocumentSync": {"openClose": true, "change": 1, "save": true},
  "definitionProvider": true,
  "hoverProvider": true,
  "completionProvider": {"triggerCharacters": ["#"]},
  "signatureHelpProvider": {"triggerCharacters": ["(", ","]}
})";

void send(Json message) {
  message["jsonrpc"] = "2.0";
  // A file on the disk may be in any encoding.
  send_message(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// The library would cast any number, however large.
int count_in(const Json& number) { return static_cast<int>(std::clamp(number.get<double>(), 0.0, 1e9)); }

Json as_json(Position position) { return {{"line", position.line}, {"character", position.character}}; }
Json as_json(TextRange range) { return {{"start", as_json(range.start)}, {"end", as_json(range.end)}}; }

Json as_json(const Completion& completion) {
  constexpr int protocol_kinds[] = {14, 3, 6, 21};  // Keyword, Function, Variable, Constant
  const auto rank = static_cast<int>(completion.kind);
  Json item{{"label", completion.label},
            {"kind", protocol_kinds[rank]},
            {"sortText", fmt::format("{}{}", rank, completion.label)}};
  if (!completion.detail.empty()) item["detail"] = completion.detail;
  return item;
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
        send({{"id", id}, {"result", answer(method, parameters)}});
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
      state_ = State::Running;
      return {{"capabilities", Json::parse(capabilities)},
              {"serverInfo", {{"name", "sdlrender"}, {"version", SDLRENDER_VERSION}}}};
    }
    if (state_ == State::New) throw Refusal{Refusal::TooEarly, "'initialize' must come first"};
    if (method == "shutdown") {
      state_ = State::ShutDown;
      return nullptr;
    }
    if (method == "textDocument/definition") return at_cursor(parameters, &Server::definition);
    if (method == "textDocument/hover") return at_cursor(parameters, &Server::hover);
    if (method == "textDocument/completion") return at_cursor(parameters, &Server::completion);
    if (method == "textDocument/signatureHelp") return at_cursor(parameters, &Server::signature);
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

  Json at_cursor(const Json& parameters, Json (Server::*respond)(const Document&, std::uint32_t)) {
    const auto uri = parameters.at("textDocument").at("uri").get<std::string>();
    const auto found = workspace_.open.find(path_of_uri(uri));
    if (found == workspace_.open.end())
      throw Refusal{Refusal::BadParameters, fmt::format("'{}' is not open", uri)};
    const Json& position = parameters.at("position");
    const Document& document = *found->second;
    return (this->*respond)(document, document.lines.offset_of({count_in(position.at("line")),
                                                                count_in(position.at("character"))}));
  }

  Json definition(const Document& document, std::uint32_t offset) {
    if (const Document* const file = workspace_.included_at(document, offset))
      return location(workspace_.path_to_open(*file), {});
    const std::optional<Definition> found = workspace_.definition_at(document, offset);
    if (!found) return nullptr;
    return location(workspace_.path_to_open(*found->document),
                    found->document->lines.range_of(found->name_span));
  }

  Json hover(const Document& document, std::uint32_t offset) {
    const std::optional<Definition> found = workspace_.definition_at(document, offset);
    if (!found) return nullptr;
    return {{"contents", {{"kind", "markdown"}, {"value", describe(*found)}}},
            {"range", as_json(document.lines.range_of(word_around(document.text, offset)))}};
  }

  Json completion(const Document& document, std::uint32_t offset) {
    Json items = Json::array();
    for (const Completion& item : complete(workspace_, vocabulary_, document, offset))
      items.push_back(as_json(item));
    return items;
  }

  Json signature(const Document& document, std::uint32_t offset) {
    const std::optional<CallInProgress> call = call_at(workspace_, document, offset);
    if (!call) return nullptr;
    // Parameters are given by their place in the label, since one's name may be part of another's.
    Json parameters = Json::array();
    std::size_t start = call->callee.name().size() + 1;
    for (const std::string_view name : call->callee.parameters()) {
      parameters.push_back({{"label", {start, start + name.size()}}});
      start += name.size() + 2;
    }
    const Json only{{"label", signature_of(call->callee)},
                    {"documentation", call->callee.comment()},
                    {"parameters", parameters}};
    return {{"signatures", Json::array({only})}, {"activeSignature", 0}, {"activeParameter", call->argument}};
  }

  Json location(const std::filesystem::path& path, TextRange range) {
    const std::lock_guard lock(handles_mutex_);
    const auto handle = handles_.find(path);
    return {{"uri", handle != handles_.end() ? handle->second.uri : uri_of_path(path)},
            {"range", as_json(range)}};
  }

  /// Runs on the reviewer's thread.
  void publish(const SharedDocument& document, const std::vector<Finding>& findings) {
    Json diagnostics = Json::array();
    for (const Finding& finding : findings) {
      Json related = Json::array();
      for (const Remark& step : finding.chain)
        related.push_back({{"location", location(step.file, step.range)}, {"message", step.message}});
      diagnostics.push_back({{"range", as_json(finding.remark.range)},
                             {"severity", finding.severity == Diagnostic::Severity::Error ? 1 : 2},
                             {"source", "sdlrender"},
                             {"message", finding.remark.message},
                             {"relatedInformation", related}});
    }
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
  Vocabulary vocabulary_;
  std::mutex handles_mutex_;
  std::map<std::filesystem::path, Handle> handles_;
  Reviewer reviewer_;  ///< Last, so that its thread ends first.
};

}  // namespace

int serve(const SceneRequest& settings) { return Server(settings).run(); }

}  // namespace sdl::lsp
