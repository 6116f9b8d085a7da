#include "tests/interpreter/expansion.h"

#include <algorithm>

#include "interpreter/evaluator/expansion.h"

namespace sdl {
namespace {

/// Such as TEXTURE_ID.
std::string identifier_of(const Value& value) {
  if (std::holds_alternative<Numbers>(value)) return "NUMERIC_ID";
  if (std::holds_alternative<SharedString>(value)) return "STRING_ID";
  if (std::holds_alternative<SharedArray>(value)) return "ARRAY_ID";
  if (std::holds_alternative<SharedDictionary>(value)) return "DICTIONARY_ID";
  const auto* const entity = std::get_if<Entity>(&value);
  if (entity == nullptr) return "NAME";
  std::string kind(spelling(entity->kind() == Keyword::colour_map ? Keyword::color_map : entity->kind()));
  std::transform(kind.begin(), kind.end(), kind.begin(), [](unsigned char c) { return std::toupper(c); });
  return kind + "_ID";
}

std::string word_for(Evaluator& ev, const Token& token) {
  // In the order of `TokenKind`.
  static constexpr std::array punctuation = {"{", "}", "(", ")", "[", "]", ",", ";",  ".", "?",  ":", "+",
                                             "-", "*", "/", "!", "&", "|", "=", "!=", "<", "<=", ">", ">="};
  switch (token.kind) {
    case TokenKind::Number: return "1";
    case TokenKind::String: return "\"\"";
    case TokenKind::Directive: return "NAME";  // A key such as `.default`.
    case TokenKind::Vector: {
      std::string vector = "< 1";
      for (int term = 1; term < token.size; ++term) vector += " , 1";
      return vector + " >";
    }
    case TokenKind::Word: {
      Variable* const variable = is_reserved(token.symbol) ? nullptr : ev.scopes.find(token.symbol);
      if (variable == nullptr) return std::string(ev.name(token.symbol));
      return variable->find() != nullptr ? identifier_of(*variable->find()) : "NAME";
    }
    default: return punctuation.at(static_cast<int>(token.kind) - static_cast<int>(TokenKind::LeftBrace));
  }
}

class ExpansionRecorder final : public ExpansionObserver {
 public:
  std::set<std::string> texts;

  void begin(Evaluator& ev, Passage passage) override {
    catch_up(ev);
    const bool is_element = passage == Passage::Value && open_.back().passage == Passage::Value;
    const char* const start = passage == Passage::Value && !is_element ? "#declare Name = "
                              : passage == Passage::Defaults           ? "#default "
                                                                       : "";
    open_.push_back({passage, start, is_element});
  }

  void end(Evaluator& ev) override {
    catch_up(ev);
    const Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.is_element) {
      open_.back().text += closed.text;
    } else if (!closed.text.empty()) {
      texts.insert(closed.text);
    }
  }

 private:
  struct Open {
    Passage passage;
    std::string text;
    bool is_element = false;  ///< Of an array, and so a part of the value around it.
    int braces = 0;
  };

  /// Adds the tokens that have been passed since the last call.
  void catch_up(Evaluator& ev) {
    const Token* const current = &ev.stream.current();
    if (open_.back().passage != Passage::Detour && first_ != current) {
      add(ev, *first_);
      for (const Token* token = second_; token != current; ++token) add(ev, *token);
    }
    // The word that stands for an array's element is not on the tape.
    first_ = current;
    second_ = &ev.stream.following();
  }

  void add(Evaluator& ev, const Token& token) {
    Open& open = open_.back();
    open.text += word_for(ev, token) + ' ';
    if (token.kind == TokenKind::LeftBrace) ++open.braces;
    if (token.kind == TokenKind::RightBrace && --open.braces == 0 && open.passage == Passage::Scene) {
      texts.insert(std::exchange(open.text, {}));
    }
  }

  std::vector<Open> open_{{Passage::Detour}};
  const Token* first_ = nullptr;
  const Token* second_ = nullptr;
};

}  // namespace

std::set<std::string> expand(SceneRequest request) {
  ExpansionRecorder recorder;
  request.expansion = &recorder;
  request.dry_run = true;
  interpret(request);
  return std::move(recorder.texts);
}

}  // namespace sdl
