#pragma once

#include <span>
#include <string>
#include <string_view>

#include "inventory/summaries.h"

namespace scalegate::inventory {

// Quotas and nodes count pods like any other resource.
inline constexpr std::string_view kPodsResource = "pods";

// What the scheduler reserves and a quota charges for one pod, with the defaults of its namespace's
// LimitRanges. The result also holds 1 of kPodsResource, and no amount that is zero or less.
Resources PodRequests(const PodTemplate& pod, std::span<const LimitRange> ranges);

// What a quota on limits charges for one pod, by names such as "limits.cpu".
Resources PodLimits(const PodTemplate& pod, std::span<const LimitRange> ranges);

inline constexpr std::string_view kLimitsPrefix = "limits.";
inline std::string_view WithoutLimitsPrefix(std::string_view name) {
  return name.substr(name.starts_with(kLimitsPrefix) ? kLimitsPrefix.size() : 0);
}

// Zero if it is not listed.
Quantity AmountOf(const Resources& resources, std::string_view name);

void AddScaled(Resources& sum, const Resources& each, int64_t count);

// How many times `each` goes into `room`, up to INT64_MAX. `each` must be positive.
int64_t TimesWithin(Quantity each, Quantity room);

// Whether a device plug-in provides it, such as nvidia.com/gpu, rather than every node.
inline bool IsExtendedResource(std::string_view name) {
  return name.find('/') != std::string_view::npos || name.starts_with("hugepages-");
}

// Whether a node is known to offer less than that. One that does not list a standard resource has not
// reported it.
bool Lacks(const Resources& allocatable, std::string_view name, Quantity amount);

}  // namespace scalegate::inventory
