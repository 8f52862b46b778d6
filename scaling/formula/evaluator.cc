#include <algorithm>
#include <cmath>
#include <numeric>

#include "scaling/formula/syntax.h"

namespace scalegate::scaling {
namespace {

using Node = FormulaProgram::Node;
using Op = FormulaProgram::Op;
using enum FormulaProgram::Op;

// Integers are held as doubles: expr-lang's `/` never truncates, and only integers reach `%`.
struct Scalar {
  Op type = kNil;  // kNumber, kBool, kNil or kList.
  double number = 0;
  bool operator==(const Scalar&) const = default;
};

struct Term {
  Scalar scalar{};
  std::vector<Scalar> items{};  // Of a list.
  bool operator==(const Term&) const = default;
};

Term Number(double number) { return {{kNumber, number}}; }
Term Bool(bool truth) { return {{kBool, truth ? 1.0 : 0.0}}; }

// For the operations from kAdd to kFloat. Those with one operand ignore `b`.
double Arithmetic(Op op, double a, double b) {
  switch (op) {
    case kAdd:
      return a + b;
    case kSubtract:
      return a - b;
    case kMultiply:
      return a * b;
    case kDivide:
      return a / b;
    case kRemainder:
      return std::fmod(a, b);
    case kPower:
      return std::pow(a, b);
    case kNegate:
      return -a;
    case kAbs:
      return std::abs(a);
    case kCeil:
      return std::ceil(a);
    case kFloor:
      return std::floor(a);
    case kRound:
      return std::round(a);
    case kInt:
      return std::trunc(a);
    default:
      return a;
  }
}

class Evaluator {
 public:
  Evaluator(const std::vector<Node>& nodes, std::vector<Term> slots)
      : nodes_(nodes), slots_(std::move(slots)) {}

  bool failed() const { return failed_; }

  Term Evaluate(size_t index) {
    const Node& node = nodes_[index];
    const auto operand = [&](size_t position) { return Evaluate(node.operands[position]); };
    const auto holds = [&](size_t position) { return Expect(kBool, operand(position).scalar) != 0; };
    // A chain of comparisons evaluates its middle operands twice, so nested chains could take for ever.
    failed_ |= ++steps_ > kMaxSteps;
    if (failed_) return {};
    switch (node.op) {
      case kNumber:
      case kBool:
      case kNil:
        return {{node.op, node.number}};
      case kVariable:
        return slots_[node.slot];
      case kLet:
        slots_[node.slot] = operand(0);
        return operand(1);
      case kChoose:
        return operand(holds(0) ? 1 : 2);
      case kCoalesce: {
        Term first = operand(0);
        return first.scalar.type != kNil ? first : operand(1);
      }
      case kList: {
        Term list = {{kList}};
        for (const size_t item : node.operands) list.items.push_back(Evaluate(item).scalar);
        return list;
      }
      case kNot:
        return Bool(!holds(0));
      case kAnd:
        return Bool(holds(0) && holds(1));
      case kOr:
        return Bool(holds(0) || holds(1));
      case kEqual:
      case kNotEqual:
        return Bool((operand(0) == operand(1)) == (node.op == kEqual));
      default:
        return node.op <= kFloat ? OnNumbers(node) : node.op <= kMedian ? Aggregate(node) : OnList(node);
    }
  }

 private:
  static constexpr int kMaxSteps = 100'000;

  double Expect(Op type, Scalar scalar) {
    failed_ |= scalar.type != type;
    return scalar.number;
  }

  Term OnNumbers(const Node& node) {
    const double a = Expect(kNumber, Evaluate(node.operands[0]).scalar);
    const double b = node.operands.size() > 1 ? Expect(kNumber, Evaluate(node.operands[1]).scalar) : 0;
    failed_ |= node.op == kRemainder && b == 0;
    if (node.op >= kAdd) return Number(Arithmetic(node.op, a, b));
    return Bool(node.op == kLess      ? a < b
                : node.op == kAtMost  ? a <= b
                : node.op == kGreater ? a > b
                                      : a >= b);
  }

  Term Aggregate(const Node& node) {
    std::vector<double> numbers;
    for (const size_t operand : node.operands) {
      Term term = Evaluate(operand);
      if (term.scalar.type != kList) term.items = {term.scalar};
      for (const Scalar& item : term.items) numbers.push_back(Expect(kNumber, item));
    }
    if (numbers.empty()) return node.op == kMax || node.op == kMin ? Term{} : Number(0);
    if (node.op == kMax) return Number(*std::ranges::max_element(numbers));
    if (node.op == kMin) return Number(*std::ranges::min_element(numbers));
    const size_t count = numbers.size();
    if (node.op == kMean)
      return Number(std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(count));
    std::ranges::sort(numbers, [](double a, double b) { return a < b || (std::isnan(a) && !std::isnan(b)); });
    return Number((numbers[(count - 1) / 2] + numbers[count / 2]) / 2);
  }

  Term OnList(const Node& node) {
    const Term list = Evaluate(node.operands[0]);
    Expect(kList, list.scalar);
    const auto size = static_cast<double>(list.items.size());
    if (node.op == kLength) return Number(size);
    Term kept = {{kList}};
    double sum = 0;
    for (const Scalar& item : list.items) {
      Scalar result = item;
      if (node.operands.size() > 1) {
        slots_[node.slot] = {item};
        result = Evaluate(node.operands[1]).scalar;
      }
      if (node.op != kMap) sum += Expect(node.op == kSum ? kNumber : kBool, result);
      if (node.op == kMap || result.number != 0) kept.items.push_back(node.op == kMap ? result : item);
    }
    if (node.op == kFilter || node.op == kMap) return kept;
    if (node.op == kSum || node.op == kCount) return Number(sum);
    return Bool(node.op == kAll ? sum == size : node.op == kAny ? sum > 0 : sum == (node.op == kOne ? 1 : 0));
  }

  const std::vector<Node>& nodes_;
  std::vector<Term> slots_;
  int steps_ = 0;
  bool failed_ = false;
};

struct Range {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};

// For an operation whose extremes lie at the ends of its operands' ranges.
Range AtEnds(Op op, Range a, Range b) {
  const auto ends = {Arithmetic(op, a.low, b.low), Arithmetic(op, a.low, b.high),
                     Arithmetic(op, a.high, b.low), Arithmetic(op, a.high, b.high)};
  if (std::ranges::any_of(ends, [](double end) { return std::isnan(end); })) return {};
  return {std::min(ends), std::max(ends)};
}

Range RangeOf(const Node& node, std::span<const Node> nodes, std::span<const Range> ranges) {
  const auto operand = [&](size_t index) {
    return ranges[node.operands[std::min(index, node.operands.size() - 1)]];
  };
  const auto either = [](Range a, Range b) {
    return Range{std::min(a.low, b.low), std::max(a.high, b.high)};
  };
  switch (node.op) {
    case kNumber:
      return {node.number, node.number};
    case kLet:
      return operand(1);
    case kVariable: {
      const auto let = std::ranges::find_if(
          nodes, [&](const Node& each) { return each.op == kLet && each.slot == node.slot; });
      return let != nodes.end() ? ranges[let->operands[0]] : Range{};
    }
    case kChoose:
      return either(operand(1), operand(2));
    case kCoalesce:
      return either(operand(0), operand(1));
    case kCount: {
      const Node& list = nodes[node.operands[0]];
      return {0, list.op == kList ? static_cast<double>(list.operands.size()) : HUGE_VAL};
    }
    case kMax:
    case kMin: {
      Range range = operand(0);
      const auto pick = [&](double a, double b) { return node.op == kMax ? std::max(a, b) : std::min(a, b); };
      for (const size_t each : node.operands)
        range = {pick(range.low, ranges[each].low), pick(range.high, ranges[each].high)};
      return range;
    }
    case kDivide:
      return operand(1).low > 0 || operand(1).high < 0 ? AtEnds(kDivide, operand(0), operand(1)) : Range{};
    case kAdd:
    case kSubtract:
    case kMultiply:
    case kNegate:
    case kCeil:
    case kFloor:
    case kRound:
    case kInt:
    case kFloat:
      return AtEnds(node.op, operand(0), operand(1));
    default:
      return {};
  }
}

}  // namespace

FormulaProgram::Outcome FormulaProgram::Evaluate(std::span<const std::optional<double>> values) const {
  std::vector<Term> slots(slots_);
  for (size_t index = 0; index < values.size(); ++index) {
    if (values[index]) slots[index] = Number(*values[index]);
  }
  Evaluator evaluator(nodes_, std::move(slots));
  const Scalar result = evaluator.Evaluate(nodes_.size() - 1).scalar;
  if (evaluator.failed() || (result.type != kNumber && result.type != kNil)) return {};
  return {result.type == kNil ? Outcome::Type::kNil : Outcome::Type::kNumber, result.number};
}

double FormulaProgram::UpperBound() const {
  std::vector<Range> ranges;
  ranges.reserve(nodes_.size());
  for (const Node& node : nodes_) ranges.push_back(RangeOf(node, nodes_, ranges));
  return ranges.back().high;
}

}  // namespace scalegate::scaling
