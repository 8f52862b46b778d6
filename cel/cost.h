#pragma once

#include <cstdint>
#include <limits>

// The prices that the evaluator charges and the estimator predicts. Each grows with its arguments, so the
// price of the bounds is a bound on the price.
namespace scalegate::cel {

inline constexpr uint64_t kUnbounded = std::numeric_limits<uint64_t>::max();

// Saturating, since bounds multiply with every nested loop.
template <typename... Rest>
constexpr uint64_t Sum(uint64_t total, Rest... rest) {
  return (__builtin_add_overflow(total, rest, &total) || ...) ? kUnbounded : total;
}
constexpr uint64_t Product(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? kUnbounded : product;
}
// Keeps a saturated amount saturated.
constexpr uint64_t Per(uint64_t unit, uint64_t amount) {
  return amount == kUnbounded ? amount : amount / unit;
}

// Reading or writing text.
constexpr uint64_t TextCost(uint64_t bytes) { return Per(16, bytes); }
// Visiting one value, without its parts.
constexpr uint64_t VisitCost(uint64_t text_bytes) { return Sum(1, TextCost(text_bytes)); }
// Hosts may find a key by scanning.
constexpr uint64_t ScanCost(uint64_t entries) { return Sum(1, Per(16, entries)); }
constexpr uint64_t LookupCost(uint64_t entries, uint64_t key_bytes) {
  return Product(ScanCost(entries), Sum(1, Per(64, key_bytes)));
}
// At worst, a substring is compared at every position.
constexpr uint64_t SearchCost(uint64_t text_bytes, uint64_t needle_bytes) {
  return Product(TextCost(text_bytes), Per(64, needle_bytes));
}
// At worst, RE2 runs every instruction on every byte.
constexpr uint64_t MatchCost(uint64_t text_bytes, uint64_t instructions) {
  return Per(64, Product(Sum(text_bytes, 1), instructions));
}

}  // namespace scalegate::cel
