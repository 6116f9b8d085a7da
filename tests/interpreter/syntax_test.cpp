#include <catch2/catch.hpp>
#include <cstdio>
#include <string>

#include "core/limits.h"
#include "core/math/random.h"
#include "interpreter/diagnostics/sources.h"
#include "interpreter/syntax/parser.h"
#include "interpreter/syntax/tape.h"

namespace sdl {
namespace {

using Catch::Contains;
using Catch::StartsWith;

std::vector<Tape> tapes_of(const std::string& text) {
  Sources sources;
  SymbolTable symbols;
  TapeReader reader(sources, sources.add(text, "a.sdl"), symbols);
  std::vector<Tape> tapes;
  do {
    tapes.push_back(*reader.next());
  } while (!reader.finished());
  return tapes;
}

/// "if>1,2 else>2,2 end>0,2": each directive with its jumps, which count directives.
std::string jumps_of(const std::string& text) {
  const std::vector<Token> tokens = tapes_of(text).front().tokens;
  const auto is_directive = [](const Token& token) { return token.kind == TokenKind::Directive; };
  const auto rank = [&](std::uint32_t index) {
    return std::to_string(std::count_if(tokens.begin(), tokens.begin() + index, is_directive));
  };
  std::string list;
  for (const Token& token : tokens) {
    if (!is_directive(token)) continue;
    list += (list.empty() ? "" : " ") + std::string(spelling(token.directive));
    if (token.jumps.end != 0) list += ">" + rank(token.jumps.next) + "," + rank(token.jumps.end);
  }
  return list;
}

std::string error_of(const std::string& text) {
  try {
    tapes_of(text);
  } catch (const SceneError& error) {
    return to_text(error.diagnostic);
  }
  return "";
}

int count_of(TokenKind kind, const std::string& text) {
  const std::vector<Token> tokens = tapes_of(text).front().tokens;
  return static_cast<int>(
      std::count_if(tokens.begin(), tokens.end(), [&](const Token& t) { return t.kind == kind; }));
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_CASE("directives jump to their next branch and their end") {
  CHECK(jumps_of("#if (A) 1 #elseif (B) 2 #else 3 #end") == "if>1,3 elseif>2,3 else>3,3 end>0,3");
  CHECK(jumps_of("#while (A) #if (B) #break #end #end #break") ==
        "while>4,4 if>3,3 break>4,4 end>1,3 end>0,4 break");
  CHECK(jumps_of("#switch (A) #case (1) #range (2, 3) #break #else #end") ==
        "switch>1,5 case>2,5 range>4,5 break>5,5 else>5,5 end>0,5");
  CHECK(jumps_of("#macro M(A) #macro N() #break #end #end") ==
        "macro>4,4 macro>3,3 break>3,3 end>1,3 end>0,4");
}

TEST_CASE("only a switch's direct children are its labels") {
  CHECK(jumps_of("#switch (A) #if (B) #case (1) #end #case (2) #end") ==
        "switch>4,5 if>3,3 case>5,5 end>1,3 case>5,5 end>0,5");
}

TEST_CASE("brackets that pair only at run time, and junk that never runs, keep the jumps right") {
  for (const char* text :
       {"#if (A) merge { #else union { #end }", "#if (A) f(1, #else g( #end 2)",
        "(1 #if (A) + 2 #else * 3 #end )", "#if (0) ) @ 1.2.3 ] #else < #end", "#if M() #else #end"}) {
    CHECK(jumps_of(text) == "if>1,2 else>2,2 end>0,2");
  }
}

TEST_CASE("the grammar takes ordinary scenes whole, without falling back on fragments") {
  Tape tape = tapes_of(R"(#version 3.7; #include "a.inc" #default { finish { ambient 0 } }
    #declare deprecated once "old" A[I + 1][0] = -<1, B.x, f(2) * 3>.y + (C < 2 ? !D : 4);
    #declare D = dictionary { .size: 2, ["a"]: box { 0, 1 }, #if (A) [concat("b")]: -1, #end .list: array };
    #local (local.A, , optional D.list[0].b) = (1, 2, 3); #declare <A, B> = u; #declare {A, global["B"]} = C;
    #undef D.size #macro N(optional P) #ifdef (local.P) #end #end
    #macro M(P, Q R) #local S = P; #if (x < 1) -1 #end (S) #end
    sphere { 0, 1 pigment { color_map { [0 rgb <1, 0, 0>] [1 Red] } } M(rgb <A, 1, 2>, box { 0, 1 }, 3) }
    #fopen F "a" write #write (F, 1, "x") #fclose F #undef A[0] #debug concat("a", "b"))")
                  .front();
  CHECK(parse(tape) == 0);
  tape = tapes_of("#if (A) f( #end 1").front();
  CHECK(parse(tape) == 1);
}

TEST_CASE("a hash may be apart from its word, stray or, in old scenes, missing") {
  CHECK(jumps_of(
            "# /* c */ declare A = 1; declare B = version; version 3.5; include \"a\" # } #sphere local") ==
        "declare declare version include");
}

TEST_CASE("a vector is one token unless it could be comparisons") {
  CHECK(count_of(TokenKind::Vector, "rgb <1, -2.5, +3e2> (<1,2>) f(1, < 1, 2, 3, 4, 5 >)") == 3);
  CHECK(count_of(TokenKind::Vector, "max(A <1, 2> B) <1> <1,2,3,4,5,6> <1 2> <1,2,A> <1 -2, 3>") == 0);
}

TEST_CASE("a sign joins its number only where it cannot be a subtraction") {
  CHECK(count_of(TokenKind::Minus, "{ -1, -2 (-3) [-4]") == 0);
  CHECK(count_of(TokenKind::Minus, "A -1 -2 (B) -3 #if (C) -4 #end -5") == 5);
}

TEST_CASE("numbers are rounded correctly") {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    char text[80];
    std::snprintf(text, sizeof text, i % 5 == 0 ? "%.*e" : "%.*f", i % 19,
                  random.uniform() * std::pow(10.0, i % 23 - 4));
    REQUIRE(tapes_of(text).front().tokens.front().number == std::strtod(text, nullptr));
  }
  CHECK(std::isinf(tapes_of("1e999").front().tokens.front().number));
  CHECK(tapes_of("1e-999").front().tokens.front().number == 0);
}

TEST_CASE("a large file comes in parts, but never parts inside a directive") {
  const std::string list = repeated("<1.25, 2.5, 3.75>,\n", 120'000);
  const std::vector<Tape> parts = tapes_of("mesh2 { vertex_vectors { " + list + "} }");
  std::size_t numbers = 0;
  for (const Tape& part : parts) numbers += part.numbers.size();
  CHECK(parts.size() > 10);
  CHECK(numbers == 360'000);
  CHECK(tapes_of("#if (1) " + list + "#end").size() == 1);
}

TEST_CASE("what is never closed is reported where it opens") {
  CHECK_THAT(error_of("a\n /* /* */ b"), StartsWith("a.sdl:2:2: error: this comment is never closed"));
  CHECK_THAT(error_of("\"a\" \"b\n\"c\" d"), StartsWith("a.sdl:1:5: error: this string is never closed"));
  CHECK_THAT(error_of("#if (1) #end\r#while (1)\r\n#if (2) #end"),
             StartsWith("a.sdl:2:1: error: this '#while' has no '#end'"));
}

TEST_CASE("a directive that is out of place is reported where it stands") {
  CHECK_THAT(error_of("( #end )"), StartsWith("a.sdl:1:3: error: this '#end' closes nothing"));
  CHECK_THAT(error_of("1 #else"), StartsWith("a.sdl:1:3: error: this '#else' has no '#if' before it"));
  CHECK_THAT(error_of("#if (1) #else #elseif (2) #end"),
             StartsWith("a.sdl:1:15: error: this '#elseif' comes after"));
  CHECK_THAT(error_of("#if (1) #for (I, 1, 2) #else #end"), Contains("directly inside a '#for'"));
  CHECK_THAT(error_of("#case (1)"), Contains("not inside a '#switch'"));
}

TEST_CASE("deep nesting does not overflow the parser's stack") {
  CHECK(error_of(repeated("(<[", 30'000)).empty());
  CHECK(error_of(repeated("#if (1) ", limits::directive_depth) + repeated("#end ", limits::directive_depth))
            .empty());
  CHECK_THAT(error_of(repeated("#if (1) ", 100'000)), Contains("nested more than 1000 deep"));
}

TEST_CASE("a message shows its line, safely, with a caret under the place") {
  CHECK(error_of("\xEF\xBB\xBF/*\té\xE9\x1B*/ #end // a\r\nb") ==
        "a.sdl:1:10: error: this '#end' closes nothing\n"
        "    1 | /* é\uFFFD\uFFFD*/ #end // a\n"
        "      |          ^\n");
  const std::string long_line = error_of(repeated("1 ", 5000) + "#end" + repeated(" 2", 5000));
  CHECK_THAT(long_line, StartsWith("a.sdl:1:10001:"));
  CHECK(long_line.size() < 500);
}

TEST_CASE("a spelling is suggested only if it is close") {
  const std::string_view words[] = {"sphere", "spline", "pigment", "Red"};
  CHECK(closest_spelling("shpere", words) == "sphere");
  CHECK(closest_spelling("pigmnet", words) == "pigment");
  CHECK(closest_spelling("RED", words) == "Red");
  CHECK(!closest_spelling("torus", words));
}

TEST_CASE("symbols keep their numbers as the table grows") {
  SymbolTable symbols;
  const Symbol first = symbols.intern("Name0");
  for (int i = 0; i < 5000; ++i) symbols.intern("Name" + std::to_string(i));
  CHECK(symbols.intern("Name0") == first);
  CHECK(symbols.name(symbols.intern("Name4999")) == "Name4999");
  CHECK(keyword_of(symbols.intern("union")) == Keyword::union_);
  CHECK(!is_reserved(symbols.intern("mandelbulb")));
}

}  // namespace
}  // namespace sdl
