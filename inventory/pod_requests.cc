#include "inventory/pod_requests.h"

#include <algorithm>

namespace scalegate::inventory {
namespace {

void RaiseTo(Resources& highest, const Resources& other) {
  for (const auto& [name, amount] : other) highest[name] = std::max(highest[name], amount);
}

}  // namespace

Resources PodRequests(const PodTemplate& pod, std::span<const LimitRange> ranges) {
  // Where LimitRanges disagree Kubernetes picks any, so the lowest is all that is certain.
  Resources defaults;
  for (const LimitRange& range : ranges) {
    for (const auto& [name, amount] : range.default_requests) {
      Quantity& lowest = defaults.emplace(name, amount).first->second;
      lowest = std::min(lowest, amount);
    }
  }
  const auto add = [&](Resources& sum, const Container& container) {
    AddScaled(sum, container.requests, 1);
    for (const auto& [name, amount] : defaults) {
      if (!container.requests.contains(name)) sum[name] = sum[name] + amount;
    }
  };

  // An init container runs alone, but for the sidecars that started before it.
  Resources requests;
  Resources while_starting;
  for (const Container& container : pod.init_containers) {
    Resources step = requests;
    add(step, container);
    RaiseTo(while_starting, step);
    if (container.is_sidecar) requests = std::move(step);
  }
  for (const Container& container : pod.containers) add(requests, container);
  RaiseTo(requests, while_starting);
  for (const auto& [name, amount] : pod.requests) requests[name] = amount;
  requests[std::string(kPodsResource)] = Quantity::FromInteger(1);
  std::erase_if(requests, [](const auto& request) { return request.second <= Quantity(); });
  return requests;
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
