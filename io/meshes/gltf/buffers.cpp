#include "io/meshes/gltf/buffers.h"

#include <fmt/format.h>

#include "io/module.h"

namespace sdl::gltf {
namespace {

StoredType type_named(const Value& code) {
  using enum NumberForm::Kind;
  switch (code.whole()) {
    case 5120: return {Signed, 1};
    case 5121: return {Unsigned, 1};
    case 5122: return {Signed, 2};
    case 5123: return {Unsigned, 2};
    case 5124: return {Signed, 4};
    case 5125: return {Unsigned, 4};
    case 5126: return {Float, 4};
    case 5130: return {Float, 8};
    default: code.fail(fmt::format("{} is not a type of component", code.whole()));
  }
}

int width_named(std::string_view type) {
  return type == "SCALAR" ? 1
         : type == "VEC2" ? 2
         : type == "VEC3" ? 3
         : type == "VEC4" ? 4
         : type == "MAT4" ? 16
                          : 0;
}

std::string from_base64(std::string_view text, const Value& uri) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int, 256> values;
  values.fill(-1);
  for (std::size_t i = 0; i < digits.size(); ++i) values[digits[i]] = static_cast<int>(i);
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char letter : text) {
    if (letter == '=' || is_blank(letter)) continue;
    const int value = values[static_cast<std::uint8_t>(letter)];
    if (value < 0) uri.fail("its data is not valid base64");
    bits = bits << 6 | value;
    if ((bit_count += 6) >= 8) bytes += static_cast<char>(bits >> (bit_count -= 8));
  }
  return bytes;
}

}  // namespace

glm::dvec4 Accessor::at(std::size_t index, int first) const {
  const char* element = bytes != nullptr ? bytes + index * stride : nullptr;
  if (const auto other = replaced.find(index); other != replaced.end()) element = other->second;
  glm::dvec4 terms(0, 0, 0, width < 4 ? 1 : 0);
  for (int i = 0; element != nullptr && i < std::min(width, 4); ++i)
    terms[i] = std::max(type.at(element + (first + i) * type.size) * unit, least);
  return terms;
}

void Accessor::check_count() const {
  constexpr std::size_t most_unstored = 1 << 16;
  if (bytes == nullptr && count > most_unstored + replaced.size())
    source.fail("it has too many elements for one without a buffer view");
}

std::optional<std::string> inline_bytes(const Value& uri) {
  const std::string_view text = uri.text();
  if (!text.starts_with("data:")) return std::nullopt;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.fail("its data is missing");
  const std::string_view data = text.substr(comma + 1);
  return text.substr(0, comma).ends_with(";base64") ? from_base64(data, uri) : unescaped(data);
}

std::string unescaped(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t code = 0;
    const char* const digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name += is_escape ? static_cast<char>(code) : uri[i];
    if (is_escape) i += 2;
  }
  return name;
}

std::string_view Buffers::buffer(const Value& number) {
  const Value entry = number.entry_of("buffers");
  if (!entry["uri"] && !document_.binary().empty() && number.whole() == 0) return document_.binary();
  const auto [known, is_new] = buffers_.try_emplace(number.whole());
  if (!is_new) return known->second;
  const Value uri = entry.required("uri");
  if (std::optional<std::string> bytes = inline_bytes(uri)) return known->second = std::move(*bytes);
  // Some programs do not escape a `%` in a name.
  for (const std::string& name : {unescaped(uri.text()), std::string(uri.text())}) {
    if (const auto found = request_.find_file(named_beside(request_.path, name)))
      return known->second = read_file(*found);
  }
  uri.fail(fmt::format("cannot find the file {:?}", unescaped(uri.text())));
}

std::string_view Buffers::range_of(const Value& view) {
  const std::string_view bytes = buffer(view.required("buffer"));
  const std::size_t offset = view["byteOffset"].whole();
  const std::size_t length = view.required("byteLength").whole();
  if (offset + length > bytes.size())
    view.fail(fmt::format("it ends at byte {}, but its buffer has only {}", offset + length, bytes.size()));
  return bytes.substr(offset, length);
}

std::string_view Buffers::view(const Value& number) {
  const Value entry = number.entry_of("bufferViews");
  const Value packed = entry.extension("EXT_meshopt_compression");
  if (!packed) return range_of(entry);
  const auto [known, is_new] = unpacked_views_.try_emplace(number.whole());
  if (!is_new) return known->second;
  std::optional<std::string> plain = module_table<UnpackModule>().unpack_view(
      {range_of(packed), packed.required("count").whole(), packed.required("byteStride").whole(),
       packed.required("mode").text(), packed["filter"].text("NONE")});
  if (!plain) packed.fail("its compressed data is damaged");
  return known->second = std::move(*plain);
}

UnpackModule::DracoMesh Buffers::unpack_draco(const Value& extension) {
  auto mesh = module_table<UnpackModule>().unpack_draco(view(extension.required("bufferView")));
  if (!mesh) extension.fail("its compressed data is damaged");
  return std::move(*mesh);
}

const char* Buffers::locate(const Value& user, std::size_t count, std::size_t size, std::size_t stride) {
  const std::string_view bytes = view(user.required("bufferView"));
  const std::size_t offset = user["byteOffset"].whole();
  const std::size_t end = count == 0 ? offset : offset + (count - 1) * stride + size;
  if (end > bytes.size())
    user.fail(fmt::format("it ends at byte {}, but its buffer view has only {}", end, bytes.size()));
  return bytes.data() + offset;
}

Accessor Buffers::accessor(const Value& number, int least_width, int most_width) {
  const Value entry = number.entry_of("accessors");
  if (!entry) return {};
  Accessor accessor{entry, entry.required("count").whole(), width_named(entry.required("type").text()),
                    type_named(entry.required("componentType"))};
  if (accessor.width < least_width || accessor.width > most_width)
    number.fail(fmt::format("an accessor of type {:?} cannot serve here", entry["type"].text()));
  if (entry["normalized"].flag() && accessor.type.kind != StoredType::Kind::Float) {
    accessor.unit = 1 / accessor.type.form().largest();
    accessor.least = -1;
  }
  const std::size_t size = static_cast<std::size_t>(accessor.width) * accessor.type.size;
  if (const Value view = entry["bufferView"].entry_of("bufferViews")) {
    constexpr std::size_t widest_stride = 1 << 16;
    accessor.stride = view["byteStride"].whole() > 0 ? view["byteStride"].whole() : size;
    if (accessor.stride < size || accessor.stride > widest_stride)
      view["byteStride"].fail("it does not fit the accessor's elements");
    accessor.bytes = locate(entry, accessor.count, size, accessor.stride);
  }
  if (const Value sparse = entry["sparse"]) read_sparse(sparse, accessor);
  return accessor;
}

void Buffers::read_sparse(const Value& sparse, Accessor& accessor) {
  const std::size_t count = sparse.required("count").whole();
  const std::size_t size = static_cast<std::size_t>(accessor.width) * accessor.type.size;
  const StoredType type = type_named(sparse.required("indices").required("componentType"));
  const char* const indices = locate(sparse["indices"], count, type.size, type.size);
  const char* const values = locate(sparse.required("values"), count, size, size);
  for (std::size_t i = 0; i < count; ++i) {
    const double index = type.at(indices + i * type.size);
    if (!(index >= 0 && index < static_cast<double>(accessor.count)))
      sparse.fail(fmt::format("index {} is out of range: there are {} elements", index, accessor.count));
    accessor.replaced[static_cast<std::size_t>(index)] = values + i * size;
  }
}

}  // namespace sdl::gltf
