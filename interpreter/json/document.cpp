#include "interpreter/json/document.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/limits.h"
#include "interpreter/diagnostics/printable.h"

namespace sdl {
namespace {

/// Lets the reader's position be seen from outside, since the library tells it only on an error.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** position;

  reference operator*() const { return **position; }
  WatchedIterator& operator++() {
    ++*position;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return *position == *other.position; }
};

/// "primitive 3" or `material "steel"`, for the child that is at `index` in `parent`; empty for other values.
std::string title_of(const JsonValue& child, std::size_t index, const JsonValue& parent,
                     bool parent_is_root) {
  if (parent.key() == "materials") return fmt::format("material {}", in_quotes(child.key()));
  if (parent.key() == "definitions") return fmt::format("definition {}", in_quotes(child.key()));
  if (parent.key() == "lights") return fmt::format("light {}", index + 1);
  if (parent.key() == "primitives" || (parent_is_root && parent.is(JsonValue::Kind::Array))) {
    return fmt::format("primitive {}", index + 1);
  }
  return {};
}

/// Adds a primitive's type and name to its title.
std::string with_names(std::string title, const JsonValue& value) {
  if (!value.is(JsonValue::Kind::Object)) return title;
  std::string names;
  for (const char* key : {"type", "name"}) {
    const std::optional<JsonValue> name = value.find(key);
    if (name && name->is(JsonValue::Kind::String))
      names += (names.empty() ? "" : ", ") + in_quotes(name->text());
  }
  return names.empty() ? title : fmt::format("{} ({})", title, names);
}

/// The library calls most of these an "invalid literal".
std::optional<std::string_view> common_mistake_at(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  const std::string_view before = text.substr(0, text.substr(0, offset).find_last_not_of(" \t\r\n") + 1);
  if (is_utf16(text)) return "the file is UTF-16; save it as UTF-8";
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("# "))
    return "it cannot hold comments";
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "a number must be finite";
  if (rest.starts_with("```")) return "remove the Markdown fence around it";
  if (rest.starts_with('\'')) return "a string needs double quotes";
  if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']')))
    return "no comma may follow the last item";
  return std::nullopt;
}

}  // namespace

/// Receives the library's events.
class JsonDocument::Builder {
 public:
  explicit Builder(JsonDocument& document)
      : document_(document), text_(document.sources_.text(document.file_)) {}

  void parse() {
    const char* end = text_.data() + text_.size();
    nlohmann::json::sax_parse(WatchedIterator{&position_}, WatchedIterator{&end}, this);
  }

  bool null() { return add(Kind::Null); }
  bool boolean(bool value) { return add(Kind::Boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(Kind::Number, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Kind::Number, static_cast<double>(value)); }
  bool number_float(double value, const std::string&) { return add(Kind::Number, value); }
  bool string(std::string& value) { return add(Kind::String, 0, store(value)); }
  static bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Kind::Object); }
  bool start_array(std::size_t) { return open(Kind::Array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    key_offset_ = pass_token();
    if (!open_.back().keys.insert(name).second) {
      document_.fail(key_offset_, fmt::format("the key {} is given twice", in_quotes(name)));
    }
    key_ = store(name);
    return true;
  }

  bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) {
    // The library's own heading names its exception and the place, and its ending repeats raw input.
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
    const std::size_t offset = std::clamp<std::size_t>(position, 1, text_.size() + 1) - 1;
    reason = common_mistake_at(text_, offset)
                 .value_or(reason.substr(0, reason.find("; last read")).substr(0, 200));
    document_.fail(offset, fmt::format("this is not valid JSON: {}", reason));
  }

 private:
  struct Container {
    std::size_t node;
    std::set<std::string> keys;
  };

  /// Gives the start of the token that the library has just read.
  std::uint32_t pass_token() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", passed_);
    passed_ = position_ - text_.data();
    return std::min(start, text_.size());
  }

  std::uint32_t store(std::string& text) {
    document_.strings_.push_back(std::move(text));
    return document_.strings_.size() - 1;
  }

  bool add(Kind kind, double number = 0, std::uint32_t text = 0) {
    const std::uint32_t offset = pass_token();
    const auto end = static_cast<std::uint32_t>(document_.nodes_.size() + 1);
    document_.nodes_.push_back({kind, offset, key_ != 0 ? key_offset_ : offset, key_, text, end, number});
    key_ = 0;
    return true;
  }

  bool open(Kind kind) {
    open_.push_back({document_.nodes_.size(), {}});
    add(kind);
    if (open_.size() > limits::block_depth) {
      document_.fail(document_.nodes_.back().offset,
                     fmt::format("values are nested more than {} deep", limits::block_depth));
    }
    return true;
  }

  bool close() {
    pass_token();
    document_.nodes_[open_.back().node].end = document_.nodes_.size();
    open_.pop_back();
    return true;
  }

  JsonDocument& document_;
  std::string_view text_;
  const char* position_ = text_.data();
  std::size_t passed_ = 0;
  std::vector<Container> open_;
  std::uint32_t key_ = 0;
  std::uint32_t key_offset_ = 0;
};

JsonDocument::JsonDocument(const Sources& sources, std::uint32_t file) : sources_(sources), file_(file) {
  Builder(*this).parse();
}

JsonValue JsonDocument::root() const { return {*this, 0}; }

void JsonDocument::fail(std::uint32_t offset, std::string message) const {
  throw SceneError({.place = sources_.place({file_, offset}), .message = std::move(message)});
}

std::string JsonDocument::describe(const SourcePlace& place) const {
  if (place.file != sources_.name(file_)) return {};
  const auto starts_by_then = [&](const JsonValue& value) {
    const SourcePlace start = sources_.place({file_, value.key_offset()});
    return std::pair(start.line, start.column) <= std::pair(place.line, place.column);
  };
  JsonValue value = root();
  std::string title = value.is(Kind::Object) && value.find("type") ? with_names("the primitive", value) : "";
  std::string keys;
  for (int depth = 0; value.is(Kind::Object) || value.is(Kind::Array); ++depth) {
    const std::vector<JsonValue> children = value.is(Kind::Array) ? value.elements() : value.members();
    const std::size_t count =
        std::partition_point(children.begin(), children.end(), starts_by_then) - children.begin();
    if (count == 0) break;
    const JsonValue child = children[count - 1];
    if (const std::string entry = depth < 2 ? title_of(child, count - 1, value, depth == 0) : "";
        !entry.empty()) {
      title = with_names(entry, child);
      keys.clear();
    } else if (value.is(Kind::Object)) {
      keys += (keys.empty() ? "" : ".") + child.key();
    }
    value = child;
  }
  if (keys.empty()) return title;
  return fmt::format("{}{}key {}", title, title.empty() ? "" : ", ", in_quotes(keys));
}

std::vector<JsonValue> JsonValue::children() const {
  std::vector<JsonValue> values;
  for (std::uint32_t index = index_ + 1; index < node().end; index = document_->nodes_[index].end) {
    values.emplace_back(*document_, index);
  }
  return values;
}

std::vector<JsonValue> JsonValue::elements() const {
  expect(Kind::Array, "an array");
  return children();
}

std::vector<JsonValue> JsonValue::members() const {
  expect(Kind::Object, "an object");
  return children();
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  for (const JsonValue& member : members()) {
    if (member.key() == key) return member;
  }
  return std::nullopt;
}

const JsonDocument::Node& JsonValue::expect(Kind kind, std::string_view what) const {
  if (!is(kind)) fail_expected(what);
  return node();
}

void JsonValue::fail_expected(std::string_view what) const {
  std::string found;
  switch (node().kind) {
    case Kind::Null: found = "null"; break;
    case Kind::Boolean: found = boolean() ? "true" : "false"; break;
    case Kind::Number: found = fmt::format("{}", number()); break;
    case Kind::String: found = in_quotes(text()); break;
    case Kind::Array: found = fmt::format("an array of {}", children().size()); break;
    case Kind::Object: found = "an object"; break;
  }
  fail(fmt::format("expected {}, found {}", what, found));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace sdl
