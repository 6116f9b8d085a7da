#include "io/meshes/ply_tables.h"

#include <fmt/format.h>

#include "core/error.h"

namespace sdl {
namespace {

std::optional<StoredType> ply_type(std::string_view word) {
  using enum NumberForm::Kind;
  const std::string lower = in_lower_case(word);
  const std::string_view name = std::string_view(lower).substr(lower.starts_with('u') ? 1 : 0);
  const StoredType::Kind whole = lower.starts_with('u') ? Unsigned : Signed;
  if (name == "char" || name == "int8") return StoredType{whole, 1};
  if (name == "short" || name == "int16") return StoredType{whole, 2};
  if (name == "int" || name == "int32") return StoredType{whole, 4};
  if (lower == "float" || lower == "float32") return StoredType{Float, 4};
  if (lower == "double" || lower == "float64" || lower == "double64") return StoredType{Float, 8};
  return std::nullopt;
}

}  // namespace

int PlyTables::Element::find(std::initializer_list<std::string_view> names, bool as_list) const {
  for (const std::string_view wanted : names) {
    for (std::size_t i = 0; i < properties.size(); ++i) {
      if (properties[i].name == wanted && properties[i].count_type.has_value() == as_list)
        return static_cast<int>(i);
    }
  }
  return -1;
}

PlyTables::PlyTables(std::string_view bytes) : bytes_(without_byte_order_mark(bytes)), rest_(bytes_) {
  if (bytes.empty()) throw InputError("it is empty");
  if (in_lower_case(take_word(rest_)) != "ply")
    throw InputError("it is not a PLY file: it must start with 'ply'");
  line_end_ = rest_.starts_with('\r') && !rest_.starts_with("\r\n") ? '\r' : '\n';
  for (;;) {
    if (rest_.empty()) throw InputError("its header has no 'end_header'");
    std::string_view line = take_line();
    const std::string keyword = in_lower_case(take_word(line));
    if (keyword == "end_header" && without_blanks(line).empty()) break;
    if (!declare(keyword, line))
      throw InputError(fmt::format("line {} of its header is damaged", line_of(line, bytes_)));
  }
  if (!has_format_) throw InputError("its header has no 'format'");
  std::erase_if(elements, [](const Element& element) { return element.properties.empty(); });
  double least_size = 0;
  for (const Element& element : elements)
    least_size += static_cast<double>(element.count) * element.properties.size();
  if (least_size > static_cast<double>(rest_.size())) fail_as_short();
}

std::string_view PlyTables::take_line() {
  const std::string_view line = rest_.substr(0, rest_.find(line_end_));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  return line;
}

bool PlyTables::declare(const std::string& keyword, std::string_view rest) {
  if (keyword == "comment" || keyword == "obj_info") {
    comments.push_back(without_blanks(rest));
    return true;
  }
  const std::string word = in_lower_case(take_word(rest));
  if (keyword == "format") {
    if (word == "binary_little_endian") order_ = std::endian::little;
    if (word == "binary_big_endian") order_ = std::endian::big;
    return has_format_ = order_ || word == "ascii";
  }
  if (keyword == "element") {
    const std::optional<std::uint32_t> count = finite_number<std::uint32_t>(take_word(rest));
    elements.push_back({word, count.value_or(0)});
    return count && take_word(rest).empty();
  }
  if (keyword == "property") {
    const bool is_list = word == "list";
    const std::optional<StoredType> count_type = is_list ? ply_type(take_word(rest)) : std::nullopt;
    const std::optional<StoredType> type = ply_type(is_list ? take_word(rest) : word);
    const std::string name = in_lower_case(take_word(rest));
    if (elements.empty() || !type || (is_list && !count_type) || name.empty()) return false;
    elements.back().properties.push_back({name, *type, count_type});
    return true;
  }
  // Some programs write their names on a line of their own before the first element.
  return keyword.empty() || (elements.empty() && !keyword.starts_with("end_header"));
}

const PlyTables::Entry& PlyTables::read_entry(const Element& element) {
  if (!order_) {
    do {
      if (rest_.empty()) fail_as_short();
      line_ = without_blanks(take_line());
    } while (line_.empty() || line_.starts_with("comment"));
  }
  entry_.resize(element.properties.size());
  for (std::size_t i = 0; i < entry_.size(); ++i) {
    const Property& property = element.properties[i];
    const double count = property.count_type ? take_value(*property.count_type) : 1;
    if (!(count >= 0)) fail("a list's length is below 0");
    if (count > static_cast<double>(rest_.size() + line_.size()) + 1) fail_as_short();
    entry_[i].clear();
    while (entry_[i].size() < static_cast<std::size_t>(count)) entry_[i].push_back(take_value(property.type));
  }
  return entry_;
}

double PlyTables::take_value(StoredType type) {
  if (order_) {
    if (rest_.size() < type.size) fail_as_short();
    const double value = type.at(rest_.data(), *order_);
    rest_.remove_prefix(type.size);
    return value;
  }
  const std::string_view word = take_word(line_);
  if (const std::optional<double> number = finite_number<double>(word)) return *number;
  if (word.empty()) fail("it is too short for the values that the header declares");
  if (!names_no_number(word)) fail(expectation("a number such as -1.5", word));
  return NAN;
}

void PlyTables::fail(std::string_view message) const {
  throw InputError(order_ ? fmt::format("before byte {}: {}", bytes_.size() - rest_.size(), message)
                          : fmt::format("line {}: {}", line_of(line_, bytes_), message));
}

void PlyTables::fail_as_short() const {
  std::size_t entries = 0;
  for (const Element& element : elements) entries += element.count;
  throw InputError(fmt::format("it is too short for the {} entries that it declares", entries));
}

}  // namespace sdl
