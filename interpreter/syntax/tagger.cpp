#include "interpreter/syntax/tagger.h"

#include <grammar/SdlParser.h>

#include <algorithm>

#include "core/limits.h"
#include "interpreter/syntax/directives.h"

namespace sdl {
namespace {

static_assert(SdlParser::GREATER_EQUAL - SdlParser::LEFT_BRACE ==
                  static_cast<int>(TokenKind::GreaterEqual) - static_cast<int>(TokenKind::LeftBrace),
              "the lexer grammar and TokenKind list the punctuation in the same order");

bool is_value(TokenKind kind) { return kind <= TokenKind::String; }

bool is_plain(TokenKind kind) {
  return kind <= TokenKind::RightBrace || kind == TokenKind::Comma || kind == TokenKind::Semicolon;
}

/// Whether a value just before the token is part of a longer expression.
bool extends_operand(TokenKind kind) {
  return kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket ||
         (kind >= TokenKind::Dot && kind <= TokenKind::GreaterEqual);
}

bool steers(const Token& token) {
  if (token.kind != TokenKind::Directive) return false;
  return opens_body(token.directive) || opens_branch(token.directive) || token.directive == Keyword::else_ ||
         token.directive == Keyword::end || token.directive == Keyword::break_;
}

}  // namespace

bool introduces_value(std::span<const Token> tokens, std::size_t position) {
  using enum Keyword;
  constexpr Keyword values[] = {clock, clock_on, false_, no,      now, off, on,  pi, t,
                                true_, u,        v,      version, x,   y,   yes, z};
  const Token& token = tokens[position];
  if (token.kind != TokenKind::Word || !is_reserved(token.symbol)) return false;
  const bool is_component = position > 0 && tokens[position - 1].kind == TokenKind::Dot;
  return !is_component && std::count(std::begin(values), std::end(values), keyword_of(token.symbol)) == 0;
}

std::size_t lexical_type(const Token& token) {
  switch (token.kind) {
    case TokenKind::Word: return SdlParser::WORD;
    case TokenKind::Number: return SdlParser::NUMBER;
    case TokenKind::Vector: return SdlParser::VECTOR;
    case TokenKind::String: return SdlParser::STRING;
    case TokenKind::Invalid: return SdlParser::INVALID;
    case TokenKind::End: return antlr4::Token::EOF;
    case TokenKind::Directive:
      switch (token.directive) {
#define SDL_DIRECTIVE_TYPE(keyword, type) \
  case Keyword::keyword: return SdlParser::type;
        SDL_DIRECTIVES(SDL_DIRECTIVE_TYPE)
#undef SDL_DIRECTIVE_TYPE
        default: return SdlParser::INVALID;
      }
    default:
      return SdlParser::LEFT_BRACE + static_cast<int>(token.kind) - static_cast<int>(TokenKind::LeftBrace);
  }
}

void Tagger::start(std::span<const Token> tokens, std::size_t position, Detail detail) {
  tokens_ = tokens;
  position_ = position;
  detail_ = detail;
  place_ = Place::BetweenItems;
  end_of_head_ = TokenKind::End;
  brackets_.clear();
}

std::size_t Tagger::next() {
  if (detail_ == Detail::Skeleton) return next_of_skeleton();
  if (pass_plain_run()) return SdlParser::PLAIN_RUN;
  const Token& token = tokens_[position_];
  if (token.kind == TokenKind::End) return lexical_type(token);
  const std::size_t type = role_of(token);
  if (token.kind == end_of_head_) end_of_head_ = TokenKind::End;
  ++position_;
  return type;
}

std::size_t Tagger::next_of_skeleton() {
  const Token& token = tokens_[position_];
  if (place_ != Place::BeforeArguments) {
    if (token.kind == TokenKind::End) return lexical_type(token);
    if (steers(token)) {
      if (opens_body(token.directive) || opens_branch(token.directive)) place_ = Place::BeforeArguments;
      ++position_;
      return lexical_type(token);
    }
  }
  while (tokens_[position_].kind != TokenKind::End && !steers(tokens_[position_])) ++position_;
  place_ = Place::BetweenItems;
  return SdlParser::FRAGMENT;
}

bool Tagger::pass_plain_run() {
  if (place_ == Place::BeforeOperand || end_of_head_ != TokenKind::End) return false;
  const auto end_of_plain = [&](std::size_t at) {
    while (is_plain(tokens_[at].kind)) ++at;
    return at;
  };
  std::size_t end = end_of_plain(position_);
  // Colour maps make up most of the standard includes.
  while (end > position_ && tokens_[end].kind == TokenKind::LeftBracket && !is_value(tokens_[end - 1].kind)) {
    const std::size_t closer = end_of_plain(end + 1);
    if (tokens_[closer].kind != TokenKind::RightBracket) break;
    end = end_of_plain(closer + 1);
  }
  if (end > position_ && extends_operand(tokens_[end].kind) && is_value(tokens_[end - 1].kind)) --end;
  if (end < position_ + 2) return false;
  position_ = end;
  place_ = Place::BetweenItems;
  return true;
}

std::size_t Tagger::role_of(const Token& token) {
  const bool after_operand = place_ == Place::AfterOperand;
  switch (token.kind) {
    case TokenKind::Directive: enter_directive(token.directive); break;
    case TokenKind::Word: place_ = Place::AfterOperand; return role_of_word(token.symbol);
    case TokenKind::Dot:
      place_ = Place::BeforeOperand;
      return after_operand ? SdlParser::DOT : SdlParser::KEY_DOT;
    case TokenKind::Colon:
      place_ = Place::BeforeOperand;
      return after_operand ? SdlParser::COLON : SdlParser::KEY_COLON;
    case TokenKind::LeftParen: {
      const bool of_directive = place_ == Place::BeforeArguments || end_of_head_ == TokenKind::RightParen;
      return open(of_directive ? Bracket::DirectiveArguments : Bracket::Round,
                  after_operand ? SdlParser::CALL : SdlParser::LEFT_PAREN);
    }
    case TokenKind::LeftBracket:
      return after_operand ? open(Bracket::Index, SdlParser::INDEX)
                           : open(Bracket::MapEntry, SdlParser::LEFT_BRACKET);
    case TokenKind::RightParen:
    case TokenKind::RightBracket: return close(lexical_type(token));
    case TokenKind::Less: return role_of_less();
    case TokenKind::Greater:
      if (inside(Bracket::Angle)) return close(SdlParser::RIGHT_ANGLE);
      place_ = Place::BeforeOperand;
      break;
    case TokenKind::Plus:
    case TokenKind::Minus:
      place_ = Place::BeforeOperand;
      return after_operand ? lexical_type(token) : std::size_t{SdlParser::SIGN};
    default:
      place_ = is_value(token.kind)                                 ? Place::AfterOperand
               : is_plain(token.kind) || token.kind == end_of_head_ ? Place::BetweenItems
                                                                    : Place::BeforeOperand;
  }
  return lexical_type(token);
}

std::size_t Tagger::role_of_word(Symbol word) const {
  const TokenKind next = tokens_[position_ + 1].kind;
  if (word == symbol_of(Keyword::local) && (next == TokenKind::Dot || next == TokenKind::LeftBracket))
    return SdlParser::IDENTIFIER;
  if (word == symbol_of(Keyword::optional) && next == TokenKind::Word && end_of_head_ == TokenKind::Equal)
    return SdlParser::OPTIONAL;
  return is_reserved(word) ? SdlParser::KEYWORD : SdlParser::IDENTIFIER;
}

std::size_t Tagger::role_of_less() {
  const bool compares = place_ == Place::AfterOperand &&
                        (inside(Bracket::Round) || inside(Bracket::DirectiveArguments)) &&
                        !introduces_value(tokens_, position_ - 1);
  if (!compares) return open(Bracket::Angle, SdlParser::LEFT_ANGLE);
  place_ = Place::BeforeOperand;
  return SdlParser::LESS;
}

void Tagger::enter_directive(Keyword directive) {
  switch (directive) {
    case Keyword::declare:
    case Keyword::local: end_of_head_ = TokenKind::Equal; [[fallthrough]];
    case Keyword::else_:
    case Keyword::end:
    case Keyword::break_:
    case Keyword::default_: place_ = Place::BetweenItems; break;
    case Keyword::macro: end_of_head_ = TokenKind::RightParen; [[fallthrough]];
    case Keyword::read:
    case Keyword::write: place_ = Place::BeforeArguments; break;
    default:
      place_ =
          opens_body(directive) || opens_branch(directive) ? Place::BeforeArguments : Place::BeforeOperand;
  }
}

std::size_t Tagger::open(Bracket bracket, std::size_t type) {
  // The parser recurses into brackets. No rule takes INVALID, so it backs out instead.
  if (brackets_.size() == limits::bracket_depth) return SdlParser::INVALID;
  brackets_.push_back(bracket);
  place_ = Place::BetweenItems;
  return type;
}

std::size_t Tagger::close(std::size_t type) {
  const bool ends_operand = !inside(Bracket::DirectiveArguments) && !inside(Bracket::MapEntry);
  place_ = ends_operand ? Place::AfterOperand : Place::BetweenItems;
  if (!brackets_.empty()) brackets_.pop_back();
  return type;
}

}  // namespace sdl
