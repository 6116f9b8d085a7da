#include "function/graph.h"

#include <fmt/format.h>

#include <bit>

#include "core/error.h"
#include "core/limits.h"
#include "core/math/random.h"
#include "function/library/library.h"

namespace sdl {
namespace {

/// A loop that would unroll to more instructions than this stays a loop.
constexpr double unrolled_size = 2000;

}  // namespace

/// Turns the nodes that some results need into instructions, using each register again once its value is
/// dead.
class Graph::Assembler {
 public:
  Assembler(const Graph& graph, std::span<const Expression> parameters) : graph_(graph) {
    for (std::uint32_t i = 0; i < parameters.size(); ++i) parameter_indexes_[parameters[i].node_] = i;
    function_.parameter_count = static_cast<int>(parameters.size());
    function_.noise = &graph.noise_;
  }

  Function assemble(std::span<const Expression> results) {
    for (const std::uint32_t node : nodes_needed(results)) {
      const auto parameter = parameter_indexes_.find(node);
      values_[node].home = parameter != parameter_indexes_.end()
                               ? emit({Op::Parameter, parameter->second}, {})
                               : emit(graph_.nodes_[node].operation, graph_.nodes_[node].inputs);
    }
    function_.results = graph_.arena_.adopt(load(results));
    function_.code = graph_.arena_.adopt(std::move(code_));
    return function_;
  }

 private:
  struct Value {
    std::uint32_t uses_left = 0;
    Register home = 0;
  };

  /// In the graph's order. Counts their uses on the way.
  std::vector<std::uint32_t> nodes_needed(std::span<const Expression> results) {
    std::vector<std::uint32_t> needed;
    const auto use = [&](std::span<const Expression> inputs) {
      for (const Expression& input : inputs) {
        if (!input.is_constant() && values_[input.node_].uses_left++ == 0) needed.push_back(input.node_);
      }
    };
    use(results);
    for (std::size_t i = 0; i < needed.size(); ++i) {
      if (!parameter_indexes_.contains(needed[i])) use(graph_.nodes_[needed[i]].inputs);
    }
    std::sort(needed.begin(), needed.end());
    return needed;
  }

  /// A constant is loaded afresh for each use, so that it holds no register for long.
  std::vector<Register> load(std::span<const Expression> inputs) {
    std::vector<Register> registers;
    for (const Expression& input : inputs) {
      registers.push_back(input.is_constant() ? emit({.op = Op::Constant, .offset = input.constant()}, {})
                                              : values_[input.node_].home);
    }
    return registers;
  }

  Register emit(const Operation& operation, std::span<const Expression> inputs) {
    const std::vector<Register> registers = load(inputs);
    // The target is never one of the inputs, so that an instruction may start writing before it has read all.
    const Register target = free_register();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i].is_constant() || --values_[inputs[i].node_].uses_left == 0) free_.push_back(registers[i]);
    }
    code_.push_back({operation, target, graph_.arena_.adopt(registers)});
    function_.most_inputs = std::max(function_.most_inputs, static_cast<int>(inputs.size()));
    return target;
  }

  Register free_register() {
    if (!free_.empty()) {
      const Register reused = free_.back();
      free_.pop_back();
      return reused;
    }
    if (function_.register_count == limits::function_registers) {
      throw InputError(
          fmt::format("the function holds more than {} values at once", limits::function_registers));
    }
    return static_cast<Register>(function_.register_count++);
  }

  const Graph& graph_;
  std::unordered_map<std::uint32_t, std::uint32_t> parameter_indexes_;
  std::unordered_map<std::uint32_t, Value> values_;
  std::vector<Register> free_;
  std::vector<Instruction> code_;
  Function function_;
};

std::size_t Graph::hash(const Node& node) {
  const Operation& operation = node.operation;
  std::uint64_t bits = static_cast<std::uint64_t>(operation.op) << 32 | operation.index;
  const auto mix = [&](auto more) { bits = scramble(bits + std::bit_cast<std::uint64_t>(more)); };
  mix(operation.scale);
  mix(operation.offset);
  mix(operation.data);
  for (const Expression& input : node.inputs) mix(input.is_constant() ? input.constant() : input.node_);
  return bits;
}

Expression Graph::append(Node node) {
  if (nodes_.size() == limits::function_instructions) {
    throw InputError(fmt::format("the function has more than {} operations, with those that it calls",
                                 limits::function_instructions));
  }
  nodes_.push_back(std::move(node));
  return {this, static_cast<std::uint32_t>(nodes_.size() - 1)};
}

Expression Graph::variable() { return append({{Op::Parameter}}); }

Expression Graph::add(const Operation& operation, std::span<const Expression> inputs) {
  Node node{operation, {inputs.begin(), inputs.end()}};
  if (operation.op == Op::Affine && operation.scale == 1) {
    // A product and the constant added to it are one instruction.
    const Node& source = nodes_[inputs[0].node_];
    if (source.operation.op == Op::Affine && source.operation.offset == 0) {
      node = source;
      node.operation.offset = operation.offset;
    }
  }
  if (operation.op == Op::LibraryFunction) {
    const int octaves = static_cast<const LibraryFunction*>(operation.data)->octaves_argument;
    if (octaves >= 0 && inputs[octaves].is_constant())
      most_octaves_ = std::max(most_octaves_, inputs[octaves].constant());
  }
  const std::size_t key = hash(node);
  if (const auto known = nodes_by_hash_.find(key); known != nodes_by_hash_.end()) {
    if (nodes_[known->second] == node) return {this, known->second};
  }
  const Expression added = append(std::move(node));
  nodes_by_hash_[key] = added.node_;
  return added;
}

std::vector<Expression> Graph::add_terms(const Operation& operation, std::span<const Expression> inputs,
                                         int count) {
  const Expression source = add(operation, inputs);
  std::vector<Expression> terms;
  for (int i = 0; i < count; ++i)
    terms.push_back(add({Op::Term, static_cast<std::uint32_t>(i)}, {&source, 1}));
  return terms;
}

std::vector<Expression> Graph::call(const Function& function, std::span<const Expression> arguments) {
  std::vector<Expression> registers(function.register_count);
  const auto read = [&](std::span<const Register> sources) {
    std::vector<Expression> values;
    for (const Register source : sources) values.push_back(registers[source]);
    return values;
  };
  for (const Instruction& instruction : function.code) {
    const std::vector<Expression> inputs = read(instruction.inputs);
    Expression& target = registers[instruction.target];
    switch (instruction.op) {
      case Op::Parameter: target = arguments[instruction.index]; break;
      case Op::Sum:
      case Op::Product: target = add_loop(instruction, inputs); break;
      case Op::Pigment:
      case Op::Spline:
        // Every term is made now, so that they all stay right after their source.
        add_terms(instruction, inputs, std::tuple_size_v<decltype(TapeState::terms)>);
        [[fallthrough]];
      case Op::Noise:
      case Op::LibraryFunction:
      case Op::Pattern:
      case Op::Term: target = add(instruction, inputs); break;
      default: target = Expression::of(instruction, inputs);
    }
  }
  return read(function.results);
}

Expression Graph::loop(Op op, Expression counter, Expression first, Expression last, Expression body) {
  // The body takes as parameters the values that do not depend on the counter, so they are worked out once.
  std::vector<bool> varies(nodes_.size() - counter.node_);
  varies[0] = true;
  const auto is_varying = [&](const Expression& value) {
    return !value.is_constant() && value.node_ >= counter.node_ && varies[value.node_ - counter.node_];
  };
  for (std::size_t i = 1; i < varies.size(); ++i) {
    const std::vector<Expression>& inputs = nodes_[counter.node_ + i].inputs;
    varies[i] = std::any_of(inputs.begin(), inputs.end(), is_varying);
  }

  std::vector<Expression> parameters{counter};
  std::vector<bool> seen(nodes_.size());
  for (std::vector<Expression> pending{body}; !pending.empty();) {
    const Expression value = pending.back();
    pending.pop_back();
    if (value.is_constant() || seen[value.node_]) continue;
    seen[value.node_] = true;
    if (!is_varying(value)) {
      parameters.push_back(value);
    } else {
      pending.insert(pending.end(), nodes_[value.node_].inputs.begin(), nodes_[value.node_].inputs.end());
    }
  }

  std::vector<Expression> inputs{first, last};
  inputs.insert(inputs.end(), parameters.begin() + 1, parameters.end());
  return add_loop({.op = op, .data = compile(parameters, {&body, 1})}, inputs);
}

Expression Graph::add_loop(const Operation& operation, std::span<const Expression> inputs) {
  if (!inputs[0].is_constant() || !inputs[1].is_constant()) return add(operation, inputs);
  const Function& body = *static_cast<const Function*>(operation.data);
  const double turns = std::floor(inputs[1].constant() - inputs[0].constant()) + 1;
  if (turns > limits::function_loop_turns) {
    throw InputError(fmt::format("a sum or prod may take at most {} turns", limits::function_loop_turns));
  }
  const bool has_loop = std::any_of(body.code.begin(), body.code.end(),
                                    [](const Instruction& instruction) { return instruction.op >= Op::Sum; });
  if (has_loop || turns * static_cast<double>(body.code.size()) > unrolled_size)
    return add(operation, inputs);

  std::vector<Expression> arguments(inputs.begin() + 1, inputs.end());
  Expression total = operation.op == Op::Sum ? 0 : 1;
  for (int turn = 0; turn < turns; ++turn) {
    arguments[0] = inputs[0].constant() + turn;
    const Expression term = call(body, arguments)[0];
    total = operation.op == Op::Sum ? total + term : total * term;
  }
  return total;
}

const Function* Graph::compile(std::span<const Expression> parameters, std::span<const Expression> results) {
  return arena_.make(Assembler(*this, parameters).assemble(results));
}

}  // namespace sdl
