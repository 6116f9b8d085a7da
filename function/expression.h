#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "function/tape.h"

namespace sdl {

class Graph;
struct Builtin;

/// A float in a function that is being compiled: a constant, or a node of a `Graph`. Arithmetic on
/// expressions folds constants and adds nodes, so a formula written in C++ becomes part of a tape.
class Expression {
 public:
  Expression(double constant = 0) : constant_(constant) {}

  bool is_constant() const { return graph_ == nullptr; }
  double constant() const { return constant_; }
  bool operator==(const Expression&) const = default;

  /// Any operation whose result depends on nothing but its inputs.
  static Expression of(const Operation& operation, std::span<const Expression> inputs);
  static Expression of(const Builtin& builtin, std::span<const Expression> arguments);
  static Expression of(Op op, std::initializer_list<Expression> inputs) { return of(Operation{op}, inputs); }
  /// The built-in function of that name.
  static Expression of(std::string_view name, std::initializer_list<Expression> arguments);

  friend Expression operator+(Expression a, Expression b) { return of(Op::Add, {a, b}); }
  friend Expression operator-(Expression a, Expression b) { return of(Op::Subtract, {a, b}); }
  friend Expression operator*(Expression a, Expression b) { return of(Op::Multiply, {a, b}); }
  friend Expression operator/(Expression a, Expression b) { return of(Op::Divide, {a, b}); }
  friend Expression operator-(Expression a) { return a * -1; }

  friend Expression square(Expression a) { return a * a; }
  friend Expression abs(Expression a) { return of("abs", {a}); }
  friend Expression sqrt(Expression a) { return of("sqrt", {a}); }
  friend Expression sin(Expression a) { return of("sin", {a}); }
  friend Expression cos(Expression a) { return of("cos", {a}); }
  friend Expression exp(Expression a) { return of("exp", {a}); }
  friend Expression atan2(Expression a, Expression b) { return of("atan2", {a, b}); }
  friend Expression min(Expression a, Expression b) { return of("min", {a, b}); }
  friend Expression max(Expression a, Expression b) { return of("max", {a, b}); }
  friend Expression pow(Expression a, Expression b) { return of("pow", {a, b}); }
  friend Expression select(Expression test, Expression if_negative, Expression otherwise) {
    return of(Op::Select, {test, if_negative, otherwise});
  }

 private:
  friend class Graph;
  Expression(Graph* graph, std::uint32_t node) : graph_(graph), node_(node) {}

  Graph* graph_ = nullptr;
  std::uint32_t node_ = 0;
  double constant_ = 0;
};

}  // namespace sdl
