#include "lsp/answers.h"

#include <fmt/format.h>

#include <algorithm>

#include "interpreter/json/scene.h"
#include "lsp/format.h"
#include "lsp/help.h"
#include "lsp/references.h"
#include "lsp/swatches.h"
#include "lsp/transport.h"

namespace sdl::lsp {
namespace {

constexpr const char* server_capabilities = R"json({
  "textDocumentSync": {"openClose": true, "change": 1, "save": true},
  "definitionProvider": true,
  "hoverProvider": true,
  "completionProvider": {"triggerCharacters": ["#"]},
  "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
  "documentSymbolProvider": true,
  "referencesProvider": true,
  "renameProvider": true,
  "colorProvider": true,
  "documentFormattingProvider": true,
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})json";

/// Null if the message has nothing at that path.
Json member_at(const Json& message, const std::string& path) {
  const Json::json_pointer pointer(path);
  return message.contains(pointer) ? message[pointer] : Json();
}

/// The library would cast any number, however large.
int count_in(const Json& number) { return static_cast<int>(std::clamp(number.get<double>(), 0.0, 1e9)); }

std::uint32_t offset_in(const Document& document, const Json& position) {
  return document.lines.offset_of({count_in(position.at("line")), count_in(position.at("character"))});
}

std::uint32_t cursor_in(const Document& document, const Json& parameters) {
  return offset_in(document, parameters.at("position"));
}

/// An answer may hold thousands of objects, and the library's braces make an array of each member first.
template <class... Rest>
Json object_of(const char* key, Json value, Rest&&... rest) {
  Json object;
  if constexpr (sizeof...(rest) > 0) object = object_of(std::forward<Rest>(rest)...);
  object.emplace(key, std::move(value));
  return object;
}

Json as_json(Position position) { return object_of("line", position.line, "character", position.character); }
Json as_json(TextRange range) { return object_of("start", as_json(range.start), "end", as_json(range.end)); }
Json as_json(const Document& document, Span span) { return as_json(document.lines.range_of(span)); }

Json as_json(const Completion& completion) {
  constexpr int protocol_kinds[] = {14, 3, 6, 21};  // Keyword, Function, Variable, Constant
  const auto rank = static_cast<int>(completion.kind);
  Json item = object_of("label", completion.label, "kind", protocol_kinds[rank], "sortText",
                        fmt::format("{}{}", rank, completion.label));
  if (!completion.detail.empty()) item["detail"] = completion.detail;
  return item;
}

}  // namespace

Json Answers::meet(const Json& parameters) {
  const auto declared = [&](const std::string& path) {
    return member_at(parameters, "/capabilities/textDocument/" + path);
  };
  const Json formats = declared("hover/contentFormat");  // The preferred one is first.
  reads_markdown_ = formats.is_array() && !formats.empty() && formats[0] == "markdown";
  reads_label_offsets_ =
      declared("signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport") == true;
  reads_nested_symbols_ = declared("documentSymbol/hierarchicalDocumentSymbolSupport") == true;
  reads_related_places_ = declared("publishDiagnostics/relatedInformation") != false;

  if (const Json folders = member_at(parameters, "/workspaceFolders"); folders.is_array()) {
    change_folders(object_of("added", folders));
  } else if (const Json root = member_at(parameters, "/rootUri"); root.is_string()) {
    workspace_.project_folders.push_back(path_of_uri(root.get<std::string>()));
  }

  Json capabilities = Json::parse(server_capabilities);
  if (declared("rename/prepareSupport") == true)
    capabilities["renameProvider"] = object_of("prepareProvider", true);
  return capabilities;
}

void Answers::change_folders(const Json& event) {
  const auto path_of = [](const Json& folder) { return path_of_uri(folder.at("uri").get<std::string>()); };
  for (const Json& folder : member_at(event, "/removed"))
    std::erase(workspace_.project_folders, path_of(folder));
  for (const Json& folder : member_at(event, "/added")) workspace_.project_folders.push_back(path_of(folder));
}

Answers::Method Answers::method_named(std::string_view method) {
  if (method == "textDocument/definition") return &Answers::definition;
  if (method == "textDocument/hover") return &Answers::hover;
  if (method == "textDocument/completion") return &Answers::completion;
  if (method == "textDocument/signatureHelp") return &Answers::signature;
  if (method == "textDocument/documentSymbol") return &Answers::symbols;
  if (method == "textDocument/references") return &Answers::references;
  if (method == "textDocument/prepareRename") return &Answers::prepare_rename;
  if (method == "textDocument/rename") return &Answers::rename;
  if (method == "textDocument/documentColor") return &Answers::colors;
  if (method == "textDocument/colorPresentation") return &Answers::color_presentations;
  if (method == "textDocument/formatting") return &Answers::formatting;
  return nullptr;
}

Json Answers::location(const std::filesystem::path& path, TextRange range) const {
  return object_of("uri", uri_of_(path), "range", as_json(range));
}

Json Answers::diagnostics(const std::vector<Finding>& findings) const {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    std::string message = finding.remark.message;
    Json related = Json::array();
    for (const Remark& step : finding.chain) {
      related.push_back(object_of("location", location(step.file, step.range), "message", step.message));
      if (!reads_related_places_)
        message += fmt::format("\n{}:{}: {}", step.file.filename().string(), step.range.start.line + 1,
                               step.message);
    }
    list.push_back(object_of("range", as_json(finding.remark.range), "severity",
                             finding.severity == Diagnostic::Severity::Error ? 1 : 2, "source", "sdlrender",
                             "message", message));
    if (reads_related_places_) list.back()["relatedInformation"] = std::move(related);
  }
  return list;
}

Json Answers::definition(const Document& document, const Json& parameters) {
  const std::uint32_t offset = cursor_in(document, parameters);
  if (const Document* const file = workspace_.included_at(document, offset))
    return location(workspace_.path_to_open(*file), {});
  const std::optional<Definition> found = workspace_.definition_at(document, offset);
  if (!found) return nullptr;
  return location(workspace_.path_to_open(*found->document),
                  found->document->lines.range_of(found->name_span));
}

Json Answers::hover(const Document& document, const Json& parameters) {
  const std::optional<Explanation> found = explain(workspace_, document, cursor_in(document, parameters));
  if (!found) return nullptr;
  const Json contents = reads_markdown_ ? object_of("kind", "markdown", "value", found->markdown())
                                        : object_of("kind", "plaintext", "value", found->plain_text());
  return object_of("contents", contents, "range", as_json(document, found->word));
}

Json Answers::completion(const Document& document, const Json& parameters) {
  Json items = Json::array();
  for (const Completion& item : complete(workspace_, vocabulary_, document, cursor_in(document, parameters)))
    items.push_back(as_json(item));
  return items;
}

Json Answers::signature(const Document& document, const Json& parameters) {
  const std::optional<Signature> found = signature_at(workspace_, document, cursor_in(document, parameters));
  if (!found) return nullptr;
  Json labels = Json::array();
  for (const auto [begin, end] : found->parameters) {
    // Offsets are better, since one parameter's name may be part of another's.
    labels.push_back(object_of("label", reads_label_offsets_
                                            ? Json::array({begin, end})
                                            : Json(found->label.substr(begin, end - begin))));
  }
  const Json only = object_of("label", found->label, "documentation", found->meaning, "parameters", labels);
  return object_of("signatures", Json::array({only}), "activeSignature", 0, "activeParameter",
                   found->argument);
}

void Answers::add_symbols(Json& list, const Document& document, const std::vector<OutlineEntry>& entries,
                          const std::string& container) const {
  constexpr int protocol_kinds[] = {12, 12, 13, 23, 19};  // Function, Function, Variable, Struct, Object
  for (const OutlineEntry& entry : entries) {
    Json symbol = object_of("name", entry.name, "kind", protocol_kinds[static_cast<int>(entry.kind)]);
    if (reads_nested_symbols_) {
      if (!entry.detail.empty()) symbol["detail"] = entry.detail;
      symbol["range"] = as_json(document, entry.whole);
      symbol["selectionRange"] = as_json(document, entry.name_span);
      if (!entry.children.empty()) add_symbols(symbol["children"], document, entry.children, entry.name);
      list.push_back(std::move(symbol));
    } else {
      symbol["location"] = location(document.path, document.lines.range_of(entry.whole));
      if (!container.empty()) symbol["containerName"] = container;
      list.push_back(std::move(symbol));
      add_symbols(list, document, entry.children, entry.name);
    }
  }
}

Json Answers::symbols(const Document& document, const Json&) {
  Json list = Json::array();
  add_symbols(list, document, outline_of(document), "");
  return list;
}

Json Answers::references(const Document& document, const Json& parameters) {
  const bool wants_declarations = member_at(parameters, "/context/includeDeclaration") != false;
  Json list = Json::array();
  for (const Mention& mention : references_to(workspace_, document, cursor_in(document, parameters))) {
    if (wants_declarations || !mention.defines)
      list.push_back(location(workspace_.path_to_open(*mention.document),
                              mention.document->lines.range_of(mention.span)));
  }
  return list;
}

Json Answers::prepare_rename(const Document& document, const Json& parameters) {
  const std::uint32_t offset = cursor_in(document, parameters);
  renamable_mentions(workspace_, document, offset);
  return as_json(document, document.span_of(*document.word_at(offset)));
}

Json Answers::rename(const Document& document, const Json& parameters) {
  const std::uint32_t offset = cursor_in(document, parameters);
  const auto name = parameters.at("newName").get<std::string>();
  Json changes;
  for (const Mention& mention : mentions_to_rename(workspace_, document, offset, name)) {
    changes[uri_of_(mention.document->path)].push_back(
        object_of("range", as_json(*mention.document, mention.span), "newText", name));
  }
  return object_of("changes", std::move(changes));
}

Json Answers::colors(const Document& document, const Json&) {
  Json list = Json::array();
  for (const auto& [span, color] : swatches_in(document)) {
    list.push_back(
        object_of("range", as_json(document, span), "color",
                  object_of("red", color[0], "green", color[1], "blue", color[2], "alpha", color[3])));
  }
  return list;
}

Json Answers::color_presentations(const Document& document, const Json& parameters) {
  const auto term = [&](const char* name) {
    return static_cast<float>(std::clamp(parameters.at("color").at(name).get<double>(), 0.0, 1.0));
  };
  const Json& range = parameters.at("range");
  const std::string text = written_like(document, offset_in(document, range.at("start")),
                                        {term("red"), term("green"), term("blue"), term("alpha")});
  return Json::array({object_of("label", text, "textEdit", object_of("range", range, "newText", text))});
}

Json Answers::formatting(const Document& document, const Json& parameters) {
  if (is_json_scene(document.path)) return nullptr;
  constexpr int widest = 16;
  const Json size = member_at(parameters, "/options/tabSize");
  const std::string indent =
      member_at(parameters, "/options/insertSpaces") == false
          ? "\t"
          : std::string(size.is_number() ? std::clamp(count_in(size), 1, widest) : 2, ' ');
  try {
    const std::string tidy = formatted(document, indent);
    if (tidy == document.text) return Json::array();
    const Span whole{0, static_cast<std::uint32_t>(document.text.size())};
    return Json::array({object_of("range", as_json(document, whole), "newText", tidy)});
  } catch (const SyntaxError&) {
    return nullptr;  // A refusal would be a pop-up at each save, and the diagnostics show the fault already.
  }
}

}  // namespace sdl::lsp
