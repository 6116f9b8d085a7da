#include "tests/interpreter/scene_grammar.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>
#include <utility>
#include <vector>

// Last, because ANTLR's headers undefine EOF.
#include <antlr4-runtime.h>

#include <CommonTokenStream.h>
#include <ListTokenSource.h>
#include <ParserInterpreter.h>
#include <atn/RuleStartState.h>
#include <atn/RuleStopState.h>
#include <atn/RuleTransition.h>
#include <misc/IntervalSet.h>

namespace sdl {
namespace {

using antlr4::atn::ATNState;

/// A paragraph of the tables that ANTLR writes. Its own reader of them has a header that Clang rejects.
std::vector<std::string> grammar_table(const std::string& heading) {
  std::ifstream file(SDL_SCENE_GRAMMAR);
  std::string line;
  while (std::getline(file, line) && line != heading) {
  }
  std::vector<std::string> entries;
  while (std::getline(file, line) && !line.empty()) entries.push_back(line == "null" ? "" : line);
  return entries;
}

/// Newer runtimes take wider numbers, and return a pointer.
auto read_network() {
  using antlr4::atn::ATNDeserializer;
  constexpr bool is_narrow = std::is_invocable_v<decltype(&ATNDeserializer::deserialize), ATNDeserializer&,
                                                 std::vector<std::uint16_t>>;
  std::vector<std::conditional_t<is_narrow, std::uint16_t, std::int32_t>> numbers;
  std::istringstream list(grammar_table("atn:").at(0));
  char separator = 0;
  for (int number = 0; list >> separator >> number;) numbers.push_back(number);
  return ATNDeserializer().deserialize(numbers);
}

template <class Held>
const antlr4::atn::ATN& network_of(const Held& held) {
  if constexpr (std::is_same_v<Held, antlr4::atn::ATN>) {
    return held;
  } else {
    return *held;
  }
}

/// One way to have read a beginning: where each open rule will go on, the innermost last.
using Reading = std::vector<const ATNState*>;

/// Adds all that the reading can become without passing a token.
void add_with_successors(Reading reading, std::set<Reading>& readings) {
  if (reading.empty() || !readings.insert(reading).second) return;
  const ATNState* const state = reading.back();
  reading.pop_back();
  if (dynamic_cast<const antlr4::atn::RuleStopState*>(state) != nullptr) {
    return add_with_successors(reading, readings);
  }
  for (const auto& transition : state->transitions) {
    if (!transition->isEpsilon()) continue;
    Reading next = reading;
    if (const auto* const call = dynamic_cast<const antlr4::atn::RuleTransition*>(&*transition)) {
      next.push_back(call->followState);
    }
    next.push_back(transition->target);
    add_with_successors(next, readings);
  }
}

}  // namespace

struct SceneGrammar::State {
  struct Sentence {
    std::size_t rule;
    std::vector<std::string> words;

    bool operator<(const Sentence& other) const {
      return std::tie(rule, words) < std::tie(other.rule, other.words);
    }
  };

  const antlr4::dfa::Vocabulary vocabulary{grammar_table("token literal names:"),
                                           grammar_table("token symbolic names:")};
  const std::vector<std::string> rules = grammar_table("rule names:");
  const decltype(read_network()) held_network = read_network();
  const antlr4::atn::ATN& network = network_of(held_network);
  antlr4::ParserInterpreter parser{"Scene.g4", vocabulary, rules, network, nullptr};
  std::map<std::string, std::size_t> types;
  std::map<std::size_t, std::string> literals;
  std::map<Sentence, std::set<Reading>> known_readings;

  State() {
    for (std::size_t type = 1; type <= network.maxTokenType; ++type) {
      std::string name = vocabulary.getDisplayName(type);
      if (name.starts_with('\'')) literals[type] = name = name.substr(1, name.size() - 2);
      types[name] = type;
    }
    parser.removeErrorListeners();
    parser.setErrorHandler(std::make_shared<antlr4::BailErrorStrategy>());
  }

  Sentence split(const std::string& text) const {
    std::istringstream stream(text);
    std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const int skipped = text.starts_with("#declare") ? 3 : text.starts_with("#default") ? 1 : 0;
    words.erase(words.begin(), words.begin() + skipped);
    const char* const start = skipped == 3 ? "declared" : skipped == 1 ? "defaults" : "scene";
    return {static_cast<std::size_t>(std::find(rules.begin(), rules.end(), start) - rules.begin()), words};
  }

  std::size_t type_of(const std::string& word) const {
    const auto known = types.find(std::isdigit(word[0]) ? "NUMBER" : word[0] == '"' ? "STRING" : word);
    return known != types.end() ? known->second : types.at("NAME");
  }

  /// ANTLR's parser follows one reading, and so cannot tell all that may come next.
  const std::set<Reading>& readings_of(const Sentence& beginning) {
    const auto [entry, is_new] = known_readings.try_emplace(beginning);
    std::set<Reading>& readings = entry->second;
    if (!is_new) return readings;
    if (beginning.words.empty()) {
      add_with_successors({network.ruleToStartState[beginning.rule]}, readings);
      return readings;
    }
    const std::size_t type = type_of(beginning.words.back());
    for (const Reading& before :
         readings_of({beginning.rule, {beginning.words.begin(), beginning.words.end() - 1}})) {
      for (const auto& transition : before.back()->transitions) {
        if (!transition->matches(type, 1, network.maxTokenType)) continue;
        Reading after = before;
        after.back() = transition->target;
        add_with_successors(after, readings);
      }
    }
    return readings;
  }

  void add_literals(const ATNState& state, std::set<Literal>& found) const {
    for (const auto& transition : state.transitions) {
      for (const auto type : transition->label().toList()) {
        if (literals.contains(type)) found.insert({literals.at(type), rules[state.ruleIndex]});
      }
    }
  }
};

SceneGrammar::SceneGrammar() : state_(std::make_unique<State>()) {}
SceneGrammar::~SceneGrammar() = default;

std::string SceneGrammar::misfit(const std::string& text) {
  const auto [rule, words] = state_->split(text);
  std::vector<std::unique_ptr<antlr4::Token>> tokens;
  for (const std::string& word : words) {
    tokens.push_back(std::make_unique<antlr4::CommonToken>(state_->type_of(word), word));
  }
  tokens.push_back(std::make_unique<antlr4::CommonToken>(antlr4::Token::EOF, "the end"));
  antlr4::ListTokenSource source(std::move(tokens));
  antlr4::CommonTokenStream stream(&source);

  // What the quick mode accepts is right, but it may refuse what the full one accepts.
  antlr4::ParserInterpreter& parser = state_->parser;
  for (const auto mode : {antlr4::atn::PredictionMode::SLL, antlr4::atn::PredictionMode::LL}) {
    stream.seek(0);
    parser.setTokenStream(&stream);
    parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(mode);
    try {
      parser.parse(rule);
      parser.setTokenStream(nullptr);
      return {};
    } catch (const antlr4::ParseCancellationException&) {
      parser.setTokenStream(nullptr);
    }
  }
  constexpr std::size_t most_shown = 30;
  std::string shown;
  for (std::size_t i = stream.index() - std::min(stream.index(), most_shown); i <= stream.index(); ++i) {
    shown += stream.get(i)->getText() + ' ';
  }
  return shown;
}

bool SceneGrammar::can_begin(const std::string& beginning) const {
  return !state_->readings_of(state_->split(beginning)).empty();
}

std::set<SceneGrammar::Literal> SceneGrammar::literals_after(const std::string& beginning) const {
  std::set<Literal> found;
  for (const Reading& reading : state_->readings_of(state_->split(beginning)))
    state_->add_literals(*reading.back(), found);
  return found;
}

std::set<SceneGrammar::Literal> SceneGrammar::literals() const {
  std::set<Literal> found;
  for (const ATNState* const state : state_->network.states) {
    if (state != nullptr) state_->add_literals(*state, found);
  }
  return found;
}

}  // namespace sdl
