#pragma once

#include <string>
#include <vector>

#include "scaling/simulation/simulation.h"

// The model's results in plain words. Users' text in them is printable.
namespace scalegate::scaling {

// "45s", "5m", "1h30m".
std::string FormatSpan(Seconds span);
// With at most three decimals, or in the unit that fits cpu and memory.
std::string FormatAmount(const Metric& metric, double amount);
// Its name, cut to fit a table.
std::string Label(const Metric& metric);

// " (cooldownPeriod)" or " (default cooldownPeriod)". Empty for what cannot be set.
std::string Cite(const Origin& origin);

// "may add 4 pods every 15s", with its field. `policy` is null for the HPA's limit without `behavior`.
std::string DescribeRate(const Autoscaler& scaler, const RatePolicy* policy, bool grows);
std::string Describe(const Autoscaler& scaler, const Reason& reason);
std::string Describe(const Autoscaler& scaler, const Change& change);

inline constexpr std::string_view kUndrainedLoad = "Replicas do not drain the load (--per-replica).";

// What the model took for granted or cannot know, a sentence each.
std::vector<std::string> Assumptions(const Simulation& simulation);

}  // namespace scalegate::scaling
