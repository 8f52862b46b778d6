// Datadog's `avg:metric{scope} by {tags}`, alone, in arithmetic, or in a comma-separated list.

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/queries/metric_name.h"
#include "validation/triggers/queries/readers.h"

namespace scalegate::triggers {
namespace {

constexpr size_t kNpos = std::string_view::npos;
constexpr std::string_view kAggregateFix = "aggregate them in the query, or set queryAggregator";

struct Series {
  std::string_view aggregator;
  std::string_view metric;
  std::string_view scope;
  std::string_view grouping{};
};

struct Outline {
  std::vector<Series> series;
  bool is_list = false;
  bool divides_series = false;
};

Outline ReadOutline(std::string_view query) {
  Outline outline;
  int depth = 0;
  bool follows_slash = false;
  for (size_t at = 0, word = 0; at < query.size(); ++at) {
    const char c = query[at];
    if (IsAlphanumeric(c) || c == '_' || c == '.' || c == ':') continue;
    if (c == '{') {
      const size_t end = std::min(query.find('}', at), query.size());
      const std::string_view inside = query.substr(at + 1, end - at - 1);
      const std::string_view name = query.substr(word, at - word);
      const size_t colon = name.find(':');
      if (!name.empty() && name != "by") {
        outline.series.push_back(
            {colon == kNpos ? "avg" : name.substr(0, colon), name.substr(colon + 1), inside});
        outline.divides_series |= follows_slash;
      } else if (!outline.series.empty()) {
        outline.series.back().grouping = inside;
      }
      at = end;
    }
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    outline.is_list |= c == ',' && depth == 0;
    if (c != ' ' && c != '(') follows_slash = c == '/';
    word = at + 1;
  }
  return outline;
}

Measure MeasureOf(const Series& series) {
  if (series.aggregator.starts_with('p')) return Measure::kQuantile;
  if (series.aggregator == "sum" || series.aggregator == "count") return Measure::kUnknown;
  const MetricName name(series.metric);
  return name.measure() == Measure::kUnknown && name.IsPerPod() ? Measure::kPerPod : name.measure();
}

std::optional<std::string_view> SplittingTag(const Series& series) {
  for (const std::string_view piece : Split(series.grouping, ',')) {
    const std::string_view tag = Trim(piece);
    const auto pins_it = [&](std::string_view filter) {
      return filter.substr(0, filter.find(':')) == tag && filter.find('*') == kNpos;
    };
    if (!tag.empty() && !IsScopeLabel(tag) && std::ranges::none_of(Split(series.scope, ','), pins_it, Trim))
      return tag;
  }
  return std::nullopt;
}

}  // namespace

QueryReading ReadDatadog(std::string_view query, std::string_view /*workload*/) {
  const Outline outline = ReadOutline(query);
  const std::vector<Series>& series = outline.series;
  if (series.empty()) return {};
  if (outline.is_list)
    return {.several_series = Flaw{"is a list of queries, and KEDA refuses more than one series",
                                   std::string(kAggregateFix)}};
  QueryReading reading;
  if (series.size() == 1) {
    reading.measure = MeasureOf(series[0]);
  } else if (series.size() == 2 && outline.divides_series && series[0].aggregator == series[1].aggregator) {
    reading.measure = Measure::kRatio;
  }
  // A function such as top() may pick one of them.
  const bool is_bare = Trim(query).starts_with(series[0].aggregator) && query.find(':') < query.find('(');
  if (const auto tag = is_bare ? SplittingTag(series[0]) : std::nullopt) {
    reading.several_series = {
        fmt::format("gives a series for each {}, and KEDA refuses more than one", Quote(*tag)),
        std::string(kAggregateFix)};
  }
  return reading;
}

}  // namespace scalegate::triggers
