#include "validation/triggers/catalog/missing.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/catalog/phrases.h"

namespace scalegate::triggers {
namespace {

constexpr std::string_view kKafkaWithCredentials = R"(kind: TriggerAuthentication
spec:
  secretTargetRef:
    - {parameter: username, name: kafka, key: username}
    - {parameter: password, name: kafka, key: password}
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, sasl: scram_sha512}
      authenticationRef: {name: orders})";

}  // namespace

constexpr Rule kTriggerParameterMissing = {
    .id = "trigger-parameter-missing",
    .severity = Severity::kDeny,
    .what = "A trigger lacks a parameter that its scaler needs, and nothing else can supply it.",
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", topic: orders}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", topic: orders, consumerGroup: orders}})",
};

constexpr Rule kTriggerCredentialMissing = {
    .id = "trigger-credential-missing",
    .severity = Severity::kDeny,
    .what = "A trigger needs a credential that its metadata cannot hold, and has no authenticationRef.",
    .why = "KEDA cannot build the scaler without the credential.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, sasl: scram_sha512})",
    .good = kKafkaWithCredentials,
};

constexpr Rule kAuthenticationMismatch = {
    .id = "authentication-mismatch",
    .severity = Severity::kWarn,
    .what =
        "A trigger cannot work with the parameters and pod identity that its TriggerAuthentication names "
        "now.",
    .why =
        "KEDA cannot build the scaler until one of the two is corrected. The TriggerAuthentication may be "
        "updated next, so this only warns.",
    .bad = R"(kind: TriggerAuthentication
spec:
  secretTargetRef:
    - {parameter: saslUsername, name: kafka, key: username}
    - {parameter: saslPassword, name: kafka, key: password}
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, sasl: scram_sha512}
      authenticationRef: {name: orders})",
    .good = kKafkaWithCredentials,
};

constexpr Rule kCredentialUnused = {
    .id = "credential-unused",
    .severity = Severity::kWarn,
    .what =
        "A TriggerAuthentication supplies a credential, but the trigger does not switch on the mode that "
        "uses it. Or it has only a pod identity, which the scaler cannot use.",
    .why = "KEDA connects without the credential.",
    .bad = R"(kind: TriggerAuthentication
spec:
  secretTargetRef:
    - {parameter: username, name: kafka, key: username}
    - {parameter: password, name: kafka, key: password}
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}
      authenticationRef: {name: orders})",
    .good = kKafkaWithCredentials,
};

namespace {

// A parameter of the TriggerAuthentication that the scaler does not read, and that looks meant for `wanted`.
std::optional<std::string_view> FindMisnamed(const Trigger& trigger, std::string_view wanted) {
  for (const std::string& name : trigger.authentication()->parameters) {
    if (trigger.spec().FindParameter(name)) continue;
    if (Lower(name).find(Lower(wanted)) != std::string::npos || NearestMatch(name, {&wanted, 1})) return name;
  }
  return std::nullopt;
}

// `them` stands for all that is missing, of which `index` is the first.
std::string HowToSupply(const Trigger& trigger, size_t index, std::string_view them) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const inventory::Authentication* authentication = trigger.authentication();
  const bool from_auth = index == kPodIdentity || parameter.ComesFrom(Source::kAuth);
  if (authentication != nullptr && from_auth) {
    if (const auto name = FindMisnamed(trigger, parameter.name())) {
      return fmt::format("{} has {}; did you mean {}?", authentication->key.ToString(), Quote(*name),
                         Quote(parameter.name()));
    }
  }
  std::vector<std::string> ways;
  if (index == kMetricType || (parameter.ComesFrom(Source::kMetadata) && !parameter.secret)) {
    ways.push_back(fmt::format("set {}{}", them, index == kMetricType ? "" : " in metadata"));
  }
  if (from_auth) {
    ways.push_back(authentication != nullptr
                       ? fmt::format("add {} to {}", them, authentication->key.ToString())
                       : fmt::format("refer to a TriggerAuthentication that supplies {}", them));
  }
  if (parameter.ComesFrom(Source::kEnv) &&
      (ways.empty() || !parameter.ComesFrom(Source::kMetadata) || parameter.secret)) {
    ways.push_back(fmt::format("name a variable in {}{}{}", parameter.name(), kFromEnv,
                               them == "them" ? " and the like" : ""));
  }
  return ways.empty() ? fmt::format("set {}", them) : JoinClauses(ways);
}

}  // namespace

std::string DescribeWhen(const Trigger& trigger, const Condition& condition) {
  if (!condition.because.empty()) return condition.because;
  Terms when = condition.guard.when;
  for (Term& term : when) {
    if (term.test == Term::Test::kEquals && term.operands.size() > 1) {
      std::erase_if(term.operands, [&](const std::string& operand) {
        return trigger.Holds(Term{term.parameter, term.test, {operand}}) != Truth::kYes;
      });
    }
  }
  return DescribeTerms(trigger.spec(), when, condition.guard.unless);
}

std::string DescribeScaler(const Trigger& trigger, const Condition& condition) {
  const std::string because = DescribeWhen(trigger, condition);
  return fmt::format("{}{}the {} scaler", because, because.empty() ? "" : ", ", trigger.spec().type);
}

std::string ListItems(const Trigger& trigger, std::span<const Terms> items) {
  std::vector<std::string> phrases;
  for (const Terms& item : items) phrases.push_back(Phrase(trigger.spec(), item.front()));
  return JoinList(phrases, "and");
}

void RestOnTerms(Finding& finding, const Trigger& trigger, const Condition& condition) {
  for (const Term& term : condition.guard.when) {
    finding.RestsOn(Phrase(trigger.spec(), term));
    if (term.operands.size() > 1) finding.RestsOn(trigger.setting(term.parameter).value.value_or(""));
  }
}

void ReportMissing(Trigger& trigger, const Condition& condition, std::span<const Terms> items,
                   std::string_view needs, std::string_view them) {
  const auto fails = [&](const Term& term) { return trigger.Holds(term) == Truth::kNo; };
  const size_t first = std::ranges::find_if(items.front(), fails)->parameter;
  const bool in_metadata =
      first == kMetricType || trigger.spec().parameters[first].ComesFrom(Source::kMetadata);
  Finding& finding =
      trigger.AddFinding(in_metadata ? kTriggerParameterMissing : kTriggerCredentialMissing, first,
                         fmt::format("{} needs {}", DescribeScaler(trigger, condition), needs),
                         condition.fix.empty() ? HowToSupply(trigger, first, them) : condition.fix);
  RestOnTerms(finding, trigger, condition);
  for (const Terms& item : items) {
    for (const Term& term : item) {
      if (!fails(term)) continue;
      finding.RestsOn(trigger.spec().parameters[term.parameter].name());
      trigger.MarkReported(term.parameter);
    }
  }
}

void ReportEachMissing(Trigger& trigger, const Condition& condition, std::vector<Terms> missing) {
  const auto sources = [&](const Terms& item) {
    return trigger.spec().parameters[item.front().parameter].from;
  };
  while (true) {
    std::erase_if(missing, [&](const Terms& item) { return trigger.AllHold(item) != Truth::kNo; });
    if (missing.empty()) return;
    std::vector<Terms> alike = missing;
    std::erase_if(alike, [&](const Terms& item) { return sources(item) != sources(missing.front()); });
    ReportMissing(trigger, condition, alike, ListItems(trigger, alike), alike.size() > 1 ? "them" : "it");
  }
}

void CheckRequired(Trigger& trigger) {
  std::vector<Terms> credentials;
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (const size_t index : trigger.spec().required) {
    if (trigger.setting(index).set != Truth::kNo) continue;
    const Terms missing = {{.parameter = index}};
    // Each key gets a finding of its own, but the authenticationRef only one.
    if (parameters[index].ComesFrom(Source::kMetadata)) {
      ReportEachMissing(trigger, {}, {missing});
    } else {
      credentials.push_back(missing);
    }
  }
  ReportEachMissing(trigger, {}, std::move(credentials));
}

}  // namespace scalegate::triggers
