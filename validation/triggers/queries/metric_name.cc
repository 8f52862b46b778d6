#include "validation/triggers/queries/metric_name.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate::triggers {
namespace {

bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }

// As the "R" of "TargetResponse", and the second "U" of "CPUUtilization".
bool StartsWord(std::string_view name, size_t at) {
  if (at == 0 || !IsUpper(name[at])) return false;
  return !IsUpper(name[at - 1]) || (at + 1 < name.size() && IsLetter(name[at + 1]) && !IsUpper(name[at + 1]));
}

}  // namespace

MetricName::MetricName(std::string_view name) : words_("_") {
  for (size_t at = 0; at <= name.size(); ++at) {
    const bool is_in_word = at < name.size() && IsAlphanumeric(name[at]);
    if ((!is_in_word || StartsWord(name, at)) && !words_.ends_with('_')) words_ += '_';
    if (is_in_word) words_ += IsUpper(name[at]) ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
  }
}

bool MetricName::HasAny(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [&](std::string_view word) {
    for (size_t at = words_.find(word); at != std::string::npos; at = words_.find(word, at + 1)) {
      if (words_[at - 1] == '_' && words_[at + word.size()] == '_') return true;
    }
    return false;
  });
}

Measure MetricName::measure() const {
  if (HasAny({"count", "total", "sum", "bucket", "hits", "replicas"})) return Measure::kUnknown;
  if (HasAny({"latency", "latencies", "duration", "response_time", "responsetime"})) return Measure::kLatency;
  if (HasAny({"utilization", "utilisation", "util", "percent", "percentage", "pct", "ratio"}))
    return Measure::kRatio;
  if (HasAny({"p50", "p75", "p90", "p95", "p99", "percentile"})) return Measure::kQuantile;
  return Measure::kUnknown;
}

bool MetricName::IsPerPod() const {
  constexpr std::string_view kExporters[] = {"_container_", "_process_", "_jvm_", "_nodejs_", "_dcgm_"};
  return std::ranges::any_of(kExporters,
                             [&](std::string_view prefix) { return words_.starts_with(prefix); }) ||
         (HasAny({"cpu", "memory", "heap", "goroutines", "http_requests", "http_server"}) && !IsBacklog());
}

bool MetricName::IsBacklog() const {
  return HasAny({"queue", "queues", "queued", "backlog", "lag", "messages", "pending", "waiting", "jobs",
                 "tasks", "depth"});
}

bool IsPodLabel(std::string_view label) {
  return label == "pod" || label == "pod_name" || label == "kubernetes_pod_name";
}

bool IsScopeLabel(std::string_view label) {
  constexpr std::string_view kEndings[] = {"namespace", "job",       "service", "app", "deployment",
                                           "workload",  "container", "cluster", "env", "name"};
  return !IsPodLabel(label) &&
         std::ranges::any_of(kEndings, [&](std::string_view ending) { return label.ends_with(ending); });
}

}  // namespace scalegate::triggers
