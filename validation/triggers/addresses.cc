#include "validation/triggers/addresses.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/trigger.h"

namespace scalegate::triggers {

constexpr Rule kTriggerAddress = {
    .id = "trigger-address",
    .severity = Severity::kDeny,
    .what =
        "A trigger's address lacks a scheme or a port that the scaler's client needs, or has a scheme where "
        "none belongs. It only warns if another address of the list may work.",
    .why = "KEDA never reaches the server, so the trigger gives no metric.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: kafka.data.svc, consumerGroup: orders}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
};

constexpr Rule kBareServiceName = {
    .id = "bare-service-name",
    .severity = Severity::kWarn,
    .what = "An address that KEDA connects to names a Service without its namespace.",
    .why = "KEDA's operator resolves the name in its own namespace, not in the workload's.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders}})",
    .good = kTriggerAddress.good,
};

constexpr Rule kLoopbackAddress = {
    .id = "loopback-address",
    .severity = Severity::kWarn,
    .what = "An address that KEDA connects to is localhost.",
    .why =
        "KEDA connects from its operator's pod, not from the workload's. Only a sidecar there could answer.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "localhost:9092", consumerGroup: orders}})",
    .good = kTriggerAddress.good,
};

namespace {

// Where KEDA is installed unless its chart is told otherwise.
constexpr std::string_view kKedaNamespaces[] = {"keda", "openshift-keda"};

// A URL's path or query may have commas of its own.
std::vector<std::string_view> Addresses(const Parameter& parameter, std::string_view value) {
  if (!parameter.is_list() && parameter.address != AddressForm::kHost) return {Trim(value)};
  std::vector<std::string_view> addresses;
  for (const std::string_view piece : Split(value, ',')) {
    if (!Trim(piece).empty()) addresses.push_back(Trim(piece));
  }
  return addresses;
}

bool LooksLikeVariable(std::string_view text) {
  return text.find('_') != std::string_view::npos &&
         std::ranges::all_of(text, [](char c) { return (c >= 'A' && c <= 'Z') || IsDigit(c) || c == '_'; });
}

void CheckAddress(Trigger& trigger, size_t index, std::string_view value) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const std::vector<std::string_view> addresses = Addresses(parameter, value);
  std::vector<Flaw> flaws;
  for (const std::string_view address : addresses) {
    if (auto flaw = DiagnoseAddress(address, *parameter.address)) flaws.push_back(*std::move(flaw));
  }
  if (flaws.empty()) return;
  if (parameter.ComesFrom(Source::kEnv) && LooksLikeVariable(value))
    flaws.front().fix = fmt::format("if it names a variable, rename the key to {}{}",
                                    trigger.setting(index).written->key, kFromEnv);
  Finding& finding = trigger.AddFinding(kTriggerAddress, index,
                                        fmt::format("{}{} {}", addresses.size() > 1 ? "an item of " : "",
                                                    trigger.QuotedValue(index), flaws.front().why),
                                        std::move(flaws.front().fix));
  // Where KEDA has a check of its own for the address, only that one denies.
  if (flaws.size() < addresses.size() || parameter.grammar->accepts != nullptr)
    finding.severity = Severity::kWarn;
}

// `ns` is where the Service is likely to be. Nothing if a bare name can only mean one beside KEDA.
void CheckHosts(const Field& field, std::span<const std::string_view> addresses,
                std::optional<std::string_view> ns, Report& report) {
  for (const std::string_view address : addresses) {
    const std::string_view host = HostOf(Trim(address));
    if (IsLoopback(host)) {
      report.Add(kLoopbackAddress, field,
                 "this is a loopback address, and KEDA connects from its operator's pod",
                 R"(use the server's Service, as in "name.namespace.svc")");
      return;
    }
    // KEDA's add-ons are installed beside it.
    if (!IsBareName(host) || host.starts_with("keda-") || !ns || std::ranges::count(kKedaNamespaces, *ns) > 0)
      continue;
    report.Add(
        kBareServiceName, field,
        fmt::format("KEDA looks for the Service {} in its own namespace, not in this one", Quote(host)),
        fmt::format("add the Service's namespace, as in {}",
                    Quote(fmt::format("{}.{}.svc", host, ns->empty() ? "NAMESPACE" : *ns))));
    return;
  }
}

}  // namespace

void CheckAddresses(Trigger& trigger) {
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (const size_t index : trigger.written()) {
    if (!parameters[index].address) continue;
    const auto value = trigger.Text(index);
    if (value && !Trim(*value).empty() && trigger.Holds(parameters[index].checked) == Truth::kYes)
      CheckAddress(trigger, index, *value);
  }
}

void CheckServiceNames(Trigger& trigger) {
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (const size_t index : trigger.written()) {
    const Setting& setting = trigger.setting(index);
    if (!parameters[index].address || setting.reported ||
        trigger.Holds(parameters[index].checked) == Truth::kNo)
      continue;
    CheckHosts(trigger.FieldOf(index), Addresses(parameters[index], setting.written->value.string()),
               trigger.context().subject.key().ns, trigger.report());
  }
}

void CheckServiceNames(const Field& field, std::string_view addresses, std::string_view ns, Report& report) {
  CheckHosts(field, Split(addresses, ','), ns, report);
}

void CheckUrlHost(const Field& url, std::string_view ns, Report& report) {
  if (url.string().starts_with("http"))
    CheckHosts(url, std::array{url.string()}, ns.empty() ? std::nullopt : std::optional(ns), report);
}

}  // namespace scalegate::triggers
