// How the evaluator words its errors and warnings.

#include "interpreter/evaluator/messages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/limits.h"
#include "interpreter/evaluator/evaluator.h"
#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/faults.h"

namespace sdl {
namespace {

/// How many of the innermost calls, and of the outermost, a long chain shows.
constexpr std::size_t calls_shown_at_each_end = 4;

std::string_view describe(TokenKind kind) {
  switch (kind) {
    case TokenKind::Word: return "a name";
    case TokenKind::Number: return "a number";
    case TokenKind::Vector: return "a vector";
    case TokenKind::String: return "a string";
    case TokenKind::LeftBrace: return "'{'";
    case TokenKind::RightBrace: return "'}'";
    case TokenKind::LeftParen: return "'('";
    case TokenKind::RightParen: return "')'";
    case TokenKind::LeftBracket: return "'['";
    case TokenKind::RightBracket: return "']'";
    case TokenKind::Comma: return "','";
    case TokenKind::Semicolon: return "';'";
    case TokenKind::Dot: return "'.'";
    case TokenKind::Question: return "'?'";
    case TokenKind::Colon: return "':'";
    case TokenKind::Plus: return "'+'";
    case TokenKind::Minus: return "'-'";
    case TokenKind::Star: return "'*'";
    case TokenKind::Slash: return "'/'";
    case TokenKind::Not: return "'!'";
    case TokenKind::And: return "'&'";
    case TokenKind::Or: return "'|'";
    case TokenKind::Equal: return "'='";
    case TokenKind::NotEqual: return "'!='";
    case TokenKind::Less: return "'<'";
    case TokenKind::LessEqual: return "'<='";
    case TokenKind::Greater: return "'>'";
    case TokenKind::GreaterEqual: return "'>='";
    case TokenKind::Invalid: return "a stray character";
    case TokenKind::Directive: return "a directive";
    case TokenKind::End: break;
  }
  return "the end of the file";
}

std::optional<std::string_view> suggest_for(const Evaluator& ev, Symbol word,
                                            std::span<const Keyword> candidates) {
  std::vector<std::string_view> names;
  for (const Keyword keyword : candidates) names.push_back(spelling(keyword));
  // The scanner drops the `#` of a misspelt directive.
  const Location at = ev.stream.location();
  if (ev.files.sources.text(at.file).substr(0, at.offset).ends_with('#')) {
    for (const Keyword directive : directive_keywords) names.push_back(spelling(directive));
  }
  for (std::size_t number = 0; number < ev.scopes.symbol_count(); ++number) {
    const auto symbol = static_cast<Symbol>(number);
    if (ev.scopes.find(symbol) != nullptr && symbol != ev.member_word()) names.push_back(ev.name(symbol));
  }
  return closest_spelling(ev.name(word), names);
}

/// A number, vector or string as a scene would write it, and anything else by its kind.
std::string shown_value(const Value& value) {
  if (const auto* const numbers = std::get_if<Numbers>(&value)) {
    const std::string terms =
        fmt::format("{:.7g}", fmt::join(std::span(numbers->terms).first(numbers->size), ", "));
    return numbers->size == 1 ? terms : fmt::format("{}<{}>", numbers->is_color ? "rgbft " : "", terms);
  }
  const auto* const string = std::get_if<SharedString>(&value);
  if (string == nullptr) return describe(value);
  constexpr int most_characters = 40;
  const bool is_long = string->length() > most_characters;
  const SharedString part = is_long ? string->part(0, most_characters) : *string;
  std::string shown = "\"";
  for (const char byte : part.bytes()) {
    if (byte == '"' || byte == '\\' || byte == '\n') shown += '\\';
    shown += byte == '\n' ? 'n' : byte;
  }
  return shown + (is_long ? "...\"" : "\"");
}

/// The parameters of the call that opened a level of the scopes, as they stand now. Keeping the values that
/// they began with would slow every call.
std::string shown_arguments(const Evaluator& ev, Symbol macro_name, std::uint32_t level) {
  const Variable* const named = ev.scopes.find_at(macro_name, Scopes::global_level);
  const auto* const macro = named != nullptr ? std::get_if<Macro>(&named->value) : nullptr;
  if (macro == nullptr) return {};
  constexpr int most_shown = 12;
  std::string shown;
  int count = 0;
  for (const Token* token = macro->parameters; token->kind != TokenKind::RightParen; ++token) {
    const Variable* const variable =
        token->kind == TokenKind::Word ? ev.scopes.find_at(token->symbol, level) : nullptr;
    if (variable == nullptr || variable->find() == nullptr) continue;
    if (++count > most_shown) return shown + ", ...";
    shown += fmt::format("{} {} = {}", count == 1 ? " with" : ",", ev.name(token->symbol),
                         shown_value(*variable->find()));
  }
  return shown;
}

}  // namespace

std::string Evaluator::describe_current() {
  const Token& token = stream.current();
  if (token.kind == TokenKind::Directive) return fmt::format("'#{}'", spelling(token.directive));
  if (token.kind != TokenKind::Word) return std::string(describe(token.kind));
  if (keyword(token) != Keyword::none) return fmt::format("'{}'", name(token.symbol));
  const Variable* const variable = scopes.find(token.symbol);
  const bool is_member = token.symbol == member_word_ && variable != nullptr && variable->owner;
  const std::string_view written = name(token.symbol == member_word_ ? member_origin_.name : token.symbol);
  if (variable == nullptr && token.symbol == member_word_) {
    return fmt::format("'{}', which is not a {} name", written,
                       member_origin_.level == Scopes::global_level ? "global" : "local");
  }
  if (variable == nullptr) return fmt::format("the unknown name '{}'", written);
  const Value* const value = variable->find();
  const auto* const key = variable->owner ? std::get_if<std::string>(&variable->path.back()) : nullptr;
  if (value == nullptr) {
    return key != nullptr ? fmt::format("the missing entry '{}'", *key)
                          : "an array element that has not been set";
  }
  if (!is_member) return fmt::format("'{}', which is {}", written, describe(*value));
  return key != nullptr ? fmt::format("the entry '{}', which is {}", *key, describe(*value))
                        : fmt::format("an array element that is {}", describe(*value));
}

std::string Evaluator::complaint_about_missing(const Variable& member) const {
  const auto* const key = std::get_if<std::string>(&member.path.back());
  if (key == nullptr) return "this array element has not been set";
  std::string message = fmt::format("this dictionary has no key '{}'", *key);
  if (const auto* const dictionary = std::get_if<SharedDictionary>(member.find_holder())) {
    if (const auto meant = closest_spelling(*key, (*dictionary)->keys()))
      message += fmt::format("; did you mean '{}'?", *meant);
  }
  return message;
}

void Evaluator::add_call_chain(Diagnostic& diagnostic) const {
  const std::vector<TokenStream::Call>& calls = stream.calls();
  for (std::size_t depth = calls.size(); depth > 0; --depth) {
    if (depth > calls_shown_at_each_end + 1 && calls.size() - depth == calls_shown_at_each_end) {
      diagnostic.notes.push_back({{}, fmt::format("and {} more calls", depth - calls_shown_at_each_end)});
      depth = calls_shown_at_each_end;
    }
    const TokenStream::Call& call = calls[depth - 1];
    if (call.from.file == 0) continue;
    diagnostic.notes.push_back({files.sources.place(call.from),
                                call.macro == TokenStream::no_macro
                                    ? "in the file included here"
                                    : fmt::format("in the macro '{}', called here{}", name(call.macro),
                                                  shown_arguments(*this, call.macro, depth))});
  }
}

Diagnostic Evaluator::diagnose(Location at, std::string message) const {
  Diagnostic diagnostic{.place = files.sources.place(at), .message = std::move(message)};
  add_call_chain(diagnostic);
  return diagnostic;
}

void Evaluator::fail(Location at, std::string message) const {
  // Whatever is wrong with the `Gr` of `Größe` follows from the scanner's splitting the word.
  if (const std::optional<SyntaxError> fault = fault_in_word(files.sources.text(at.file), at.offset))
    throw SceneError(diagnose({at.file, fault->offset}, fault->message));
  throw SceneError(diagnose(at, std::move(message)));
}

void Evaluator::fail_expected(std::string_view what, std::span<const Keyword> candidates) {
  const Token& token = stream.current();
  if (token.kind == TokenKind::Invalid) fail(stream.location(), stream.string(token));
  const bool is_name = token.kind == TokenKind::Word && !is_reserved(token.symbol);
  const Variable* const variable = is_name ? scopes.find(token.symbol) : nullptr;
  if (variable != nullptr && variable->find() == nullptr &&
      std::holds_alternative<std::string>(variable->path.back())) {
    fail(stream.location(), complaint_about_missing(*variable));
  }
  std::string message = fmt::format("expected {}, found {}", what, describe_current());
  if (is_name && variable == nullptr) {
    const Symbol word = token.symbol == member_word_ ? member_origin_.name : token.symbol;
    if (const BuiltInInclude* const include = built_in_include_with(name(word))) {
      message += fmt::format("; it comes with #include \"{}\"", include->name);
    } else if (const auto meant = suggest_for(*this, word, candidates)) {
      message += fmt::format("; did you mean '{}'?", *meant);
    }
  }
  fail(stream.location(), std::move(message));
}

void Evaluator::fail_expected(TokenKind kind) { fail_expected(describe(kind)); }

void fail_unclosed(Evaluator& ev, Location block, std::string_view what,
                   std::span<const Keyword> candidates) {
  const Token& token = ev.stream.current();
  const Location at = ev.stream.location();
  const bool is_unknown = token.kind == TokenKind::Word && ev.keyword(token) == Keyword::none &&
                          ev.scopes.find(token.symbol) == nullptr;
  if (is_unknown || token.kind == TokenKind::Invalid) ev.fail_expected(what, candidates);
  std::optional<std::uint32_t> brace = unclosed_brace(ev.files.sources.text(block.file), block.offset);
  // One that is missing further on has not caused this.
  if (brace && at.file == block.file && *brace >= at.offset) brace.reset();
  if (!brace && token.kind != TokenKind::End) ev.fail_expected(what, candidates);

  Diagnostic error =
      ev.diagnose({block.file, brace.value_or(block.offset)}, "this '{' is never closed with '}'");
  error.notes.insert(
      error.notes.begin(),
      {ev.files.sources.place(at), fmt::format("expected {}, found {}", what, ev.describe_current())});
  throw SceneError(std::move(error));
}

void Evaluator::warn_once(Location at, std::string message) {
  if (warning_count_ > limits::warnings) return;
  if (warned_places_.insert(std::uint64_t{at.file} << 32 | at.offset).second) warn(at, std::move(message));
}

void Evaluator::warn(Location at, std::string message) {
  if (request.strict) fail(at, std::move(message));
  if (warning_count_ > limits::warnings || !request.on_warning) return;
  Diagnostic diagnostic = ++warning_count_ <= limits::warnings
                              ? diagnose(at, std::move(message))
                              : Diagnostic{.message = "further warnings are not shown"};
  diagnostic.severity = Diagnostic::Severity::Warning;
  request.on_warning(diagnostic);
}

void Evaluator::warn_deprecated(Variable& variable) {
  const Deprecation& deprecation = deprecations.at(&variable);
  variable.is_deprecated = !deprecation.warns_once;
  warn_once(stream.location(), deprecation.message);
}

}  // namespace sdl
