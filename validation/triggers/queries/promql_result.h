#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "validation/triggers/queries/query.h"

// What is known of the value of a PromQL or LogQL expression, and how functions and operators change that.
namespace scalegate::triggers {

// It borrows the query.
struct PromqlResult {
  enum class Type : uint8_t { kVector, kScalar, kString, kRange, kLogLines };
  // How its series were last combined.
  enum class Aggregation : uint8_t {
    kNone,
    kSum,
    kCount,
    kTypical,
    kUnknown
  };  // kTypical: avg, max and the like.

  Type type = Type::kVector;
  Aggregation aggregation = Aggregation::kNone;
  Measure measure = Measure::kUnknown;  // By its computation. Its metric's name may say more.
  bool is_constant = false;
  bool is_rate = false;        // Of a counter or of log lines.
  bool lacks_buckets = false;  // The label `le` was taken out of its grouping.
  std::string_view metric{};
  std::string_view matchers{};  // The text between the selector's braces.
  std::string_view grouping{};  // The labels after `by`.

  static PromqlResult Constant(Type type) { return {.type = type, .is_constant = true}; }
  static PromqlResult Unknown() { return {.aggregation = Aggregation::kUnknown}; }

  // Also by its metric's name and labels, where no aggregation has changed their meaning.
  Measure FullMeasure() const;
  // A label that is likely to have several values in it.
  std::optional<std::string_view> SplittingLabel() const;
};

// `function` is in lower case. Nothing for one that is not modelled.
std::optional<PromqlResult> ApplyFunction(std::string_view function, PromqlResult argument,
                                          std::string_view grouping, std::string_view workload);

// `left` and `right` under an arithmetic, comparison or set operator.
PromqlResult ApplyOperator(std::string_view op, const PromqlResult& left, const PromqlResult& right);

}  // namespace scalegate::triggers
