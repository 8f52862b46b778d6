#pragma once

#include <optional>
#include <string_view>

#include "validation/triggers/grammars/grammar.h"

namespace scalegate::triggers {

// Checks a query's brackets, quotes and label selectors, which PromQL shares with MetricsQL, Thanos and
// LogQL. It is no parser, so that their extensions pass.
std::optional<Flaw> DiagnoseQuery(std::string_view query);

// The same, but a query with one of the Go-style comments that Loki also takes is not checked.
std::optional<Flaw> DiagnoseLogQuery(std::string_view query);

// Prometheus' ParseMetricSelector: a metric's name, a label selector, or both.
std::optional<Flaw> DiagnoseMetricSelector(std::string_view selector);

}  // namespace scalegate::triggers
