#pragma once

#include <cstdint>
#include <string_view>

#include "cel/cost.h"
#include "cel/value.h"

namespace scalegate::cel {

// Values nested deeper are neither compared nor formatted, which bounds the stack.
inline constexpr int kMaxValueDepth = 256;

inline Value OverBudget() { return Value::Error("the cost budget is used up"); }
inline Value TooDeep() { return Value::Error("the value is nested too deeply"); }

inline uint64_t TextBytes(const Value& value) {
  return value.is(Kind::kString) || value.is(Kind::kBytes) ? value.size() : 0;
}

// The memory and the budget of one evaluation. Work is paid for before it is done.
class Context {
 public:
  Context(Arena& arena, uint64_t budget) : arena_(arena), budget_(budget) {}

  Arena& arena() { return arena_; }
  uint64_t cost() const { return cost_; }
  bool exhausted() const { return cost_ > budget_; }

  // False once the budget is passed, and ever after.
  [[nodiscard]] bool Charge(uint64_t cost) {
    cost_ = Sum(cost_, cost);
    return !exhausted();
  }

  // Whether NewString would succeed; if not, the evaluation is over. Keeps a huge text from being built.
  [[nodiscard]] bool HasRoomFor(uint64_t bytes) {
    if (bytes > UINT32_MAX) budget_ = 0;  // More than a Value can hold.
    return Sum(cost_, TextCost(bytes)) <= budget_ || Charge(TextCost(bytes));
  }

  // Pays for and keeps a copy.
  Value NewString(std::string_view text) {
    return Charge(TextCost(text.size())) ? Value::String(arena_.Copy(text)) : OverBudget();
  }

  // An error whose message is `detailed()`. Loops can absorb any number of errors, so only the first few are
  // given memory, and the rest say `brief`.
  template <typename Detailed>
  Value Error(std::string_view brief, Detailed detailed) {
    constexpr int kMaxDetailedErrors = 64;
    if (detailed_errors_ == kMaxDetailedErrors) return Value::Error(brief);
    ++detailed_errors_;
    return Value::Error(arena_.Copy(detailed()));
  }

 private:
  Arena& arena_;
  uint64_t budget_;
  uint64_t cost_ = 0;
  int detailed_errors_ = 0;
};

}  // namespace scalegate::cel
