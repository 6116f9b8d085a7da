#include "function/expression.h"

#include <optional>

#include "function/builtins.h"
#include "function/graph.h"

// The algebra that shortens tapes. Apart from whole powers, it never changes how a finite result is rounded.
namespace sdl {
namespace {

Expression affine(Expression input, double scale, double offset) {
  if (scale == 0) return offset;
  if (scale == 1 && offset == 0) return input;
  return Expression::of({.op = Op::Affine, .scale = scale, .offset = offset}, {&input, 1});
}

Expression whole_power(Expression base, int exponent) {
  if (exponent < 0) return 1 / whole_power(base, -exponent);
  if (exponent == 0) return 1;
  return exponent % 2 == 1 ? whole_power(base, exponent - 1) * base : square(whole_power(base, exponent / 2));
}

std::optional<Expression> simplify_right_constant(Op op, Expression left, double right) {
  int exponent = 0;
  switch (op) {
    case Op::Add: return affine(left, 1, right);
    case Op::Subtract: return affine(left, 1, -right);
    case Op::Multiply: return affine(left, right, 0);
    case Op::Divide:
      if (std::abs(std::frexp(right, &exponent)) == 0.5) return affine(left, 1 / right, 0);
      break;
    case Op::Pow:
      if (right == 0.5) return sqrt(left);
      if (right == std::trunc(right) && std::abs(right) <= 64)
        return whole_power(left, static_cast<int>(right));
      break;
    default: break;
  }
  return std::nullopt;
}

/// For inputs that are not all constant.
std::optional<Expression> simplify(Op op, std::span<const Expression> inputs) {
  if (op == Op::Select && inputs[0].is_constant()) return inputs[inputs[0].constant() < 0 ? 1 : 2];
  if (inputs.size() != 2) return std::nullopt;
  if (inputs[1].is_constant()) return simplify_right_constant(op, inputs[0], inputs[1].constant());
  if (!inputs[0].is_constant()) return std::nullopt;
  if (op == Op::Subtract) return affine(inputs[1], -1, inputs[0].constant());
  if (op == Op::Add || op == Op::Multiply)
    return simplify_right_constant(op, inputs[1], inputs[0].constant());
  return std::nullopt;
}

}  // namespace

Expression Expression::of(const Operation& operation, std::span<const Expression> inputs) {
  const auto variable = std::find_if(inputs.begin(), inputs.end(),
                                     [](const Expression& input) { return !input.is_constant(); });
  if (variable != inputs.end()) {
    const std::optional<Expression> simpler = simplify(operation.op, inputs);
    return simpler ? *simpler : variable->graph_->add(operation, inputs);
  }
  std::vector<double> values;
  for (const Expression& input : inputs) values.push_back(input.constant());
  const NoiseSettings unused;
  TapeState state{&unused};
  return apply(operation, values, state);
}

Expression Expression::of(const Builtin& builtin, std::span<const Expression> arguments) {
  if (builtin.op == Op::Select) {
    const Expression otherwise =
        arguments.size() == 4 ? select(-arguments[0], arguments[3], arguments[2]) : arguments[2];
    return select(arguments[0], arguments[1], otherwise);
  }
  const Operation operation{.op = builtin.op, .data = &builtin};
  if (builtin.least_arguments == builtin.most_arguments) return of(operation, arguments);
  Expression result = arguments[0];
  for (const Expression& next : arguments.subspan(1)) result = of(operation, std::array{result, next});
  return result;
}

Expression Expression::of(std::string_view name, std::initializer_list<Expression> arguments) {
  return of(*find_builtin(name), arguments);
}

}  // namespace sdl
