#include "validation/triggers/queries/query.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/queries/metric_name.h"
#include "validation/triggers/queries/readers.h"

namespace scalegate::triggers {
namespace {

constexpr size_t kNpos = std::string_view::npos;
// Readers look at parts of a query more than once, so a longer one is not read.
constexpr size_t kMaxQueryBytes = 4096;

Flaw DashboardVariable(std::string_view name) {
  return {fmt::format("has {}, which only a dashboard fills in", Quote(name)), "write its value instead"};
}

// `$NAME` and `${name}` are left to tools such as envsubst and Flux, which may still replace them.
std::optional<std::string_view> FindDashboardVariable(std::string_view query, bool has_own_dollar_names) {
  for (size_t at = query.find('$'); at != kNpos; at = query.find('$', at + 1)) {
    const std::string_view rest = query.substr(at + 1);
    const bool is_built_in = rest.starts_with("__") || rest.starts_with("{__");
    // A pattern's named group and a Go template's variable are written the same way.
    const bool is_plain = !has_own_dollar_names && !rest.empty() && rest.front() >= 'a' &&
                          rest.front() <= 'z' && query.find("(?") == kNpos && query.find("{{") == kNpos;
    if (!is_built_in && !is_plain) continue;
    const auto* end =
        std::find_if(rest.begin() + 1, rest.end(), [](char c) { return !IsAlphanumeric(c) && c != '_'; });
    const bool is_closed = rest.starts_with('{') && end != rest.end() && *end == '}';
    return query.substr(at, end - rest.begin() + (is_closed ? 2 : 1));
  }
  return std::nullopt;
}

QueryReading ReadMetricName(std::string_view name, std::string_view /*workload*/) {
  // Dynatrace appends transformations, whose arguments name other things.
  const size_t arguments = name.find('(');
  if (arguments != kNpos) name = name.substr(0, std::min(arguments, name.rfind(':', arguments)));
  return {.measure = MetricName(name).measure()};
}

// Cloud Monitoring's `metric.type="service.googleapis.com/group/name" AND ...`.
QueryReading ReadMonitoringFilter(std::string_view filter, std::string_view /*workload*/) {
  const size_t opening = filter.find('"', filter.find("metric.type"));
  if (opening == kNpos) return {};
  const std::string_view type = filter.substr(opening + 1, filter.find('"', opening + 1) - opening - 1);
  return {.measure = MetricName(type.substr(type.rfind('/') + 1)).measure()};
}

// A Graphite path starts with whose metric it is, and ends with what it measures.
QueryReading ReadGraphite(std::string_view query, std::string_view /*workload*/) {
  if (query.find("sum") != kNpos) return {};
  if (query.starts_with("asPercent(")) return {.measure = Measure::kRatio};
  std::string_view path = query.substr(0, query.find_first_of(",)"));
  const size_t last_dot = path.rfind('.');
  if (last_dot == kNpos || last_dot == 0) return {};
  path.remove_prefix(path.find_last_of(".(", last_dot - 1) + 1);
  return {.measure = MetricName(path).measure()};
}

QueryReading ReadFlux(std::string_view query, std::string_view /*workload*/) {
  if (query.find("v = {") != kNpos) return {};  // It defines them itself.
  for (const std::string_view variable : {"v.timeRangeStart", "v.timeRangeStop", "v.windowPeriod"}) {
    if (query.find(variable) != kNpos) return {.flaw = DashboardVariable(variable)};
  }
  return {};
}

constexpr QueryLanguage kLanguages[] = {
    {"promql", ReadPromql},
    {"logql", ReadLogql},
    {"datadog", ReadDatadog},
    {"graphite", ReadGraphite},
    {"nrql", ReadNrql, true},
    {"sql", ReadSql, true},
    {"kusto", ReadKusto, true},
    {"flux", ReadFlux, true},
    {"monitoring-filter", ReadMonitoringFilter, true},
    {"metric-name", ReadMetricName, true},
};

}  // namespace

std::string_view Describe(Measure measure) {
  // In the order of Measure.
  constexpr std::string_view kNouns[] = {"a value", "a latency",  "a quantile",
                                         "a ratio", "an average", "a value for one pod"};
  return kNouns[static_cast<size_t>(measure)];
}

QueryReading QueryLanguage::Read(std::string_view query, std::string_view workload) const {
  if (query.size() > kMaxQueryBytes) return {};
  if (const auto variable = FindDashboardVariable(query, has_own_dollar_names))
    return {.flaw = DashboardVariable(*variable)};
  return read(query, workload);
}

std::span<const QueryLanguage> QueryLanguages() { return kLanguages; }

}  // namespace scalegate::triggers
