#pragma once

#include <unordered_map>
#include <vector>

#include "core/memory/arena.h"
#include "function/expression.h"

namespace sdl {

/// A function while it is compiled: its operations in the order that they were met, each stored once. Methods
/// throw `InputError` when it grows past a limit.
class Graph {
 public:
  Graph(Arena& arena, const NoiseSettings& noise) : arena_(arena), noise_(noise) {}
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  /// A new unknown, to be a parameter or a loop's counter.
  Expression variable();

  /// Adds a node as it is, even if its inputs are constant. What depends on the scene's settings must be
  /// added this way, since those may yet change.
  Expression add(const Operation& operation, std::span<const Expression> inputs);
  /// The first `count` terms of an `Op::Pigment` or `Op::Spline`.
  std::vector<Expression> add_terms(const Operation& operation, std::span<const Expression> inputs,
                                    int count);

  /// The results of `function`, whose code is copied in.
  std::vector<Expression> call(const Function& function, std::span<const Expression> arguments);

  /// The `Op::Sum` or `Op::Product` of `body`, as `counter` goes from `first` to `last`.
  Expression loop(Op op, Expression counter, Expression first, Expression last, Expression body);

  /// A tape that works out `results` from `parameters`.
  const Function* compile(std::span<const Expression> parameters, std::span<const Expression> results);

  /// The most octaves that a fractal has been asked for, by a constant.
  double most_octaves() const { return most_octaves_; }

 private:
  class Assembler;

  struct Node {
    Operation operation;
    std::vector<Expression> inputs;

    bool operator==(const Node&) const = default;
  };

  static std::size_t hash(const Node& node);
  Expression append(Node node);
  /// Adds a loop over a compiled body, unrolled if it is short.
  Expression add_loop(const Operation& operation, std::span<const Expression> inputs);

  Arena& arena_;
  const NoiseSettings& noise_;
  std::vector<Node> nodes_;
  std::unordered_map<std::size_t, std::uint32_t> nodes_by_hash_;
  double most_octaves_ = 0;
};

}  // namespace sdl
