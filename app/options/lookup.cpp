#include "app/options/lookup.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "interpreter/diagnostics/diagnostic.h"

namespace sdl {
namespace {

template <class Test>
const OptionRow* find_row(Test test) {
  const std::span<const OptionRow> rows = option_rows();
  const auto row = std::find_if(rows.begin(), rows.end(), [&](const OptionRow& each) {
    return !each.key.name.empty() && test(each.key);
  });
  return row != rows.end() ? &*row : nullptr;
}

const OptionRow* find_key(std::string_view name) {
  return find_row([&](const IniKey& key) { return same_letters(key.name, name); });
}

OptionValue unquoted(OptionValue value) {
  std::string_view& text = value.text;
  text = trimmed(text);
  if (text.starts_with('"') || (text.starts_with('\'') && text.ends_with('\''))) {
    if (text.size() < 2 || text.back() != text.front()) value.needs("a closing quote");
    text = text.substr(1, text.size() - 2);
  }
  return value;
}

}  // namespace

void apply_row(Options& options, const OptionRow& row, OptionValue value) {
  if (row.key.name.empty()) return row.set(options, value);
  value = unquoted(value);
  row.set(options, value);
  const bool plain = value.text.find_first_of(" \t;'") == std::string_view::npos ||
                     value.text.find('"') != std::string_view::npos;
  options.settings.push_back(fmt::format("{0}={1}{2}{1}", row.key.name, plain ? "" : "\"", value.text));
}

void apply_key(Options& options, std::string_view key, std::string_view value) {
  if (const OptionRow* const row = find_key(key)) return apply_row(options, *row, {row->name(), value});
  const std::optional<std::string_view> meant = key_like(key);
  throw InputError(
      fmt::format("unknown option '{}'{}", key, meant ? fmt::format("; did you mean '{}'?", *meant) : ""));
}

void apply_switch(Options& options, std::string_view word) {
  std::string_view letters;
  for (const OptionRow& row : option_rows()) {
    const std::string_view own = row.key.letters;
    if (own.size() > letters.size() && same_letters(word.substr(1, own.size()), own)) letters = own;
  }
  const auto row_from = [&](IniKey::From from) {
    return find_row([&](const IniKey& key) { return key.letters == letters && key.from == from; });
  };
  const std::string_view rest = word.substr(1 + letters.size());
  const OptionRow* const sign_row = row_from(IniKey::Sign);
  const OptionRow* const rest_row = row_from(IniKey::Rest);
  if (letters.empty() || (!rest.empty() && rest_row == nullptr))
    throw InputError(fmt::format("unknown switch '{}'", word));
  if (rest.empty() && sign_row == nullptr)
    throw InputError(fmt::format("'{}' needs a value, with no space before it", word));
  if (sign_row != nullptr) apply_row(options, *sign_row, {sign_row->name(), word[0] == '+' ? "on" : "off"});
  if (!rest.empty()) apply_row(options, *rest_row, {rest_row->name(), rest});
}

bool is_key(std::string_view word) { return find_key(word) != nullptr; }

std::optional<std::string_view> key_like(std::string_view word) {
  std::vector<std::string_view> keys;
  for (const OptionRow& row : option_rows()) {
    if (!row.key.name.empty()) keys.push_back(row.key.name);
  }
  return closest_spelling(word, keys);
}

bool is_command_key(std::string_view word) {
  const OptionRow* const row = find_key(word);
  return row != nullptr && is_shell_command(*row);
}

}  // namespace sdl
