#include "lsp/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <chrono>

#include "interpreter/evaluator/file_cache.h"
#include "interpreter/json/scene.h"
#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/faults.h"
#include "interpreter/syntax/parser.h"
#include "io/files.h"
#include "lsp/definitions.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

constexpr std::size_t most_errors = 50;

/// The word or directive that begins at an offset, or else one character.
Span token_at(std::string_view text, std::uint32_t offset) {
  if (offset >= text.size()) return {offset, offset};
  if (const std::string_view word = accented_word_at(text, offset); !word.empty()) {
    const auto begin = static_cast<std::uint32_t>(word.data() - text.data());
    return {begin, begin + static_cast<std::uint32_t>(word.size())};
  }
  std::uint32_t end = std::max(word_around(text, offset + (text[offset] == '#')).end, offset + 1);
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  return {offset, end};
}

class DocumentChecker {
 public:
  DocumentChecker(const Document& document, const OpenDocuments& open, const SceneRequest& settings)
      : document_(document), open_(open), settings_(settings), text_(document.text) {
    is_include_ = !has_extension(document.path, ".sdl") && !has_extension(document.path, ".pov") &&
                  !is_json_scene(document.path);
    may_lack_names_ = is_include_;
  }

  Report check() {
    const std::vector<std::uint32_t> misfits = check_syntax();
    for (std::size_t runs = 0; runs < most_errors && run_to_next_error(); ++runs) {
    }
    for (const std::uint32_t offset : misfits) warn_of_misfit(offset);
    return std::move(report_);
  }

 private:
  /// An error that ended a run.
  struct Stop {
    Finding finding;
    std::string word;                     ///< That it points at.
    std::optional<std::uint32_t> offset;  ///< In the document: of the error, or the outermost call behind it.
  };

  /// Returns the offsets of tokens that the grammar has no place for.
  std::vector<std::uint32_t> check_syntax() {
    for (const SyntaxError& error : document_.unscanned) add_syntax_error(error);
    Tape tape = document_.tape;
    while (report_.findings.size() < most_errors) {
      try {
        std::vector<std::uint32_t> misfits;
        parse(tape, &misfits);
        return misfits;
      } catch (const SyntaxError& error) {
        add_syntax_error(error);
        mend_nesting(tape.tokens, error.offset);
      }
    }
    return {};
  }

  /// A directive that opens a body gets an `#end`; any other goes.
  static void mend_nesting(std::vector<Token>& tokens, std::uint32_t offset) {
    const auto culprit = std::find_if(tokens.begin(), tokens.end(),
                                      [&](const Token& token) { return token.offset == offset; });
    if (opens_body(culprit->directive)) {
      const Token end{
          .kind = TokenKind::Directive, .directive = Keyword::end, .offset = tokens.back().offset};
      tokens.insert(tokens.end() - 1, end);
    } else {
      tokens.erase(culprit);
    }
  }

  void add_syntax_error(const SyntaxError& error) {
    report_.findings.push_back({remark_at(error.offset, error.message)});
    drop(statement_at(error.offset));
  }

  /// Text that has run, or has its error already, needs no guess.
  void warn_of_misfit(std::uint32_t offset) {
    if (offset >= text_.size() || text_[offset] != document_.text[offset]) return;
    const Token& first =
        document_.tape.tokens[document_.tokens_before(statements_[statement_at(offset)].begin)];
    if (first.kind != TokenKind::Directive || !opens_body(first.directive)) return;
    const std::string message =
        fmt::format("'{}' does not fit here, unless a macro or a branch supplies the rest",
                    document_.slice(token_at(text_, offset)));
    report_.findings.push_back({remark_at(offset, message), Diagnostic::Severity::Warning});
  }

  /// Returns whether another run may find more.
  bool run_to_next_error() {
    std::optional<Stop> stop = run(text_);
    if (!stop) return false;
    if (seconds_left() <= 0) {
      stop->finding.severity = Diagnostic::Severity::Warning;
      stop->finding.remark.message = fmt::format(
          "checking stopped here after {} s; --time-limit allows longer", *settings_.time_limit_seconds);
      add(stop->finding);
      return false;
    }
    if (!follows_from_lack(*stop)) add(stop->finding);
    if (!stop->offset || is_json_scene(document_.path)) return false;
    return drop(culprit_of(*stop->offset));
  }

  /// An error at the very start of a statement may be that of an earlier one, which was left unfinished.
  std::size_t culprit_of(std::uint32_t offset) {
    std::size_t statement = statement_at(offset);
    if (offset != statements_[statement].begin && offset < document_.tape.tokens.back().offset)
      return statement;
    while (statement > 0 && seconds_left() > 0 && run(text_.substr(0, statements_[statement].begin)))
      --statement;
    return statement;
  }

  bool follows_from_lack(const Stop& stop) const {
    const std::string& message = stop.finding.remark.message;
    const auto says = [&](std::string_view words) { return message.find(words) != std::string::npos; };
    // An include may be meant for the inside of a block.
    if (is_include_ && says("another statement") && !says("unknown") && stop.word.size() > 1) return true;
    // Keywords are in lower case, and declared names by custom are not.
    const bool is_misspelt_keyword =
        says("did you mean") && std::islower(static_cast<unsigned char>(stop.word[0])) != 0;
    return dropped_names_.contains(stop.word) || (may_lack_names_ && says("unknown") && !is_misspelt_keyword);
  }

  /// Returns false if the statement was gone already.
  bool drop(std::size_t statement) {
    const Span span = statements_[statement];
    blank_out(text_, span);
    for (const Definition& definition : definitions_) {
      if (span.touches(definition.name_span.begin)) dropped_names_.emplace(definition.name());
    }
    for (std::size_t i = document_.tokens_before(span.begin); i < document_.tokens_before(span.end); ++i) {
      may_lack_names_ |= is_directive(document_.tape.tokens[i], Keyword::include);
    }
    return dropped_.insert(statement).second;
  }

  std::optional<Stop> run(std::string text) {
    SceneRequest request = settings_;
    request.file = document_.path;
    request.dry_run = true;
    request.time_limit_seconds = seconds_left();
    request.cache = make_file_cache();
    for (const auto& [path, other] : open_) request.cache->stand_in(path, {other, &other->text});
    if (is_json_scene(document_.path)) request.text = text;
    request.cache->stand_in(document_.path, std::make_shared<std::string>(std::move(text)));

    const Sources& sources = request.cache->sources;
    request.on_warning = [&](const Diagnostic& warning) { add(finding_of(warning, sources)); };
    request.on_file = [&](const std::filesystem::path& path) {
      report_.files_read.insert(identity_of(path));
    };
    try {
      interpret(request);
      return std::nullopt;
    } catch (const SceneError& error) {
      const Diagnostic& diagnostic = error.diagnostic;
      const Location at = diagnostic.place.location;
      const Span word = token_at(sources.text(at.file), at.offset);
      Stop stop{finding_of(diagnostic, sources)};
      if (word.end > word.begin) stop.word = sources.text(at.file).substr(word.begin, word.end - word.begin);
      if (is_in_document(diagnostic.place)) stop.offset = at.offset;
      for (const Diagnostic::Note& note : diagnostic.notes) {
        if (is_in_document(note.place)) stop.offset = note.place.location.offset;
      }
      return stop;
    }
  }

  bool is_in_document(const SourcePlace& place) const { return place.file == document_.path.native(); }

  Finding finding_of(const Diagnostic& diagnostic, const Sources& sources) const {
    Finding finding{.severity = diagnostic.severity, .is_from_run = true};
    std::string message = diagnostic.message;
    std::vector<Diagnostic::Note> steps{{diagnostic.place, {}}};
    steps.insert(steps.end(), diagnostic.notes.begin(), diagnostic.notes.end());
    for (const Diagnostic::Note& step : steps) {
      const Location at = step.place.location;
      if (is_in_document(step.place)) {
        finding.chain.push_back(remark_at(at.offset, step.message));
      } else if (!sources.path(at.file).empty()) {
        finding.chain.push_back(
            remark_in(identity_of(sources.path(at.file)), sources.text(at.file), at.offset, step.message));
      } else if (&step == steps.data() && at.file != 0) {
        message = fmt::format("{}:{}: {}", step.place.file, step.place.line, message);
      } else if (at.file == 0 && !step.message.empty()) {
        message += "\n" + step.message;
      }
    }
    // What has no file of its own, as in a built-in include, is shown at the nearest call.
    finding.remark = finding.chain.empty() ? remark_at(0, {}) : finding.chain.front();
    finding.remark.message = std::move(message);
    if (!finding.chain.empty()) finding.chain.erase(finding.chain.begin());
    return finding;
  }

  void add(const Finding& finding) {
    const auto is_same = [&](const Finding& known) { return known.remark == finding.remark; };
    if (std::none_of(report_.findings.begin(), report_.findings.end(), is_same))
      report_.findings.push_back(finding);
  }

  Remark remark_at(std::uint32_t offset, std::string message) const {
    return {document_.path, document_.lines.range_of(token_at(document_.text, offset)), std::move(message)};
  }

  Remark remark_in(const std::filesystem::path& file, std::string_view text, std::uint32_t offset,
                   std::string message) const {
    const std::string_view shown = open_.contains(file) ? text : as_editors_show(text);
    offset -= std::min<std::uint32_t>(offset, text.size() - shown.size());
    return {file, Lines(shown).range_of(token_at(shown, offset)), std::move(message)};
  }

  std::size_t statement_at(std::uint32_t offset) const {
    const auto ends_earlier = [&](Span statement) { return statement.end <= offset; };
    return std::partition_point(statements_.begin(), statements_.end() - 1, ends_earlier) -
           statements_.begin();
  }

  double seconds_left() const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
    return *settings_.cancelled ? 0 : *settings_.time_limit_seconds - spent.count();
  }

  const Document& document_;
  const OpenDocuments& open_;
  const SceneRequest& settings_;
  const std::vector<Span> statements_ = statements_of(document_);
  const std::vector<Definition> definitions_ = definitions_in(document_);
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::string text_;  ///< Without the statements that were dropped.
  std::set<std::size_t> dropped_;
  std::set<std::string> dropped_names_;
  bool is_include_;
  /// True of an include, which may rely on its scene's names, and of a scene whose `#include` was dropped.
  bool may_lack_names_;
  Report report_;
};

}  // namespace

Report check(const Document& document, const OpenDocuments& open, const SceneRequest& settings) {
  return DocumentChecker(document, open, settings).check();
}

}  // namespace sdl::lsp
