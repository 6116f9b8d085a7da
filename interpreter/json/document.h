#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/diagnostics/sources.h"

namespace sdl {

class JsonValue;

/// A JSON file in which every value knows its place, for messages.
class JsonDocument {
 public:
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

  /// Nodes are in the file's order, a container before what it holds.
  struct Node {
    Kind kind;
    std::uint32_t offset;
    std::uint32_t key_offset;  ///< The same as `offset`, unless the value is a member of an object.
    std::uint32_t key;         ///< An index into the strings, like `text`; the first string is empty.
    std::uint32_t text;
    std::uint32_t end;  ///< The node after all that this one holds.
    double number;
  };

  /// Throws `SceneError`.
  JsonDocument(const Sources& sources, std::uint32_t file);

  JsonValue root() const;
  /// Says where a place is, as in `primitive 2 ("ball"), key "radius"`; empty at the top level.
  std::string describe(const SourcePlace& place) const;
  [[noreturn]] void fail(std::uint32_t offset, std::string message) const;

 private:
  friend class JsonValue;
  class Builder;

  const Sources& sources_;
  std::uint32_t file_;
  std::vector<Node> nodes_;
  std::vector<std::string> strings_{""};
};

/// A value in a document. Asking it for something that it is not throws a `SceneError`.
class JsonValue {
 public:
  using Kind = JsonDocument::Kind;

  JsonValue(const JsonDocument& document, std::uint32_t index) : document_(&document), index_(index) {}

  bool is(Kind kind) const { return node().kind == kind; }
  std::uint32_t offset() const { return node().offset; }
  std::uint32_t key_offset() const { return node().key_offset; }
  const std::string& key() const { return document_->strings_[node().key]; }

  bool boolean() const { return expect(Kind::Boolean, "true or false").number != 0; }
  double number() const { return expect(Kind::Number, "a number").number; }
  const std::string& text() const { return document_->strings_[expect(Kind::String, "a string").text]; }
  std::vector<JsonValue> elements() const;
  std::vector<JsonValue> members() const;
  std::optional<JsonValue> find(std::string_view key) const;

  [[noreturn]] void fail(std::string message) const { document_->fail(offset(), std::move(message)); }
  [[noreturn]] void fail_at_key(std::string message) const {
    document_->fail(key_offset(), std::move(message));
  }
  /// "expected WHAT, found …"
  [[noreturn]] void fail_expected(std::string_view what) const;

 private:
  const JsonDocument::Node& node() const { return document_->nodes_[index_]; }
  const JsonDocument::Node& expect(Kind kind, std::string_view what) const;
  std::vector<JsonValue> children() const;

  const JsonDocument* document_;
  std::uint32_t index_;
};

/// A user's string in double quotes, escaped and cut short to suit a message.
std::string in_quotes(std::string_view text);

}  // namespace sdl
