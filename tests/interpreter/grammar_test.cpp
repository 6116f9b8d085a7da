#include <utf8.h>
#include <catch2/catch.hpp>
#include <filesystem>

#include "core/math/random.h"
#include "interpreter/diagnostics/printable.h"
#include "interpreter/diagnostics/sources.h"
#include "interpreter/syntax/scanner.h"
#include "interpreter/syntax/tagger.h"

// Last, because ANTLR's headers undefine EOF.
#include <grammar/SdlLexer.h>

namespace sdl {
namespace {

struct Lexeme {
  std::size_t type;
  std::size_t offset;
};

/// By the lexer that ANTLR generates, which reads each byte as a Latin-1 character.
std::vector<Lexeme> lex(std::string_view text) {
  const std::size_t first = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  std::u32string characters;
  for (const unsigned char byte : text.substr(first)) characters += byte;
  antlr4::ANTLRInputStream input(utf8::utf32to8(characters));
  SdlLexer lexer(&input);
  std::vector<Lexeme> lexemes;
  for (const auto& token : lexer.getAllTokens()) {
    // The scanner drops a hash before a word, and with it any gap.
    const std::string spelt = token->getText();
    const auto last_gap = std::find_if(spelt.rbegin(), spelt.rend(),
                                       [](unsigned char c) { return !std::isalnum(c) && c != '_'; });
    const std::size_t start = token->getType() == SdlLexer::WORD
                                  ? token->getStopIndex() + 1 - (last_gap - spelt.rbegin())
                                  : token->getStartIndex();
    lexemes.push_back({token->getType(), first + start});
  }
  lexemes.push_back({antlr4::Token::EOF, text.size()});
  return lexemes;
}

bool is_sign(const Lexeme& lexeme) { return lexeme.type == SdlLexer::MINUS || lexeme.type == SdlLexer::PLUS; }

/// The offset at which the scanner first differs from the lexer, once its signed numbers and vectors are
/// spelt out.
std::optional<std::size_t> first_difference(std::string_view text) {
  SymbolTable symbols;
  Tape tape;
  Scanner(text, symbols).fill(tape, SIZE_MAX);
  const std::vector<Lexeme> lexemes = lex(text);
  auto next = lexemes.begin();
  const auto pass = [&](std::size_t type) { return next != lexemes.end() && next++->type == type; };
  const auto pass_number = [&] {
    next += is_sign(*next);
    return pass(SdlLexer::NUMBER);
  };
  for (const Token& token : tape.tokens) {
    bool same = next != lexemes.end() && next->offset == token.offset;
    if (token.kind == TokenKind::Vector) {
      for (int i = 0; i < token.size; ++i)
        same = same && pass(i == 0 ? SdlLexer::LESS : SdlLexer::COMMA) && pass_number();
      same = same && pass(SdlLexer::GREATER);
    } else if (token.kind == TokenKind::Number) {
      same = same && pass_number();
    } else {
      const bool is_bare_version = token.directive == Keyword::version && text[token.offset] != '#';
      same = same && pass(is_bare_version ? std::size_t{SdlLexer::WORD} : lexical_type(token));
    }
    if (!same) return token.offset;
  }
  return std::nullopt;
}

TEST_CASE("the scanner agrees with the lexer grammar on every example and built-in include") {
  Sources sources;
  for (const char* folder : {"../examples", "../library"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() != ".sdl" && entry.path().extension() != ".inc") continue;
      INFO(entry.path());
      CHECK(first_difference(sources.text(sources.load(entry.path(), ""))).value_or(SIZE_MAX) == SIZE_MAX);
    }
  }
}

TEST_CASE("the scanner agrees with the lexer grammar on random text") {
  const std::vector<std::string> pieces = {
      " ",       " ",         "\n",   "\r", "#",    "if",  "end", "declare", "version", "A_1",
      "e",       "E",         "0",    "12", ".",    "<",   ">",   "=",       "!",       ",",
      ",",       "-",         "+",    "(",  ")",    "{",   "*",   "/ ",      "/* a */", "/*/ /**/ * */",
      "// \"\n", "\"a\\\"\"", "\xE9", "@",  "<1,2", "\x1A"};
  Random random(1);
  for (int i = 0; i < 1500; ++i) {
    std::string text;
    for (int j = 0; j < 12; ++j) text += pieces[static_cast<std::size_t>(random.uniform() * pieces.size())];
    INFO(text);
    REQUIRE(first_difference(text).value_or(SIZE_MAX) == SIZE_MAX);
  }
}

TEST_CASE("the generated parser makes every choice on one token") {
  Sources sources;
  const std::string_view code = sources.text(sources.load(SDL_GENERATED_PARSER, "the parser"));
  CHECK(code.find("SdlParser::statement") != code.npos);
  CHECK(code.find("adaptivePredict") == code.npos);
}

}  // namespace
}  // namespace sdl
