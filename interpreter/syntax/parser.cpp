#include "interpreter/syntax/parser.h"

#include <fmt/format.h>
#include <grammar/SdlParser.h>

#include <algorithm>
#include <utility>

#include "interpreter/syntax/syntax_error.h"
#include "interpreter/syntax/tagger.h"

namespace sdl {
namespace {

using Context = antlr4::ParserRuleContext;

/// Holds the tokens of one statement. An LL(1) parser never seeks or looks further than the next token, and
/// messages are made from the tape, so much of ANTLR's interface has nothing to do.
class StatementStream final : public antlr4::TokenStream {
 public:
  void start(std::span<const Token> tape, std::size_t position, Tagger::Detail detail) {
    tagger_.start(tape, position, detail);
    used_ = 0;
    consume();
  }

  /// Reuses the tokens of the statement just lowered.
  void recycle() {
    used_ = 0;
    hold(next_->getType(), next_->getTokenIndex());
  }

  void consume() override {
    const std::size_t position = tagger_.position();
    hold(tagger_.next(), position);
  }

  antlr4::Token* LT(ssize_t k) override { return k > 0 ? next_ : last_; }
  std::size_t LA(ssize_t) override { return next_type_; }
  /// In the tape.
  std::size_t index() override { return next_->getTokenIndex(); }

  antlr4::Token* get(std::size_t) const override { return nullptr; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  std::string getText(const antlr4::misc::Interval&) override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(antlr4::RuleContext*) override { return {}; }
  std::string getText(antlr4::Token*, antlr4::Token*) override { return {}; }
  std::string getSourceName() const override { return {}; }
  ssize_t mark() override { return 0; }
  void release(ssize_t) override {}
  void seek(std::size_t) override {}
  std::size_t size() override { return used_; }

 private:
  void hold(std::size_t type, std::size_t position) {
    if (used_ == pool_.size()) pool_.push_back(std::make_unique<antlr4::CommonToken>(type));
    last_ = next_;
    next_ = pool_[used_++].get();
    next_->setType(next_type_ = type);
    next_->setTokenIndex(position);
  }

  Tagger tagger_;
  std::vector<std::unique_ptr<antlr4::CommonToken>> pool_;
  std::size_t used_ = 0;
  antlr4::CommonToken* last_ = nullptr;
  antlr4::CommonToken* next_ = nullptr;
  std::size_t next_type_ = 0;
};

/// The next token fits nowhere in this rule.
struct Mismatch {
  const Context* rule;
};

class StopAtMismatch final : public antlr4::BailErrorStrategy {
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException&) override {
    throw Mismatch{parser->getContext()};
  }
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw Mismatch{parser->getContext()}; }
  void reportMatch(antlr4::Parser*) override {}
};

bool is_left_by_break(std::size_t rule) {
  return rule == SdlParser::RuleSelection || rule == SdlParser::RuleLoop || rule == SdlParser::RuleMacro;
}

bool is_body(std::size_t rule) { return rule == SdlParser::RuleConditional || is_left_by_break(rule); }
bool is_selection(std::size_t rule) { return rule == SdlParser::RuleSelection; }

bool is_branch(std::size_t rule) {
  return rule == SdlParser::RuleAlternative || rule == SdlParser::RuleOtherwise ||
         rule == SdlParser::RuleLabel;
}

/// The innermost rule of a kind at or around `rule`, or null.
const Context* innermost(const Context* rule, bool (*is_wanted)(std::size_t)) {
  while (rule != nullptr && !is_wanted(rule->getRuleIndex()))
    rule = static_cast<const Context*>(rule->parent);
  return rule;
}

std::uint32_t first_of(const Context& rule) {
  return static_cast<std::uint32_t>(rule.start->getTokenIndex());
}
std::uint32_t last_of(const Context& rule) { return static_cast<std::uint32_t>(rule.stop->getTokenIndex()); }

/// Builds no tree: it notes the rules that have jumps as it enters them, and each knows its parent.
class TapeParser final : public SdlParser {
 public:
  TapeParser(StatementStream& stream, Tape& tape)
      : SdlParser(&stream), stream_(stream), tokens_(tape.tokens) {
    setBuildParseTree(false);
    setErrorHandler(std::make_shared<StopAtMismatch>());
  }

  int parse_all(std::vector<std::uint32_t>* misfits) {
    int fragmented = 0;
    stream_.start(tokens_, 0, Tagger::Detail::Everything);
    while (tokens_[stream_.index()].kind != TokenKind::End) {
      const std::size_t first = stream_.index();
      try {
        lower_statement();
      } catch (const Mismatch&) {
        if (misfits != nullptr) misfits->push_back(tokens_[stream_.index()].offset);
        lower_skeleton(first);
        ++fragmented;
      }
    }
    return fragmented;
  }

 private:
  void enterRule(Context* context, std::size_t state, std::size_t rule) override {
    SdlParser::enterRule(context, state, rule);
    if (is_body(rule)) bodies_.push_back(context);
    if (is_branch(rule)) branches_.push_back(context);
    if (rule == RuleExit) exits_.push_back(context);
  }

  void lower_statement() {
    _tracker.reset();
    stream_.recycle();
    bodies_.clear();
    branches_.clear();
    exits_.clear();
    statement();

    for (const Context* body : bodies_) {
      tokens_[first_of(*body)].jumps = {last_of(*body), last_of(*body)};
      tokens_[last_of(*body)].jumps = {first_of(*body), last_of(*body)};
    }
    std::for_each(branches_.rbegin(), branches_.rend(), [&](const Context* branch) { prepend(*branch); });
    for (const Context* exit : exits_) {
      const Context* const body = innermost(exit, is_left_by_break);
      if (body != nullptr) tokens_[first_of(*exit)].jumps = {last_of(*body), last_of(*body)};
    }
  }

  /// Puts a branch first in its directive's chain.
  void prepend(const Context& branch) {
    Token& token = tokens_[first_of(branch)];
    const Context* const body = innermost(&branch, is_body);
    const Context* const owner = branch.getRuleIndex() == RuleLabel ? innermost(&branch, is_selection) : body;
    if (owner == nullptr) fail(token, "is not inside a '#switch'");
    token.jumps = {last_of(*owner), last_of(*owner)};
    if (owner == body)
      token.jumps.next = std::exchange(tokens_[first_of(*owner)].jumps.next, first_of(branch));
  }

  void lower_skeleton(std::size_t first) {
    stream_.start(tokens_, first, Tagger::Detail::Skeleton);
    try {
      lower_statement();
    } catch (const Mismatch& mismatch) {
      report(innermost(mismatch.rule, is_body), tokens_[stream_.index()]);
    }
    stream_.start(tokens_, stream_.index(), Tagger::Detail::Everything);
  }

  /// In a skeleton, only the end of the file, `#end`, `#else` and `#elseif` can be out of place.
  [[noreturn]] void report(const Context* body, const Token& found) const {
    if (body == nullptr)
      fail(found, found.directive == Keyword::end ? "closes nothing" : "has no '#if' before it");
    const Token& opener = tokens_[first_of(*body)];
    if (found.kind == TokenKind::End) fail(opener, "has no '#end'");
    const bool takes_branch = body->getRuleIndex() == RuleConditional ||
                              (body->getRuleIndex() == RuleSelection && found.directive == Keyword::else_);
    fail(found, takes_branch ? "comes after an '#else'; is an '#end' missing?"
                             : fmt::format("is directly inside a '#{}'; is an '#end' missing?",
                                           spelling(opener.directive)));
  }

  [[noreturn]] static void fail(const Token& directive, std::string_view fault) {
    throw SyntaxError{directive.offset, fmt::format("this '#{}' {}", spelling(directive.directive), fault)};
  }

  StatementStream& stream_;
  std::vector<Token>& tokens_;
  std::vector<const Context*> bodies_;
  std::vector<const Context*> branches_;
  std::vector<const Context*> exits_;
};

}  // namespace

int parse(Tape& tape, std::vector<std::uint32_t>* misfits) {
  StatementStream stream;
  return TapeParser(stream, tape).parse_all(misfits);
}

}  // namespace sdl
