#include "validation/triggers/queries/promql_result.h"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "base/text.h"
#include "validation/triggers/grammars/promql_lexer.h"
#include "validation/triggers/queries/metric_name.h"

namespace scalegate::triggers {
namespace {

using Aggregation = PromqlResult::Aggregation;
using Type = PromqlResult::Type;

bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

struct Matcher {
  std::string_view label;
  std::string_view op;
  std::string_view value;  // Without its quotes.

  bool Pins() const {
    return op == "=" || (op == "=~" && value.find_first_of("|*+?[") == std::string_view::npos);
  }
  bool Widens() const { return op == "=~" && !Pins(); }
};

std::vector<Matcher> ReadMatchers(std::string_view text) {
  std::vector<Matcher> matchers;
  PromqlLexer lexer(text);
  PromqlToken label{};
  PromqlToken op{};
  for (PromqlToken token = lexer.Next(); token.type != PromqlToken::Type::kEnd; token = lexer.Next()) {
    if (op.type == PromqlToken::Type::kMatch && token.type == PromqlToken::Type::kString)
      matchers.push_back({label.text, op.text, token.text.substr(1, token.text.size() - 2)});
    label = op;
    op = token;
  }
  return matchers;
}

bool GroupsByPod(std::string_view grouping) {
  return std::ranges::any_of(Split(grouping, ','), IsPodLabel, Trim);
}

// Whether each of the series belongs to one of the workload's pods, and is not the same in all of them.
bool HasSeriesPerPod(const PromqlResult& series, bool is_average, std::string_view workload) {
  const MetricName name(series.metric);
  if (name.IsPerPod()) return true;
  if (workload.empty() || (!series.is_rate && (!is_average || name.IsBacklog()))) return false;
  return std::ranges::any_of(ReadMatchers(series.matchers), [&](const Matcher& matcher) {
    if (matcher.op.starts_with('!')) return false;
    return IsPodLabel(matcher.label)
               ? matcher.value.starts_with(workload)
               : series.is_rate && IsScopeLabel(matcher.label) && matcher.value == workload;
  });
}

// The measure of avg, max and the like over `series`.
Measure TypicalMeasure(const PromqlResult& series, bool is_average, std::string_view workload) {
  if (const Measure own = series.FullMeasure(); own != Measure::kUnknown) return own;
  const bool is_by_pod = series.aggregation == Aggregation::kNone ||
                         (series.aggregation == Aggregation::kSum && GroupsByPod(series.grouping));
  return is_by_pod && HasSeriesPerPod(series, is_average, workload) ? Measure::kPerPod : Measure::kUnknown;
}

std::string_view Stem(std::string_view metric) { return metric.substr(0, metric.rfind('_')); }

Measure QuotientMeasure(const PromqlResult& dividend, const PromqlResult& divisor) {
  const MetricName divisor_name(divisor.metric);
  if (dividend.metric.ends_with("_sum") && divisor.metric.ends_with("_count"))
    return MetricName(Stem(dividend.metric)).measure() == Measure::kLatency ? Measure::kLatency
                                                                            : Measure::kAverage;
  // What one replica can take. Divided by that, a total becomes a number of replicas.
  if (divisor_name.HasAny({"per", "target", "threshold", "size"})) return Measure::kUnknown;
  const bool counts_pods = divisor.aggregation == Aggregation::kCount &&
                           (divisor_name.HasAny({"up", "pod"}) || divisor_name.IsPerPod());
  if (counts_pods || divisor_name.HasAny({"replicas"})) return Measure::kPerPod;
  if (dividend.aggregation != divisor.aggregation || divisor.aggregation == Aggregation::kUnknown)
    return Measure::kUnknown;
  const bool is_share = divisor.aggregation == Aggregation::kSum ||
                        Stem(dividend.metric) == Stem(divisor.metric) ||
                        divisor_name.HasAny({"limit", "limits", "requests", "quota"});
  return is_share ? Measure::kRatio : Measure::kUnknown;
}

}  // namespace

Measure PromqlResult::FullMeasure() const {
  if (measure != Measure::kUnknown || aggregation != Aggregation::kNone || is_rate) return measure;
  if (matchers.find("quantile") != std::string_view::npos &&
      std::ranges::count(ReadMatchers(matchers), "quantile", &Matcher::label) > 0)
    return Measure::kQuantile;
  return MetricName(metric).measure();
}

std::optional<std::string_view> PromqlResult::SplittingLabel() const {
  if (aggregation != Aggregation::kNone && grouping.empty()) return std::nullopt;
  const std::vector<Matcher> selector = ReadMatchers(matchers);
  if (aggregation == Aggregation::kNone) {
    // A pattern may be there only to find the one pod of an exporter.
    const auto pods = std::ranges::find_if(
        selector, [](const Matcher& matcher) { return IsPodLabel(matcher.label) && matcher.Widens(); });
    return pods != selector.end() && MetricName(metric).IsPerPod() ? std::optional(pods->label)
                                                                   : std::nullopt;
  }
  for (const std::string_view piece : Split(grouping, ',')) {
    const std::string_view label = Trim(piece);
    const auto matcher = std::ranges::find(selector, label, &Matcher::label);
    const bool is_matched = matcher != selector.end();
    if (label.empty() || (is_matched && matcher->Pins()) || (label == "le" && lacks_buckets)) continue;
    if (IsPodLabel(label) || IsAnyOf(label, {"le", "code", "status", "method", "path", "partition"}) ||
        (!IsScopeLabel(label) && (selector.empty() || (is_matched && matcher->Widens()))))
      return label;
  }
  return std::nullopt;
}

std::optional<PromqlResult> ApplyFunction(std::string_view function, PromqlResult argument,
                                          std::string_view grouping, std::string_view workload) {
  PromqlResult result = argument;
  result.type = Type::kVector;
  const auto aggregate = [&](Aggregation aggregation, Measure measure) {
    result.aggregation = aggregation;
    result.measure = measure;
    result.grouping = grouping;
    return result;
  };
  // Even ratios add up to a total.
  if (function == "sum") return aggregate(Aggregation::kSum, Measure::kUnknown);
  if (IsAnyOf(function, {"rate", "irate", "increase", "count_over_time", "sum_over_time", "bytes_rate"})) {
    result.is_rate = true;
    return result;
  }
  if (function == "count") return aggregate(Aggregation::kCount, Measure::kUnknown);
  if (IsAnyOf(function, {"avg", "max", "min", "quantile"}))
    return aggregate(Aggregation::kTypical, TypicalMeasure(argument, function == "avg", workload));
  if (function == "histogram_quantile") {
    result.measure = Measure::kQuantile;
    result.lacks_buckets = true;
    return result;
  }
  if (IsAnyOf(function,
              {"avg_over_time", "max_over_time", "min_over_time", "last_over_time", "quantile_over_time",
               "abs", "round", "clamp", "clamp_min", "clamp_max", "label_replace", "vector"}))
    return result;
  if (IsAnyOf(function, {"scalar", "time"}))
    return PromqlResult{.type = Type::kScalar, .aggregation = Aggregation::kUnknown};
  return std::nullopt;
}

PromqlResult ApplyOperator(std::string_view op, const PromqlResult& left, const PromqlResult& right) {
  if (left.type == Type::kScalar && right.type == Type::kScalar) return left.is_constant ? right : left;
  const bool is_arithmetic = IsAnyOf(op, {"+", "-", "*", "/"});
  PromqlResult result = is_arithmetic && left.is_constant ? right : left;
  result.type = Type::kVector;
  if (op == "or") return result;
  if (!is_arithmetic) {
    // A filter keeps the values, and may leave a single series.
    result.measure = left.FullMeasure();
    result.aggregation = left.aggregation == Aggregation::kNone ? Aggregation::kUnknown : left.aggregation;
    result.grouping = {};
    return result;
  }
  if (right.is_constant || (left.is_constant && op != "/")) return result;
  const Measure measure = op == "/" && !left.is_constant ? QuotientMeasure(left, right) : Measure::kUnknown;
  const bool adds_totals = op != "*" && op != "/" && left.aggregation == Aggregation::kSum &&
                           right.aggregation == Aggregation::kSum;
  if (measure == Measure::kUnknown && !adds_totals) return PromqlResult::Unknown();
  result.measure = measure;
  return result;
}

}  // namespace scalegate::triggers
