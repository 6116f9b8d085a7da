#pragma once

#include <nlohmann/json.hpp>

#include "lsp/check.h"
#include "lsp/outline.h"
#include "lsp/vocabulary.h"
#include "lsp/workspace.h"

namespace sdl::lsp {

using Json = nlohmann::json;

/// Puts what the server knows into the protocol's forms, as far as the editor has said that it reads them.
class Answers {
 public:
  using Method = Json (Answers::*)(const Document&, const Json& parameters);
  using UriOf = std::function<std::string(const std::filesystem::path&)>;

  Answers(Workspace& workspace, UriOf uri_of) : workspace_(workspace), uri_of_(std::move(uri_of)) {}

  /// Takes the parameters of `initialize`, and returns the server's capabilities.
  Json meet(const Json& parameters);
  void change_folders(const Json& event);
  /// Null unless it is a request about a document.
  static Method method_named(std::string_view method);
  /// After `meet`, any thread may call it.
  Json diagnostics(const std::vector<Finding>& findings) const;

 private:
  Json definition(const Document& document, const Json& parameters);
  Json hover(const Document& document, const Json& parameters);
  Json completion(const Document& document, const Json& parameters);
  Json signature(const Document& document, const Json& parameters);
  Json symbols(const Document& document, const Json& parameters);
  Json references(const Document& document, const Json& parameters);
  Json prepare_rename(const Document& document, const Json& parameters);
  Json rename(const Document& document, const Json& parameters);
  Json colors(const Document& document, const Json& parameters);
  Json color_presentations(const Document& document, const Json& parameters);
  Json formatting(const Document& document, const Json& parameters);

  void add_symbols(Json& list, const Document& document, const std::vector<OutlineEntry>& entries,
                   const std::string& container) const;
  Json location(const std::filesystem::path& path, TextRange range) const;

  Workspace& workspace_;
  UriOf uri_of_;
  Vocabulary vocabulary_;
  bool reads_markdown_ = false;
  bool reads_label_offsets_ = false;
  bool reads_nested_symbols_ = false;
  bool reads_related_places_ = true;
};

}  // namespace sdl::lsp
