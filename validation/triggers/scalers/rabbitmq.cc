#include <fmt/core.h>

#include "base/text.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/grammars/go_url.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {
namespace {

constexpr std::string_view kUseHttp =
    R"(point host at the management API, such as "http://rabbitmq.data.svc:15672", and leave protocol out)";

// The first whose AMQP client reads options from the URL.
constexpr KedaRelease kFirstWithOptions = KedaRelease::k2_15;

bool HasAmqpScheme(const Url& url) { return url.scheme == "amqp" || url.scheme == "amqps"; }

// The first option in the query that the AMQP client cannot read.
std::optional<std::string_view> BadAmqpOption(const Url& url) {
  const Query query = ParseQuery(url.query);
  for (const std::string_view option : {"heartbeat", "connection_timeout"}) {
    if (const std::string* value = query.Find(option); value != nullptr && !ParseInteger(*value))
      return option;
  }
  const std::string* channels = query.Find("channel_max");
  if (channels == nullptr) return std::nullopt;
  const auto count = ParseInteger(*channels);
  return count && IsDigit(channels->front()) && *count <= UINT16_MAX ? std::nullopt
                                                                     : std::optional("channel_max");
}

// Checks the host, and returns whether KEDA is certain to use AMQP.
bool UsesAmqp(Trigger& trigger) {
  const size_t host = trigger.IndexOf("host");
  const auto protocol = trigger.Text(trigger.IndexOf("protocol"));
  const auto text = trigger.Text(host);
  if (!protocol || protocol == "http" || !text) return protocol == "amqp";

  const auto url = ParseUrl(*text);
  const bool amqp = protocol == "amqp" || (url && HasAmqpScheme(*url));
  if (!amqp && url && (url->scheme == "http" || url->scheme == "https")) return false;
  if (!url || !HasAmqpScheme(*url) || text->find(' ') != std::string_view::npos) {
    trigger.AddFinding(
        kTriggerValue, host, amqp ? "the value is not an AMQP URL" : "the value is not an AMQP or HTTP URL",
        R"(write it like "amqp://rabbitmq.data.svc:5672/vhost", with spaces and other special characters percent-encoded)");
  } else if (const auto option = BadAmqpOption(*url);
             option && trigger.context().release.Since(kFirstWithOptions)) {
    trigger.AddFinding(kTriggerValue, host,
                       fmt::format("the URL's option {} is not a whole number in range", *option),
                       "correct it or remove it");
  }
  return amqp;
}

void ReportHttpOnly(Trigger& trigger, std::string_view name) {
  trigger.AddFinding(kTriggerConflict, trigger.IndexOf(name),
                     fmt::format("{} works only over HTTP, and this trigger uses AMQP", name),
                     fmt::format("remove it, or {}", kUseHttp));
}

}  // namespace

void CheckRabbitMq(Trigger& trigger) {
  if (!UsesAmqp(trigger)) return;
  const auto is_on = [&](std::string_view name) {
    return trigger.Number(trigger.IndexOf(name)).value_or(0) != 0;
  };
  for (const std::string_view name : {"useRegex", "excludeUnacknowledged"}) {
    if (is_on(name)) ReportHttpOnly(trigger, name);
  }
  for (const std::string_view name : {"workloadIdentityResource", "oauthTokenURI"}) {
    if (trigger.setting(trigger.IndexOf(name)).set == Truth::kYes) ReportHttpOnly(trigger, name);
  }
  if (trigger.spec().is_hand_written() && is_on("timeout")) ReportHttpOnly(trigger, "timeout");
  // KEDA looks no further at a trigger that has the old queueLength, or no mode.
  const size_t mode = trigger.IndexOf("mode");
  if (is_on("queueLength") || trigger.Text(mode).value_or("Unknown") == "Unknown") return;
  if (trigger.Text(mode) != "QueueLength") {
    trigger.AddFinding(kTriggerConflict, mode,
                       trigger.QuotedValue(mode) + " works only over HTTP, and this trigger uses AMQP",
                       fmt::format(R"(use "QueueLength", or {})", kUseHttp));
  }
  if (is_on("timeout")) ReportHttpOnly(trigger, "timeout");
}

}  // namespace scalegate::triggers
