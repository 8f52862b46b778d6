#pragma once

#include "scaling/formula/program.h"

// Shared by the compiler and the evaluator of FormulaProgram.
namespace scalegate::scaling {

enum class FormulaProgram::Op : uint8_t {
  kNumber,
  kBool,
  kNil,
  kVariable,
  kLet,  // Sets its slot to the first operand, and gives the second.
  kChoose,
  kCoalesce,
  kList,
  kNot,
  kAnd,
  kOr,
  kEqual,
  kNotEqual,
  // From here to kFloat, all operands are numbers.
  kLess,
  kAtMost,
  kGreater,
  kAtLeast,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kPower,
  kNegate,
  kAbs,
  kCeil,
  kFloor,
  kRound,
  kInt,
  kFloat,
  // These take numbers and lists of numbers.
  kMax,
  kMin,
  kMean,
  kMedian,
  // These take a list, and may take a predicate, for which their slot is `#`.
  kLength,
  kSum,
  kCount,
  kAll,
  kAny,
  kNone,
  kOne,
  kFilter,
  kMap,
};

}  // namespace scalegate::scaling
