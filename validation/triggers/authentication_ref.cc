#include "validation/triggers/authentication_ref.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/wording.h"
#include "validation/triggers/literal_password.h"

namespace scalegate::triggers {
namespace {

constexpr std::string_view kClusterReference = R"(kind: ClusterTriggerAuthentication
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}
      authenticationRef: {name: orders, kind: ClusterTriggerAuthentication})";

}  // namespace

constexpr Rule kAuthenticationKind = {
    .id = "authentication-kind",
    .severity = Severity::kDeny,
    .what =
        "An authenticationRef names a kind other than TriggerAuthentication or ClusterTriggerAuthentication.",
    .why = "KEDA reads credentials from those two kinds only, and from 2.20 its CRD refuses another.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}
      authenticationRef: {name: orders, kind: Secret})",
    .good = kClusterReference,
};

constexpr Rule kAuthenticationNotFound = {
    .id = "authentication-not-found",
    .severity = Severity::kWarn,
    .what = "An authenticationRef names an object that does not exist, or exists only as the other kind.",
    .why = "Until it is created, KEDA builds the scaler without its credentials.",
    .bad = R"(kind: ClusterTriggerAuthentication
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}
      authenticationRef: {name: orders})",
    .good = kClusterReference,
};

namespace {

// Earlier releases build the scaler without credentials, which some need none of.
constexpr KedaRelease kFirstToRefuseKind = KedaRelease::k2_20;
constexpr size_t kMaxLookups = 32;
// Each trigger is compared with all of them, so more would make the time quadratic.
constexpr size_t kMaxParameters = 100;

void ReportLiteral(Trigger& trigger, const Field& field, std::string fix) {
  trigger
      .AddFinding(kLiteralPassword, field,
                  "everyone who can read this object can read the credential in this value", std::move(fix))
      .secrecy = Secrecy::kSecret;
}

// Keys that are no parameter's value: those that should name a variable, and an external scaler's own.
void CheckOtherValues(Trigger& trigger) {
  const ScalerSpec& spec = trigger.spec();
  for (const Member& member : trigger.metadata().value().members()) {
    const std::string_view text = member.value.string();
    if (member.key.ends_with(kFromEnv)) {
      if (!UrlHasPassword(text) && !PairsHavePassword(text)) continue;
      ReportLiteral(trigger, trigger.metadata().Child(member),
                    "put the value in a variable of the container, and write only that variable's name here");
    } else if (spec.free_form_prefix == "" && !spec.keys.contains(member.key) && UrlHasPassword(text)) {
      ReportLiteral(trigger, trigger.metadata().Child(member),
                    "move it to a variable, if the scaler can read it from a key that ends in FromEnv");
    }
  }
}

std::string HowToHide(const Parameter& parameter) {
  if (parameter.ComesFrom(Source::kAuth))
    return fmt::format("supply {} from a Secret, through a TriggerAuthentication", parameter.name());
  if (parameter.ComesFrom(Source::kEnv))
    return fmt::format("name a variable in {}{}", parameter.name(), kFromEnv);
  return "move the credential to a Secret, and supply it through a TriggerAuthentication";
}

void ReportAbsent(const validation::RuleInput& input, const Field& reference, const ObjectKey& key,
                  Report& report) {
  const bool namespaced = key.Is(Kind::kTriggerAuthentication);
  const ObjectKey other =
      KeyOf(namespaced ? Kind::kClusterTriggerAuthentication : Kind::kTriggerAuthentication,
            input.subject.key().ns, key.name);
  Finding& finding =
      input.cluster.FindAuthentication(other).found != nullptr
          ? report.Add(
                kAuthenticationNotFound, reference["kind"],
                fmt::format("there is no {}, but there is a {} of that name", key.ToString(), other.kind),
                fmt::format("set kind to {}", Quote(other.kind)))
          : report.Add(kAuthenticationNotFound, reference["name"],
                       fmt::format("there is no {}{}, so the trigger gets no credentials from it",
                                   key.ToString(), namespaced ? " in this namespace" : ""),
                       "create it, or correct the name");
  finding.RestsOn(key.ToString()).basis = Basis::kCluster;
}

}  // namespace

void CheckLiteralPasswords(Trigger& trigger) {
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (const size_t index : trigger.written()) {
    const Parameter& parameter = parameters[index];
    if (!parameter.removed.empty()) continue;
    const std::string_view text = trigger.setting(index).written->value.string();
    if (!parameter.secret && !UrlHasPassword(text) && !(parameter.sensitive && PairsHavePassword(text)))
      continue;
    ReportLiteral(trigger, trigger.FieldOf(index), HowToHide(parameter));
  }
  CheckOtherValues(trigger);
}

const inventory::Authentication* FollowReference(const validation::RuleInput& input, const Field& trigger,
                                                 std::vector<ObjectKey>& looked_up, Report& report) {
  const Field reference = trigger["authenticationRef"];
  const std::string_view kinds[] = {Info(Kind::kTriggerAuthentication).name,
                                    Info(Kind::kClusterTriggerAuthentication).name};
  if (const std::string_view kind = reference["kind"].string();
      !kind.empty() && std::ranges::count(kinds, kind) == 0) {
    Finding& finding = report.Add(kAuthenticationKind, reference["kind"],
                                  Quote(kind) + " is not a kind that KEDA takes credentials from",
                                  SuggestChoice(kind, kinds));
    if (!input.release.Since(kFirstToRefuseKind)) finding.severity = Severity::kWarn;
    if (const auto sole = SoleNearMiss(kind, kinds)) finding.edit = Edit::Set(finding.field, *sole);
  }
  const std::optional<ObjectKey> key = AuthenticationKey(input.subject, trigger);
  if (!key) return nullptr;
  if (std::ranges::count(looked_up, *key) == 0) {
    if (looked_up.size() == kMaxLookups) return nullptr;
    looked_up.push_back(*key);
  }
  const inventory::Lookup<inventory::Authentication> lookup = input.cluster.FindAuthentication(*key);
  if (lookup.absent) ReportAbsent(input, reference, *key, report);
  return lookup.found != nullptr && lookup.found->parameters.size() <= kMaxParameters ? lookup.found
                                                                                      : nullptr;
}

}  // namespace scalegate::triggers
