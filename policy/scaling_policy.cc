#include "policy/scaling_policy.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "base/wording.h"
#include "policy/typed_fields.h"
#include "policy/variables.h"
#include "validation/policy/rules.h"
#include "validation/rule_table.h"

namespace scalegate::policy {
namespace {

using Type = Value::Type;

// Bounds the time that one policy takes to compile and to apply.
constexpr size_t kMaxValidations = 64;
constexpr size_t kMaxMessageCharacters = 300;

constexpr std::array<std::string_view, 4> kActionNames = {"Deny", "Warn", "Audit", "Ignore"};
constexpr std::array<Action, 4> kActions = {Severity::kDeny, Severity::kWarn, Severity::kAudit, std::nullopt};

const std::vector<std::string_view>& RuleIds() {
  static const std::vector<std::string_view> ids = [] {
    std::vector<std::string_view> all;
    for (const Rule* rule : validation::AllRules()) all.push_back(rule->id);
    return all;
  }();
  return ids;
}

bool HasRule(std::span<const Rule* const> rules, std::string_view id) {
  return std::ranges::find(rules, id, &Rule::id) != rules.end();
}

bool CheckRuleId(const Field& field, Part part, std::span<const std::string_view> known, Report& report) {
  const std::string_view id = part == Part::kKey ? field.key() : field.string();
  if (std::ranges::find(known, id) != known.end()) return true;
  const auto nearest = NearestMatch(id, known);
  Finding& finding =
      report.Add(validation::kPolicyUnknownRule, field, fmt::format("there is no rule {}", Quote(id)),
                 nearest ? fmt::format("did you mean {}?", Quote(*nearest))
                         : "use an id that `scalegate explain` lists");
  finding.part = part;
  if (const auto meant = SoleNearMiss(id, known)) {
    finding.edit = part == Part::kKey ? Edit::Rename(field.path(), std::string(*meant))
                                      : Edit::Set(field.path(), *meant);
  }
  return false;
}

void ReadRules(const Field& rules, ScalingPolicy& policy, Report& report) {
  if (!HasType(rules, Type::kObject, report)) return;
  for (const Member& member : rules.value().members()) {
    const Field entry = rules.Child(member);
    if (CheckRuleId(entry, Part::kKey, RuleIds(), report) &&
        HasRule(validation::kPolicyDefinitionRules.rules, member.key)) {
      report.Add(validation::kPolicyNoEffect, entry,
                 fmt::format("{} judges policies, and no policy applies to a policy", Quote(member.key)),
                 "remove it");
    }
    if (const auto choice = ReadChoice(entry, kActionNames, report))
      policy.rules[member.key] = kActions[*choice];
  }
}

std::optional<std::vector<std::string>> ReadNames(const Field& list, Report& report) {
  if (!list.present()) return std::nullopt;
  std::vector<std::string> names;
  for (const Field& item : ReadItems(list, Type::kString, report)) names.emplace_back(item.string());
  return names;
}

Limits ReadLimits(const Field& limits, Report& report) {
  if (!HasType(limits, Type::kObject, report)) return {};
  return {.max_replicas = ReadCount(limits["maxReplicas"], 1, report),
          .namespace_replicas = ReadCount(limits["namespaceReplicas"], 0, report),
          .min_polling_interval = ReadCount(limits["minPollingInterval"], 0, report),
          .trigger_types = ReadNames(limits["triggerTypes"], report),
          .cluster_authentications = ReadNames(limits["clusterAuthentications"], report)};
}

defaults::CentralDefaults ReadDefaults(const Field& field, const Limits& limits, Report& report) {
  if (!HasType(field, Type::kObject, report)) return {};
  const defaults::CentralDefaults defaults{.max_replicas = ReadCount(field["maxReplicas"], 1, report),
                                           .polling_interval = ReadCount(field["pollingInterval"], 1, report),
                                           .cooldown_period = ReadCount(field["cooldownPeriod"], 0, report)};
  const auto check_cap = [&](std::string_view name, std::optional<int64_t> cap) {
    if (!cap || defaults.max_replicas <= cap) return;
    report
        .Add(validation::kPolicyDefaultBreaksLimit, field["maxReplicas"],
             fmt::format("{} is above limits.{} ({})", *defaults.max_replicas, name, *cap),
             fmt::format("use {} or less, or raise the limit", *cap))
        .RestsOn(name)
        .RestsOn(*cap);
  };
  check_cap("maxReplicas", limits.max_replicas);
  check_cap("namespaceReplicas", limits.namespace_replicas);
  if (defaults.polling_interval && defaults.polling_interval < limits.min_polling_interval) {
    report
        .Add(validation::kPolicyDefaultBreaksLimit, field["pollingInterval"],
             fmt::format("{} is below limits.minPollingInterval ({})", *defaults.polling_interval,
                         *limits.min_polling_interval),
             fmt::format("use {} or more, or lower the limit", *limits.min_polling_interval))
        .RestsOn(*limits.min_polling_interval);
  }
  return defaults;
}

std::optional<cel::Program> ReadExpression(const Field& expression, Report& report) {
  if (Trim(expression.string()).empty()) {
    report.Add(validation::kPolicyExpression, expression, "the validation has no expression",
               R"(write a condition as a string, such as "scaling.max <= 10")");
    return std::nullopt;
  }
  auto compiled =
      cel::Program::Compile(expression.string(), DeclaredVariables(), {.result = cel::Kind::kBool});
  if (auto* program = std::get_if<cel::Program>(&compiled)) return std::move(*program);
  const cel::Error& error = std::get<cel::Error>(compiled);
  report.Add(
      validation::kPolicyExpression, expression,
      fmt::format("at {}:{}, {}", error.line, error.column, Printable(error.message, kMaxMessageCharacters)),
      error.advice.empty() ? "correct the expression at that line and column" : error.advice);
  return std::nullopt;
}

// Returns every name, also of those that do not compile, so that one fault is not reported twice.
std::vector<std::string_view> ReadValidations(const Field& list, ScalingPolicy& policy, Report& report) {
  std::vector<Field> items = ReadItems(list, Type::kObject, report);
  if (items.size() > kMaxValidations) {
    report
        .Add(validation::kPolicyValue, list,
             fmt::format("{} validations are too many for one policy", items.size()),
             fmt::format("split it into policies of at most {}", kMaxValidations))
        .RestsOn(items.size());
    items.erase(items.begin() + kMaxValidations, items.end());
  }
  std::vector<std::string_view> names;
  for (const Field& item : items) {
    const std::string_view name = item["name"].string();
    if (name.empty()) {
      report.Add(validation::kPolicyValue, item["name"],
                 "the validation has no name for messages and exemptions to use",
                 R"(give it one, such as "gpu-cap")");
    } else if (std::ranges::find(names, name) != names.end()) {
      report.Add(validation::kPolicyValue, item["name"],
                 fmt::format("another validation is named {} too", Quote(name)), "rename one of them");
    }
    names.push_back(name);
    HasType(item["message"], Type::kString, report);
    if (auto program = ReadExpression(item["expression"], report)) {
      const std::string_view message = Trim(item["message"].string());
      const std::string text = message.empty()
                                   ? fmt::format("`{}` is false", Trim(item["expression"].string()))
                                   : std::string(message);
      policy.validations.push_back(
          {std::string(name), Printable(text, kMaxMessageCharacters), std::move(*program)});
    }
  }
  return names;
}

std::string ReadExemptName(const Field& field, Report& report) {
  if (HasType(field, Type::kString, report) && !IsDnsSubdomain(field.string())) {
    report.Add(validation::kPolicyValue, field, fmt::format("{} is not a name", Quote(field.string())),
               fmt::format("write one exact {0}, or leave the field out to match any {0}", field.key()));
  }
  return std::string(field.string());
}

Exemption ReadExemption(const Field& item, const ScalingPolicy& policy,
                        std::span<const std::string_view> known, Report& report) {
  Exemption exemption;
  exemption.ns = ReadExemptName(item["namespace"], report);
  exemption.name = ReadExemptName(item["name"], report);
  std::vector<std::string_view> kinds;
  for (const KindInfo& info : JudgedKinds()) {
    if (info.kind != Kind::kScalingPolicy) kinds.push_back(info.name);
  }
  if (const auto kind = ReadChoice(item["kind"], kinds, report)) exemption.kind = kinds[*kind];

  if (const Field rules = item["rules"]; rules.value().is_array() && rules.value().items().empty()) {
    report.Add(validation::kPolicyValue, rules, "an empty list could mean no rule or every rule",
               "list the rules, or leave the field out to mean all of them");
  }
  for (const Field& rule : ReadItems(item["rules"], Type::kString, report)) {
    const std::string_view id = rule.string();
    exemption.rules.emplace_back(id);
    if (!CheckRuleId(rule, Part::kValue, known, report) || policy.rules.contains(id) ||
        HasRule(validation::kLimitRules.rules, id))
      continue;
    if (std::ranges::count(known, id) == std::ranges::count(RuleIds(), id)) {  // No validation has that name.
      report.Add(
          validation::kPolicyNoEffect, rule,
          fmt::format("this policy does not set {}, so there is nothing of its own to lift", Quote(id)),
          "to relax a built-in rule, set it under spec.rules in a policy that selects the object");
    }
  }

  if (const Field expires = item["expires"]; HasType(expires, Type::kString, report)) {
    exemption.expires_text = expires.string();
    if (const std::optional<Instant> time = ParseInstant(expires.string())) {
      exemption.expires = time->seconds;
    } else {
      report.Add(validation::kPolicyValue, expires,
                 fmt::format("{} is not an RFC 3339 time", Quote(expires.string())),
                 R"(write one such as "2030-01-01T00:00:00Z")");
    }
  }
  return exemption;
}

}  // namespace

bool Exemption::MatchesObject(const ObjectKey& object) const {
  return (ns.empty() || ns == object.ns) && (kind.empty() || kind == object.kind) &&
         (name.empty() || name == object.name);
}

bool Exemption::CoversRule(std::string_view rule, std::string_view validation) const {
  return rules.empty() ||
         std::ranges::any_of(rules, [&](const std::string& id) { return id == rule || id == validation; });
}

bool Exemption::ExpiredAt(std::chrono::system_clock::time_point now) const {
  // In seconds, since the clock's nanoseconds end before the year 9999 that people write for "never".
  return expires && std::chrono::floor<std::chrono::seconds>(now) >= *expires;
}

ScalingPolicy ReadPolicy(const Field& root, Report& report) {
  ScalingPolicy policy;
  policy.name = root["metadata"]["name"].string();
  const Field spec = root["spec"];
  if (!HasType(spec, Type::kObject, report)) return policy;
  policy.namespace_selector = ReadSelector(spec["namespaceSelector"], report);
  policy.object_selector = ReadSelector(spec["objectSelector"], report);
  if (const auto choice = ReadChoice(spec["action"], std::span(kActionNames).first(3), report)) {
    policy.action = *kActions[*choice];
  }
  ReadRules(spec["rules"], policy, report);
  policy.limits = ReadLimits(spec["limits"], report);
  policy.defaults = ReadDefaults(spec["defaults"], policy.limits, report);
  std::vector<std::string_view> known = ReadValidations(spec["validations"], policy, report);
  known.insert(known.end(), RuleIds().begin(), RuleIds().end());
  for (const Field& item : ReadItems(spec["exemptions"], Type::kObject, report)) {
    policy.exemptions.push_back(ReadExemption(item, policy, known, report));
  }
  return policy;
}

}  // namespace scalegate::policy
