// What a trigger's parameters need of each other, as its catalog entry declares.

#include <algorithm>

#include <fmt/core.h>

#include "resources/text.h"
#include "resources/wording.h"
#include "validation/triggers/metadata_rules.h"
#include "validation/triggers/phrases.h"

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
      metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders, sasl: scram_sha512}
      authenticationRef: {name: orders})";

}  // namespace

constinit const Rule kTriggerParameterMissing{
    .id = "trigger-parameter-missing",
    .severity = Severity::kDeny,
    .what = "A trigger lacks a parameter that its scaler needs, and nothing else can supply it.",
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka:9092", topic: orders}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka:9092", topic: orders, consumerGroup: orders}})",
};

constinit const Rule kTriggerCredentialMissing{
    .id = "trigger-credential-missing",
    .severity = Severity::kDeny,
    .what = "A trigger needs a credential that its metadata cannot hold, and has no authenticationRef.",
    .why = "KEDA cannot build the scaler without the credential.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders, sasl: scram_sha512})",
    .good = kKafkaWithCredentials,
};

constinit const Rule kTriggerConflict{
    .id = "trigger-conflict",
    .severity = Severity::kDeny,
    .what = "A trigger has parameters that its scaler does not take together.",
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: rabbitmq
      metadata: {host: "amqp://rabbitmq", queueName: orders, mode: MessageRate, value: "100"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: rabbitmq
      metadata: {host: "http://rabbitmq:15672", queueName: orders, mode: MessageRate, value: "100"})",
};

constinit const Rule kAuthenticationMismatch{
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
      metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders, sasl: scram_sha512}
      authenticationRef: {name: orders})",
    .good = kKafkaWithCredentials,
};

constinit const Rule kCredentialUnused{
    .id = "credential-unused",
    .severity = Severity::kWarn,
    .what =
        "A TriggerAuthentication supplies a credential, but the trigger does not switch on the mode that "
        "uses it.",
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
      metadata: {bootstrapServers: "kafka:9092", consumerGroup: orders}
      authenticationRef: {name: orders})",
    .good = kKafkaWithCredentials,
};

namespace {

Truth AllHold(const Trigger& trigger, const Terms& terms) {
  Truth all = Truth::kYes;
  for (const Term& term : terms) {
    if ((all = std::min(all, trigger.Holds(term))) == Truth::kNo) break;
  }
  return all;
}

bool Applies(const Trigger& trigger, const Condition& condition) {
  return std::ranges::all_of(condition.when,
                             [&](const Term& term) { return trigger.Holds(term) == Truth::kYes; }) &&
         std::ranges::all_of(condition.unless,
                             [&](const Term& term) { return trigger.Holds(term) == Truth::kNo; });
}

// The items that are known to hold, or known not to.
std::vector<Terms> ItemsThat(Truth truth, const Trigger& trigger, const Condition& condition) {
  std::vector<Terms> items;
  for (const Terms& item : condition.items) {
    if (AllHold(trigger, item) == truth) items.push_back(item);
  }
  return items;
}

// The circumstances, with `sasl "a" or "b"` narrowed to the value that this trigger has.
std::string Because(const Trigger& trigger, const Condition& condition) {
  Terms when = condition.when;
  for (Term& term : when) {
    if (term.test == Term::Test::kEquals && term.operands.size() > 1) {
      std::erase_if(term.operands, [&](const std::string& operand) {
        return trigger.Holds({term.parameter, term.test, {operand}}) != Truth::kYes;
      });
    }
  }
  return Circumstances(trigger.spec(), when, condition.unless);
}

// `with sasl "gssapi", the kafka scaler`.
std::string Opening(const Trigger& trigger, const Condition& condition) {
  const std::string because = Because(trigger, condition);
  return fmt::format("{}{}the {} scaler", because, because.empty() ? "" : ", ", trigger.spec().type);
}

std::string Listed(const Trigger& trigger, std::span<const Terms> items) {
  std::vector<std::string> phrases;
  for (const Terms& item : items) phrases.push_back(Phrase(trigger.spec(), item.front()));
  return Join(phrases, "and");
}

// A parameter of the TriggerAuthentication that the scaler does not read, and that looks meant for `wanted`.
std::optional<std::string_view> Misnamed(const Trigger& trigger, std::string_view wanted) {
  for (const std::string& name : trigger.authentication()->parameters) {
    if (trigger.spec().FindParameter(name)) continue;
    if (Lower(name).find(Lower(wanted)) != std::string::npos || NearestMatch(name, {&wanted, 1})) return name;
  }
  return std::nullopt;
}

// `them` stands for all that is missing, of which `index` is the first.
std::string HowToSupply(const Trigger& trigger, size_t index, std::string_view them) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const Authentication* authentication = trigger.authentication();
  const bool from_auth = index == kPodIdentity || parameter.ComesFrom(Source::kAuth);
  if (authentication != nullptr && from_auth) {
    if (const auto name = Misnamed(trigger, parameter.name())) {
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

// One finding for several terms, placed on the first that fails.
void ReportMissing(Trigger& trigger, const Condition& condition, std::span<const Terms> items,
                   std::string_view needs, std::string_view them) {
  const auto fails = [&](const Term& term) { return trigger.Holds(term) == Truth::kNo; };
  const size_t first = std::ranges::find_if(items.front(), fails)->parameter;
  const bool in_metadata =
      first == kMetricType || trigger.spec().parameters[first].ComesFrom(Source::kMetadata);
  trigger.Fault(in_metadata ? kTriggerParameterMissing : kTriggerCredentialMissing, first,
                fmt::format("{} needs {}", Opening(trigger, condition), needs),
                condition.fix.empty() ? HowToSupply(trigger, first, them) : condition.fix);
  for (const Terms& item : items) {
    for (const Term& term : item) {
      if (fails(term)) trigger.MarkReported(term.parameter);
    }
  }
}

// Those that come from the same sources share a finding, since they share a fix.
void ReportEachMissing(Trigger& trigger, const Condition& condition, std::vector<Terms> missing) {
  const auto sources = [&](const Terms& item) {
    return trigger.spec().parameters[item.front().parameter].from;
  };
  while (true) {
    std::erase_if(missing, [&](const Terms& item) { return AllHold(trigger, item) != Truth::kNo; });
    if (missing.empty()) return;
    std::vector<Terms> alike = missing;
    std::erase_if(alike, [&](const Terms& item) { return sources(item) != sources(missing.front()); });
    ReportMissing(trigger, condition, alike, Listed(trigger, alike), alike.size() > 1 ? "them" : "it");
  }
}

void CheckRequires(Trigger& trigger, const Condition& condition) {
  std::vector<Terms> failed = ItemsThat(Truth::kNo, trigger, condition);
  for (const Terms& item : failed) {
    if (trigger.setting(item.front().parameter).set == Truth::kYes) {
      // That it is set goes without saying.
      Condition narrowed = condition;
      std::erase_if(narrowed.when,
                    [&](const Term& term) { return term.parameter == item.front().parameter; });
      ReportValue(trigger, item.front(), Because(trigger, narrowed), condition.fix);
    }
  }
  ReportEachMissing(trigger, condition, std::move(failed));
}

void CheckExcludes(Trigger& trigger, const Condition& condition) {
  for (const Terms& item : ItemsThat(Truth::kYes, trigger, condition)) {
    const std::string phrase = Phrase(trigger.spec(), item.front());
    trigger.Fault(kTriggerConflict, item.front().parameter,
                  fmt::format("{} refuses {}", Opening(trigger, condition), phrase),
                  condition.fix.empty() ? "remove one or the other" : condition.fix);
  }
}

void CheckAlternatives(Trigger& trigger, const Condition& condition) {
  const auto fails = [&](const Terms& item) { return AllHold(trigger, item) == Truth::kNo; };
  if (std::ranges::all_of(condition.items, fails)) {
    ReportMissing(trigger, condition, condition.items, Alternatives(trigger.spec(), condition.items),
                  "one of them");
  } else if (condition.verb == Condition::Verb::kOneOf) {
    const std::vector<Terms> held = ItemsThat(Truth::kYes, trigger, condition);
    if (held.size() < 2) return;
    trigger.Fault(kTriggerConflict, held[1].front().parameter,
                  fmt::format("{} takes only one of {}", Opening(trigger, condition), Listed(trigger, held)),
                  condition.fix.empty() ? "remove one or the other" : condition.fix);
  }
}

void CheckTogether(Trigger& trigger, const Condition& condition) {
  const auto held = std::ranges::find_if(
      condition.items, [&](const Terms& item) { return AllHold(trigger, item) == Truth::kYes; });
  if (held == condition.items.end()) return;
  std::vector<Terms> missing = ItemsThat(Truth::kNo, trigger, condition);
  if (missing.empty()) return;
  Condition narrowed = condition;
  narrowed.when.push_back(held->front());
  ReportEachMissing(trigger, narrowed, std::move(missing));
}

void CheckTargets(Trigger& trigger, const Condition& condition) {
  // The composite metric takes the place of this trigger's in the HPA.
  if (trigger.surroundings().uses_modifiers) return;
  for (const Terms& item : condition.items) {
    const size_t parameter = item.front().parameter;
    if (const auto number = trigger.Number(parameter)) CheckTarget(trigger, parameter, *number);
  }
}

void CheckExpects(Trigger& trigger, const Condition& condition) {
  for (const Terms& item : ItemsThat(Truth::kNo, trigger, condition)) {
    const std::string phrase = Phrase(trigger.spec(), item.front());
    trigger.Fault(
        kCredentialUnused, item.front().parameter,
        fmt::format("without {}, the {} scaler does not use the {} that it is given", phrase,
                    trigger.spec().type,
                    condition.when.empty() ? "credential" : Phrase(trigger.spec(), condition.when.front())),
        condition.fix.empty() ? "set " + phrase : condition.fix);
  }
}

void CheckRequired(Trigger& trigger) {
  std::vector<Terms> credentials;
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (size_t index = kFirstOwnParameter; index < parameters.size(); ++index) {
    if (!parameters[index].required || trigger.setting(index).set != Truth::kNo) continue;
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

}  // namespace

void CheckConditions(Trigger& trigger) {
  CheckRequired(trigger);
  for (const Condition& condition : trigger.spec().conditions) {
    if (!Applies(trigger, condition)) continue;
    switch (condition.verb) {
      case Condition::Verb::kRequires:
        CheckRequires(trigger, condition);
        break;
      case Condition::Verb::kExcludes:
        CheckExcludes(trigger, condition);
        break;
      case Condition::Verb::kAnyOf:
      case Condition::Verb::kOneOf:
        CheckAlternatives(trigger, condition);
        break;
      case Condition::Verb::kTogether:
        CheckTogether(trigger, condition);
        break;
      case Condition::Verb::kTarget:
        CheckTargets(trigger, condition);
        break;
      case Condition::Verb::kExpects:
        CheckExpects(trigger, condition);
        break;
    }
  }
}

}  // namespace scalegate::triggers
