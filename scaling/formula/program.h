#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace scalegate::scaling {

// A formula of scalingModifiers, ready to evaluate. It covers expr-lang's numbers, conditions, `let`, `??`
// and lists of numbers, but not its strings, maps or times.
class FormulaProgram {
 public:
  struct Outcome {
    enum class Type : uint8_t { kNumber, kNil, kError };
    Type type = Type::kError;
    double number = 0;
  };

  // The error names what is not covered. It is no verdict on the formula: that is DiagnoseFormula's.
  static Result<FormulaProgram> Compile(std::string_view text, std::span<const std::string_view> variables);

  // `values` are those of the variables. An empty one is nil.
  Outcome Evaluate(std::span<const std::optional<double>> values) const;

  // A number that no result exceeds, whatever the variables are. Infinite if none is known.
  double UpperBound() const;

  enum class Op : uint8_t;
  struct Node {
    Op op;
    double number = 0;  // A constant.
    size_t slot = 0;    // A variable.
    std::vector<size_t> operands{};
  };

 private:
  std::vector<Node> nodes_;  // Each after its operands, so the last is the whole formula.
  size_t slots_ = 0;
};

}  // namespace scalegate::scaling
