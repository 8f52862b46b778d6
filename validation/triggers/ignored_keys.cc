#include "validation/triggers/ignored_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::triggers {

constexpr Rule kTriggerKeyIgnored = {
    .id = "trigger-key-ignored",
    .severity = Severity::kWarn,
    .what = "A trigger's metadata has a key that its scaler does not read.",
    .why = "KEDA drops it without a word, so a default applies in place of what was meant.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders, lagTreshold: "50"}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders, lagThreshold: "50"}})",
};

namespace {

constexpr std::string_view kTriggerFields[] = {"metricType", "name", "authenticationRef", "useCachedMetrics"};
constexpr std::string_view kSpecFields[] = {"pollingInterval", "cooldownPeriod",  "initialCooldownPeriod",
                                            "minReplicaCount", "maxReplicaCount", "idleReplicaCount",
                                            "fallback"};

// For a key that the scaler knows, but not in this form.
std::optional<Flaw> WrongSource(const ScalerSpec& spec, std::string_view key) {
  const bool names_variable = key.ends_with(kFromEnv);
  const std::string_view name = names_variable ? key.substr(0, key.size() - kFromEnv.size()) : key;
  const size_t index = spec.FindParameter(name).value_or(0);
  if (index < kFirstOwnParameter) return std::nullopt;
  const Parameter& parameter = spec.parameters[index];
  std::string fix;
  if (parameter.ComesFrom(Source::kEnv)) fix = fmt::format("name a variable in {}{}", name, kFromEnv);
  if (parameter.ComesFrom(Source::kMetadata) && !parameter.secret)
    fix = fmt::format("write the value itself in {}", name);
  if (parameter.ComesFrom(Source::kAuth)) {
    fix += fmt::format("{}supply {} from a TriggerAuthentication", fix.empty() ? "" : ", or ", name);
  }
  return Flaw{fmt::format("does not read {} from {}", name, names_variable ? "the environment" : "metadata"),
              fix.empty() ? "remove it" : fix};
}

std::optional<std::string_view> NearestKey(const ScalerSpec& spec, std::string_view key) {
  std::vector<std::string_view> keys;
  for (const auto& [name, meaning] : spec.keys) {
    if (meaning.names_variable || spec.parameters[meaning.parameter].removed.empty()) keys.push_back(name);
  }
  std::ranges::sort(keys);
  return NearestMatch(key, keys);
}

// Targets, thresholds of activation and modes of authentication go by a different name in almost every
// scaler.
bool HaveSameRole(const Parameter& ours, const Parameter& theirs) {
  const auto activates = [](const Parameter& parameter) {
    return parameter.name().starts_with("activation");
  };
  const auto picks_mode = [](const Parameter& parameter) {
    return parameter.name() == "sasl" || parameter.name().starts_with("authMode");
  };
  return (ours.target && theirs.target) || (activates(ours) && activates(theirs)) ||
         (picks_mode(ours) && picks_mode(theirs));
}

std::optional<std::string_view> Counterpart(const ScalerSpec& spec, std::string_view key,
                                            const ScalerCatalog& catalog) {
  for (const std::string_view type : catalog.types()) {
    const ScalerSpec& other = *catalog.Find(type);
    const auto theirs = other.keys.find(key);
    if (theirs == other.keys.end()) continue;
    for (const Parameter& ours : spec.parameters) {
      if (ours.ComesFrom(Source::kMetadata) && HaveSameRole(ours, other.parameters[theirs->second.parameter]))
        return ours.name();
    }
  }
  return std::nullopt;
}

Flaw Diagnose(const Trigger& trigger, std::string_view key, const ScalerCatalog& catalog) {
  const ScalerSpec& spec = trigger.spec();
  if (auto flaw = WrongSource(spec, key)) return *flaw;
  const std::string ignores = "ignores " + Quote(key);
  if (std::ranges::count(kTriggerFields, key) > 0)
    return {ignores + " inside metadata", "move it out, to the level of type"};
  if (std::ranges::count(kSpecFields, key) > 0)
    return {ignores + " inside metadata", fmt::format("move it up to spec.{}", key)};
  // Most scalers once took it, so many working manifests still have it.
  if (key == "metricName") return {ignores, "remove it: KEDA names the metric itself"};
  if (const auto nearest = NearestKey(spec, key))
    return {ignores, fmt::format("did you mean {}?", Quote(*nearest))};
  if (const auto counterpart = Counterpart(spec, key, catalog)) {
    return {ignores + ", which is another scaler's key",
            fmt::format("did you mean {}?", Quote(*counterpart))};
  }
  return {ignores, fmt::format("remove it, or see its keys with `scalegate explain {}`", spec.type)};
}

}  // namespace

void CheckIgnoredKeys(Trigger& trigger, const ScalerCatalog& catalog, size_t& budget) {
  const ScalerSpec& spec = trigger.spec();
  for (const Member* member : trigger.other_keys()) {
    if (budget == 0) return;
    if (spec.free_form_prefix && member->key.starts_with(*spec.free_form_prefix)) continue;
    --budget;
    Flaw flaw = Diagnose(trigger, member->key, catalog);
    trigger
        .AddFinding(kTriggerKeyIgnored, trigger.metadata().Child(*member),
                    fmt::format("the {} scaler {}", spec.type, flaw.why), std::move(flaw.fix))
        .part = Part::kKey;
  }
}

}  // namespace scalegate::triggers
