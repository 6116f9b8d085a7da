#include "io/meshes/gltf/document.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/error.h"

namespace sdl::gltf {
namespace {

using Json = nlohmann::json;

/// Values do not carry their places, which only a failure needs.
bool find_place(const Json& within, const Json* wanted, int depth_left, std::string& place) {
  if (&within == wanted) return true;
  if (!within.is_structured() || depth_left == 0) return false;
  for (const auto& item : within.items()) {
    if (!find_place(item.value(), wanted, depth_left - 1, place)) continue;
    place.insert(0, within.is_array() ? "[" + item.key() + "]" : "." + item.key());
    return true;
  }
  return false;
}

}  // namespace

Value Value::operator[](std::string_view key) const {
  if (json_ == nullptr) return {};
  if (!json_->is_object()) fail("expected an object");
  const auto member = json_->find(key);
  return member == json_->end() || member->is_null() ? Value() : Value(root_, &*member);
}

Value Value::required(std::string_view key) const {
  const Value member = (*this)[key];
  if (!member) fail(fmt::format("\"{}\" is missing", key));
  return member;
}

std::vector<Value> Value::elements() const {
  std::vector<Value> all;
  if (json_ == nullptr) return all;
  if (!json_->is_array()) fail("expected an array");
  for (const Json& element : *json_) all.push_back({root_, &element});
  return all;
}

double Value::number(double usual) const {
  if (json_ == nullptr) return usual;
  if (!json_->is_number()) fail("expected a number");
  return json_->get<double>();
}

std::size_t Value::whole(std::size_t usual) const {
  if (json_ == nullptr) return usual;
  // Below this, no sum of sizes or product with a stride overflows.
  constexpr double greatest = 0x1p40;
  const double value = number();
  if (value < 0 || value > greatest || value != std::floor(value)) fail("expected a whole number from 0 up");
  return static_cast<std::size_t>(value);
}

bool Value::flag(bool usual) const {
  if (json_ == nullptr) return usual;
  if (!json_->is_boolean()) fail("expected true or false");
  return json_->get<bool>();
}

std::string_view Value::text(std::string_view usual) const {
  if (json_ == nullptr) return usual;
  if (!json_->is_string()) fail("expected a string");
  return json_->get_ref<const std::string&>();
}

void Value::read_numbers(std::span<double> numbers) const {
  if (json_ == nullptr) return;
  const std::vector<Value> terms = elements();
  if (terms.size() != numbers.size())
    fail(fmt::format("expected {} numbers, found {}", numbers.size(), terms.size()));
  for (std::size_t i = 0; i < terms.size(); ++i) numbers[i] = terms[i].number();
}

std::size_t Value::index_in(std::string_view list) const {
  const Json* const entries = Value(root_, root_)[list].json_;
  const std::size_t count = entries != nullptr && entries->is_array() ? entries->size() : 0;
  if (whole() >= count) fail(fmt::format("there is no {}[{}]", list, whole()));
  return whole();
}

Value Value::entry_of(std::string_view list) const {
  if (json_ == nullptr) return {};
  const std::size_t index = index_in(list);
  return {root_, &(*Value(root_, root_)[list].json_)[index]};
}

void Value::fail(std::string_view message) const {
  constexpr int deepest_value = 12;
  std::string place;
  if (json_ != nullptr) find_place(*root_, json_, deepest_value, place);
  throw InputError(place.empty() ? std::string(message) : fmt::format("{}: {}", place.substr(1), message));
}

Document::Document(const std::filesystem::path& path) : bytes_(read_file(path)) {
  if (bytes_.empty()) throw InputError("it is empty");
  std::string_view text = bytes_.starts_with("glTF") ? take_chunks() : bytes_;
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  try {
    json_ = std::make_unique<Json>(Json::parse(text));
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw InputError("it is cut short: its JSON does not end");
    const std::size_t offset = std::max<std::size_t>(error.byte, 1) - 1;
    throw InputError(fmt::format("line {}, column {}: this is not valid JSON in UTF-8",
                                 line_of(text.substr(offset), text),
                                 offset - text.substr(0, offset).rfind('\n')));
  } catch (const Json::out_of_range&) {
    throw InputError("a number in its JSON is too large");
  }
  if (!json_->is_object() || !root()["asset"]) throw InputError("it is not a glTF file: it has no \"asset\"");
  const std::string_view version = root()["asset"]["version"].text("2.0");
  if (!version.starts_with('2'))
    throw InputError(fmt::format("it is glTF {:?}, and only 2.0 is read", version));
}

Document::~Document() = default;

/// Gives the JSON.
std::string_view Document::take_chunks() {
  constexpr std::size_t header_size = 12;
  constexpr std::size_t chunk_header_size = 8;
  if (bytes_.size() < header_size + chunk_header_size) throw InputError("it is cut short in its header");
  if (const auto version = word_at(&bytes_[4], 4, std::endian::little); version != 2)
    throw InputError(fmt::format("it is glTF {}.0, and only 2.0 is read", version));
  std::string_view rest = std::string_view(bytes_).substr(header_size);
  const auto take_chunk = [&](std::string_view kind) -> std::string_view {
    if (rest.size() < chunk_header_size || rest.substr(4, 4) != kind) return {};
    const std::size_t size = word_at(rest.data(), 4, std::endian::little);
    const std::string_view chunk = rest.substr(chunk_header_size, size);
    if (chunk.size() < size) {
      throw InputError(
          fmt::format("it is cut short: a chunk declares {} bytes, but has {}", size, chunk.size()));
    }
    rest.remove_prefix(chunk_header_size + size);
    return chunk;
  };
  const std::string_view text = take_chunk("JSON");
  if (text.empty()) throw InputError("its first chunk is not JSON");
  binary_ = take_chunk({"BIN\0", 4});
  return text;
}

}  // namespace sdl::gltf
