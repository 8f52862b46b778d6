#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

void CheckRedis(Trigger& trigger) {
  const size_t address = trigger.IndexOf("address");
  const bool is_hand_written = trigger.spec().is_hand_written();
  if (!is_hand_written && trigger.Text(address).value_or("").starts_with(',')) {
    trigger.AddFinding(kTriggerValue, address, trigger.QuotedValue(address) + " starts with an empty address",
                       "remove the first comma");
  }

  const size_t port = trigger.IndexOf("port");
  // A hand-written parser pairs them only for several servers, and only if it has no address.
  if (is_hand_written &&
      (trigger.spec().parameters[port].name() != "ports" || trigger.setting(address).set != Truth::kNo))
    return;
  const std::string_view hosts = trigger.Text(trigger.IndexOf("host")).value_or("");
  const std::string_view ports = trigger.Text(port).value_or("");
  const int64_t host_count = std::ranges::count(hosts, ',') + 1;
  const int64_t port_count = std::ranges::count(ports, ',') + 1;
  if (!hosts.empty() && !ports.empty() && host_count != port_count) {
    trigger
        .AddFinding(kTriggerConflict, port,
                    fmt::format("{} gives {} for {}", trigger.QuotedValue(port), Count(port_count, "port"),
                                Count(host_count, "host")),
                    "give one port for each host")
        .RestsOn(host_count);
  }
}

}  // namespace scalegate::triggers
