#include "inventory/pod_requests.h"

#include <algorithm>

namespace scalegate::inventory {
namespace {

void RaiseTo(Resources& highest, const Resources& other) {
  for (const auto& [name, amount] : other) highest[name] = std::max(highest[name], amount);
}

// Where requests, or limits, stand at each level.
struct Amounts {
  Resources Container::*of_container;
  Resources PodTemplate::*of_pod;
  Resources LimitRange::*by_default;
};

Resources PodTotal(const PodTemplate& pod, std::span<const LimitRange> ranges, const Amounts& amounts) {
  // Where LimitRanges disagree Kubernetes picks any, so the lowest is all that is certain.
  Resources defaults;
  for (const LimitRange& range : ranges) {
    for (const auto& [name, amount] : range.*amounts.by_default) {
      Quantity& lowest = defaults.emplace(name, amount).first->second;
      lowest = std::min(lowest, amount);
    }
  }
  const auto add = [&](Resources& sum, const Container& container) {
    const Resources& own = container.*amounts.of_container;
    AddScaled(sum, own, 1);
    for (const auto& [name, amount] : defaults) {
      if (!own.contains(name)) sum[name] = sum[name] + amount;
    }
  };

  // An init container runs alone, but for the sidecars that started before it.
  Resources total;
  Resources while_starting;
  for (const Container& container : pod.init_containers) {
    Resources step = total;
    add(step, container);
    RaiseTo(while_starting, step);
    if (container.is_sidecar) total = std::move(step);
  }
  for (const Container& container : pod.containers) add(total, container);
  RaiseTo(total, while_starting);
  for (const auto& [name, amount] : pod.*amounts.of_pod) total[name] = amount;
  std::erase_if(total, [](const auto& each) { return each.second <= Quantity(); });
  return total;
}

}  // namespace

Resources PodRequests(const PodTemplate& pod, std::span<const LimitRange> ranges) {
  Resources requests =
      PodTotal(pod, ranges, {&Container::requests, &PodTemplate::requests, &LimitRange::default_requests});
  requests[std::string(kPodsResource)] = Quantity::FromInteger(1);
  return requests;
}

Resources PodLimits(const PodTemplate& pod, std::span<const LimitRange> ranges) {
  Resources limits;
  for (const auto& [name, amount] :
       PodTotal(pod, ranges, {&Container::limits, &PodTemplate::limits, &LimitRange::default_limits}))
    limits[std::string(kLimitsPrefix) + name] = amount;
  return limits;
}

Quantity AmountOf(const Resources& resources, std::string_view name) {
  const auto found = resources.find(name);
  return found == resources.end() ? Quantity() : found->second;
}

void AddScaled(Resources& sum, const Resources& each, int64_t count) {
  for (const auto& [name, amount] : each) {
    Quantity& total = sum[name];
    total = total + amount * count;
  }
}

int64_t TimesWithin(Quantity each, Quantity room) {
  return static_cast<int64_t>(std::clamp<Quantity::Nanos>(room.nanos() / each.nanos(), 0, INT64_MAX));
}

bool Lacks(const Resources& allocatable, std::string_view name, Quantity amount) {
  const auto offered = allocatable.find(name);
  if (offered != allocatable.end()) return offered->second < amount;
  return !allocatable.empty() && IsExtendedResource(name);
}

}  // namespace scalegate::inventory
