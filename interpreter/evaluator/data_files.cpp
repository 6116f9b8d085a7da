#include "interpreter/evaluator/data_files.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstring>

#include "core/error.h"
#include "interpreter/evaluator/declarations.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/references.h"
#include "interpreter/evaluator/strings.h"
#include "io/files.h"

namespace sdl {

struct WriteFailure {
  Location at;
  std::string message;  ///< Empty while all is well.
};

struct DataFile {
  Symbol name{};
  std::filesystem::path path;
  /// Data is written in the scene language's literals, so it is read as a tape.
  std::optional<TokenStream> input;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output{nullptr, std::fclose};
  /// Takes the place of `output` in a dry run.
  std::optional<std::string> kept_output;

  Location opened_at;
  std::shared_ptr<WriteFailure> failure;

  ~DataFile() { close_unasked(); }

  bool is_written() const { return output || kept_output; }
  std::string last_error() const {
    return fmt::format("cannot write '{}': {}", path.string(), std::strerror(errno));
  }

  /// For a file that loses its name, or is still open when the scene ends.
  void close_unasked() {
    if (output && std::fclose(output.release()) != 0) *failure = {opened_at, last_error()};
  }
};

namespace {

struct WrittenFiles {
  std::vector<std::weak_ptr<DataFile>> files;
  std::shared_ptr<WriteFailure> failure = std::make_shared<WriteFailure>();
};

[[noreturn]] void fail_to_write(Evaluator& ev, const DataFile& file) {
  ev.fail(ev.stream.last_location(), file.last_error());
}

/// A file, and the name or member through which it was reached.
struct Handle {
  Symbol name;
  VariableRef variable;
  SharedFile file;
};

/// Passes the `(`, the name of a file that is open the right way, and the comma.
template <class IsOpen>
Handle read_handle(Evaluator& ev, std::string_view wanted, IsOpen is_open) {
  ev.expect(TokenKind::LeftParen);
  const Token& token = ev.peek();
  const auto* const file = std::get_if<SharedFile>(ev.named_by(token));
  if (file == nullptr || !is_open(**file)) ev.fail_expected(wanted);
  Handle handle{token.symbol, VariableRef(ev.scopes.find(token.symbol)), *file};
  ev.advance();
  ev.accept(TokenKind::Comma);
  return handle;
}

/// Takes the name from the file, both where it is a member or a macro's parameter and where it was opened.
void undefine(Evaluator& ev, const Handle& handle) {
  const auto holds_file = [&](const Variable* variable) {
    const auto* const named = variable != nullptr ? std::get_if<SharedFile>(variable->find()) : nullptr;
    return named != nullptr && *named == handle.file;
  };
  if (handle.variable->owner && holds_file(handle.variable.get())) handle.variable->remove_member();
  for (const Symbol symbol : {handle.name, handle.file->name}) {
    if (holds_file(ev.scopes.find(symbol))) ev.scopes.unbind(symbol);
  }
}

const Token& next_datum(TokenStream& data) {
  for (;;) {
    const TokenKind kind = data.current().kind;
    if (kind == TokenKind::Comma) {
      data.advance();
    } else if (kind != TokenKind::End || !data.read_on()) {
      return data.current();
    }
  }
}

[[noreturn]] void fail_in_data(Evaluator& ev, const TokenStream& data, std::string_view wanted) {
  Diagnostic diagnostic = ev.diagnose(data.location(), fmt::format("expected {} in this data", wanted));
  diagnostic.notes.insert(diagnostic.notes.begin(),
                          {ev.files.sources.place(ev.stream.last_location()), "it is read here"});
  throw SceneError(std::move(diagnostic));
}

double read_data_float(Evaluator& ev, TokenStream& data, std::string_view wanted) {
  const TokenKind sign = next_datum(data).kind;
  if (sign == TokenKind::Minus || sign == TokenKind::Plus) data.advance();
  if (data.current().kind == TokenKind::Comma || next_datum(data).kind != TokenKind::Number)
    fail_in_data(ev, data, wanted);
  const double number = data.current().number;
  data.advance();
  return sign == TokenKind::Minus ? -number : number;
}

Value read_datum(Evaluator& ev, TokenStream& data) {
  const Token& token = next_datum(data);
  if (token.kind == TokenKind::String) {
    data.advance();
    return SharedString(decode_literal(ev, data.last_location(), data.string(token)));
  }
  if (token.kind != TokenKind::Vector && token.kind != TokenKind::Less) {
    return numbers_of(read_data_float(ev, data, "a number, a vector or a string"));
  }
  Numbers vector{.size = 0};
  if (token.kind == TokenKind::Vector) {
    vector.size = token.size;
    std::copy_n(data.terms(token), token.size, vector.terms.begin());
  } else {
    data.advance();
    while (vector.size < 2 || next_datum(data).kind != TokenKind::Greater) {
      if (vector.size == color_size) fail_in_data(ev, data, "'>'");
      vector.terms[vector.size++] = read_data_float(ev, data, "a number");
    }
  }
  data.advance();
  vector.is_color = vector.size == color_size;
  return vector;
}

/// How a word such as `uint16be` writes the numbers after it.
struct BinaryForm {
  int bytes;
  bool is_signed;
  bool is_big_endian;
};

std::optional<BinaryForm> binary_form(Keyword keyword) {
  switch (keyword) {
    case Keyword::uint8: return BinaryForm{1, false, false};
    case Keyword::sint8: return BinaryForm{1, true, false};
    case Keyword::uint16be: return BinaryForm{2, false, true};
    case Keyword::uint16le: return BinaryForm{2, false, false};
    case Keyword::sint16be: return BinaryForm{2, true, true};
    case Keyword::sint16le: return BinaryForm{2, true, false};
    case Keyword::sint32be: return BinaryForm{4, true, true};
    case Keyword::sint32le: return BinaryForm{4, true, false};
    default: return std::nullopt;
  }
}

std::string as_binary(const Numbers& numbers, const BinaryForm& form) {
  const double range = std::ldexp(1.0, 8 * form.bytes);
  const double least = form.is_signed ? -range / 2 : 0;
  std::string bytes;
  for (const double term : std::span(numbers.terms).first(numbers.size)) {
    const auto word =
        static_cast<std::int64_t>(std::fmin(std::fmax(std::floor(term + 0.5), least), least + range - 1));
    for (int byte = 0; byte < form.bytes; ++byte) {
      bytes += static_cast<char>(word >> 8 * (form.is_big_endian ? form.bytes - 1 - byte : byte));
    }
  }
  return bytes;
}

std::string as_text(const Numbers& numbers) {
  std::string text = fmt::format("{:g}", numbers.terms[0]);
  for (int term = 1; term < numbers.size; ++term) text += fmt::format(",{:g}", numbers.terms[term]);
  return numbers.size == 1 ? text : "<" + text + "> ";
}

std::string read_item_to_write(Evaluator& ev) {
  if (starts_string(ev, ev.peek())) return read_string(ev);
  const std::optional<BinaryForm> form = binary_form(ev.keyword(ev.peek()));
  if (!form) return as_text(read_numbers(ev));
  ev.advance();
  ev.accept(TokenKind::Comma);
  return as_binary(read_numbers(ev), *form);
}

std::string contents_so_far(Evaluator& ev, const std::string& name) {
  if (const std::string* const kept = ev.files.stand_in_for(name)) return *kept;
  std::error_code ignored;
  return std::filesystem::is_regular_file(name, ignored) ? read_file(name) : "";
}

void write(Evaluator& ev, DataFile& file, const std::string& bytes) {
  if (file.kept_output) {
    constexpr std::size_t most_kept = std::size_t{256} << 20;
    if (file.kept_output->size() > most_kept) throw InputError("this file is too large to keep in memory");
    *file.kept_output += bytes;
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), file.output.get()) != bytes.size()) {
    fail_to_write(ev, file);
  }
}

}  // namespace

void run_fopen(Evaluator& ev) {
  const auto file = std::make_shared<DataFile>();
  Reference handle = read_reference(ev);
  file->name = handle.name;
  refuse_reserved(ev, ev.stream.last_location(), handle.name);
  const Location at = ev.reader.location();
  const std::string name = read_file_name(ev);
  constexpr Keyword modes[] = {Keyword::read, Keyword::write, Keyword::append};
  const Keyword mode = ev.keyword(ev.peek());
  if (std::find(std::begin(modes), std::end(modes), mode) == std::end(modes)) {
    ev.fail_expected("'read', 'write' or 'append'", modes);
  }
  ev.advance();

  if (mode == Keyword::read) {
    file->input.emplace(ev.open_file(ev.find_file(name, at), at));
  } else if (ev.request.spares_disk() && !ev.request.sandbox) {
    file->path = name;
    ev.request.announce(file->path, FileUse::Written);
    file->kept_output = mode == Keyword::append ? contents_so_far(ev, name) : "";
  } else {
    try {
      file->path = ev.folders.writable(name);
    } catch (const InputError& error) {
      ev.fail(at, error.what());
    }
    ev.request.announce(file->path, FileUse::Written);
    file->output.reset(std::fopen(file->path.c_str(), mode == Keyword::write ? "wb" : "ab"));
    if (!file->output) fail_to_write(ev, *file);
    ev.files.forget(file->path);
    WrittenFiles& written = ev.builder.shared<WrittenFiles>();
    std::erase_if(written.files, [](const std::weak_ptr<DataFile>& other) { return other.expired(); });
    written.files.push_back(file);
    file->opened_at = at;
    file->failure = written.failure;
  }
  Target target{handle.name, handle.level_or(Scopes::global_level)};
  if (handle.is_member) target.variable = std::move(handle.variable);
  assign(ev, target, file);
}

void run_fclose(Evaluator& ev) {
  Reference handle = read_reference(ev);
  const Value* const value = handle.variable ? handle.variable->find() : nullptr;
  if (value == nullptr) return;
  const auto* const named = std::get_if<SharedFile>(value);
  if (named == nullptr)
    ev.fail(ev.stream.last_location(), fmt::format("'{}' is not a file", ev.name(handle.name)));
  const SharedFile file = *named;
  undefine(ev, {handle.name, std::move(handle.variable), file});
  if (file->kept_output) {
    ev.files.stand_in(file->path, std::make_shared<std::string>(*std::exchange(file->kept_output, {})));
  }
  if (!file->output) return;
  if (std::fclose(file->output.release()) != 0) fail_to_write(ev, *file);
  ev.files.forget(file->path);
}

void run_read(Evaluator& ev) {
  const Handle handle = read_handle(ev, "a file that is open for reading",
                                    [](const DataFile& open) { return open.input.has_value(); });
  TokenStream& data = *handle.file->input;
  while (ev.peek_written().kind != TokenKind::RightParen) {
    Target target = read_target(ev, false);
    if (next_datum(data).kind != TokenKind::End) assign(ev, target, read_datum(ev, data));
    ev.accept(TokenKind::Comma);
  }
  ev.advance();
  if (next_datum(data).kind == TokenKind::End) undefine(ev, handle);
}

void run_write(Evaluator& ev) {
  const auto is_open = [](const DataFile& open) { return open.is_written(); };
  const SharedFile file = read_handle(ev, "a file that is open for writing", is_open).file;
  while (!ev.accept(TokenKind::RightParen)) {
    const std::string bytes = read_item_to_write(ev);
    if (!file->is_written())
      ev.fail(ev.stream.last_location(), "the file was closed in the middle of this #write");
    write(ev, *file, bytes);
    ev.accept(TokenKind::Comma);
  }
}

void finish_data_files(Evaluator& ev) {
  const WrittenFiles& written = ev.builder.shared<WrittenFiles>();
  for (const std::weak_ptr<DataFile>& file : written.files) {
    if (const SharedFile open = file.lock()) open->close_unasked();
  }
  if (!written.failure->message.empty()) ev.fail(written.failure->at, written.failure->message);
}

}  // namespace sdl
