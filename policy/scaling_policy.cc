#include "policy/scaling_policy.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "base/wording.h"
#include "policy/rule_table.h"
#include "policy/rules.h"
#include "policy/typed_fields.h"
#include "policy/unknown_fields.h"
#include "policy/variables.h"

namespace scalegate::policy {
namespace {

using Type = Value::Type;

// Bounds the time that one policy takes to compile and to apply.
constexpr size_t kMaxValidations = 64;

constexpr std::array<std::string_view, 4> kActionNames = {"Deny", "Warn", "Audit", "Ignore"};
constexpr std::array<Action, 4> kActions = {Severity::kDeny, Severity::kWarn, Severity::kAudit, std::nullopt};

const std::vector<std::string_view>& RuleIds() {
  static const std::vector<std::string_view> ids = [] {
    std::vector<std::string_view> all;
    for (const Rule* rule : AllRules()) all.push_back(rule->id);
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
  Finding& finding = report.Add(kPolicyUnknownRule, field, fmt::format("there is no rule {}", Quote(id)),
                                nearest ? fmt::format("did you mean {}?", Quote(*nearest))
                                        : "use an id that `scalegate explain` lists");
  finding.part = part;
  if (const auto meant = SoleNearMiss(id, known)) {
    finding.edit = part == Part::kKey ? Edit::Rename(field.path(), std::string(*meant))
                                      : Edit::Set(field.path(), *meant);
  }
  return false;
}

std::optional<Severity> ReadAction(const Field& field, Report& report) {
  const std::optional<size_t> choice = ReadChoice(field, std::span(kActionNames).first(3), report);
  return choice ? kActions[*choice] : std::nullopt;
}

bool IsSelectable(const KindInfo& info) { return info.kind != Kind::kScalingPolicy; }
bool IsScaler(const KindInfo& info) { return !info.scaler.max.empty(); }

std::optional<Kind> ReadKind(const Field& field, bool (*eligible)(const KindInfo&), Report& report) {
  Kinds kinds;
  std::vector<std::string_view> names;
  for (const KindInfo& info : JudgedKinds()) {
    if (!eligible(info)) continue;
    kinds.push_back(info.kind);
    names.push_back(info.name);
  }
  const std::optional<size_t> choice = ReadChoice(field, names, report);
  return choice ? std::optional(kinds[*choice]) : std::nullopt;
}

// For a list whose absence means all.
std::vector<Field> ReadSubset(const Field& list, std::string_view noun, Report& report) {
  if (list.value().is_array() && list.value().items().empty()) {
    report.Add(kPolicyValue, list, fmt::format("an empty list could mean no {0} or every {0}", noun),
               fmt::format("list the {}s, or leave the field out to mean all of them", noun));
  }
  return ReadItems(list, Type::kString, report);
}

Kinds ReadKinds(const Field& list, bool (*eligible)(const KindInfo&), Report& report) {
  Kinds kinds;
  for (const Field& item : ReadSubset(list, "kind", report)) {
    if (const std::optional<Kind> kind = ReadKind(item, eligible, report)) kinds.push_back(*kind);
  }
  return kinds;
}

void ReadRules(const Field& rules, ScalingPolicy& policy, Report& report) {
  if (!HasType(rules, Type::kObject, report)) return;
  for (const Member& member : rules.value().members()) {
    const Field entry = rules.Child(member);
    if (CheckRuleId(entry, Part::kKey, RuleIds(), report) && HasRule(kDefinitionRules.rules, member.key)) {
      report.Add(kPolicyNoEffect, entry,
                 fmt::format("{} checks ScalingPolicies themselves, so a policy cannot change it",
                             Quote(member.key)),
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
        .Add(kPolicyDefaultBreaksLimit, field["maxReplicas"],
             fmt::format("{} is above limits.{} ({})", *defaults.max_replicas, name, *cap),
             fmt::format("use {} or less, or raise the limit", *cap))
        .RestsOn(name)
        .RestsOn(*cap);
  };
  check_cap("maxReplicas", limits.max_replicas);
  check_cap("namespaceReplicas", limits.namespace_replicas);
  if (defaults.polling_interval && defaults.polling_interval < limits.min_polling_interval) {
    report
        .Add(kPolicyDefaultBreaksLimit, field["pollingInterval"],
             fmt::format("{} is below limits.minPollingInterval ({})", *defaults.polling_interval,
                         *limits.min_polling_interval),
             fmt::format("use {} or more, or lower the limit", *limits.min_polling_interval))
        .RestsOn(*limits.min_polling_interval);
  }
  return defaults;
}

struct CompileCost {
  uint64_t limit;
  uint64_t spent = 0;
};

// Adds to `cost`, and compiles nothing more once that is past its limit.
std::optional<cel::Program> ReadExpression(const Field& expression, cel::Kind result, CompileCost& cost,
                                           Report& report) {
  if (cost.spent > cost.limit) return std::nullopt;
  auto compiled = cel::Program::Compile(expression.string(), DeclaredVariables(),
                                        {.result = result, .compile_cost = &cost.spent});
  if (cost.spent > cost.limit) {
    report.Add(kPolicyExpression, expression,
               fmt::format("the policy's expressions up to here cost more than {} to compile", cost.limit),
               "use smaller repeat counts in patterns, or split the policy");
    return std::nullopt;
  }
  if (auto* program = std::get_if<cel::Program>(&compiled)) return std::move(*program);
  const cel::Error& error = std::get<cel::Error>(compiled);
  report.Add(
      kPolicyExpression, expression,
      fmt::format("at {}:{}, {}", error.line, error.column, Printable(error.message, kMaxMessageCharacters)),
      error.advice.empty() ? "correct the expression at that line and column" : error.advice);
  return std::nullopt;
}

std::optional<Validation> ReadValidation(const Field& item, const Kinds& selected, CompileCost& cost,
                                         Report& report) {
  Kinds kinds = ReadKinds(item["kinds"], IsScaler, report);
  std::vector<Kind> checked;
  for (const KindInfo& info : JudgedKinds()) {
    if (IsScaler(info) && Includes(kinds, info.kind) && Includes(selected, info.kind))
      checked.push_back(info.kind);
  }
  if (!kinds.empty() && checked.empty()) {
    report.Add(kPolicyNoEffect, item["kinds"], "the policy selects none of these kinds",
               "add one of them to spec.kinds, or remove the validation");
  }
  const Field expression = item["expression"];
  std::optional<cel::Program> program;
  if (Trim(expression.string()).empty()) {
    report.Add(kPolicyExpression, expression, "the validation has no expression",
               R"(write a condition as a string, such as "scaling.max <= 10")");
  } else {
    program = ReadExpression(expression, cel::Kind::kBool, cost, report);
    if (program) CheckFieldReads(expression, *program, checked, report);
  }

  HasType(item["message"], Type::kString, report);
  std::optional<cel::Program> message_program;
  if (const Field text = item["messageExpression"]; HasType(text, Type::kString, report)) {
    message_program = ReadExpression(text, cel::Kind::kString, cost, report);
    if (message_program) CheckFieldReads(text, *message_program, checked, report);
  }
  const std::optional<Severity> action = ReadAction(item["action"], report);
  if (!program) return std::nullopt;
  return Validation{.name = std::string(item["name"].string()),
                    .kinds = std::move(kinds),
                    .expression = Printable(Trim(expression.string()), kMaxMessageCharacters),
                    .program = std::move(*program),
                    .message = Printable(Trim(item["message"].string()), kMaxMessageCharacters),
                    .message_program = std::move(message_program),
                    .action = action};
}

// Returns every name, also of those that do not compile, so that one fault is not reported twice.
std::vector<std::string_view> ReadValidations(const Field& list, ScalingPolicy& policy, CompileCost cost,
                                              Report& report) {
  std::vector<Field> items = ReadItems(list, Type::kObject, report);
  if (items.size() > kMaxValidations) {
    report
        .Add(kPolicyValue, list, fmt::format("{} validations are too many for one policy", items.size()),
             fmt::format("split it into policies of at most {}", kMaxValidations))
        .RestsOn(items.size());
    items.erase(items.begin() + kMaxValidations, items.end());
  }
  std::vector<std::string_view> names;

  for (const Field& item : items) {
    const std::string_view name = item["name"].string();
    if (name.empty()) {
      report.Add(kPolicyValue, item["name"], "the validation has no name for messages and exemptions to use",
                 R"(give it one, such as "gpu-cap")");
    } else if (std::ranges::find(names, name) != names.end()) {
      report.Add(kPolicyValue, item["name"], fmt::format("another validation is named {} too", Quote(name)),
                 "rename one of them");
    }
    names.push_back(name);
    if (auto read = ReadValidation(item, policy.kinds, cost, report))
      policy.validations.push_back(std::move(*read));
  }
  return names;
}

std::string ReadExemptName(const Field& field, Report& report) {
  if (HasType(field, Type::kString, report) && !IsDnsSubdomain(field.string())) {
    report.Add(kPolicyValue, field, fmt::format("{} is not a name", Quote(field.string())),
               fmt::format("write one exact {0}, or leave the field out to match any {0}", field.key()));
  }
  return std::string(field.string());
}

std::vector<std::string> ReadRequesters(const Field& list, std::string_view noun, Report& report) {
  std::vector<std::string> names;
  for (const Field& item : ReadSubset(list, noun, report)) names.emplace_back(item.string());
  return names;
}

void ReadExemptLimits(const Field& field, const ScalingPolicy& policy, Exemption& exemption, Report& report) {
  if (!field.present()) return;
  exemption.limits = ReadLimits(field, report);
  for (const std::string_view id : exemption.limits.RuleIds()) exemption.rules.emplace_back(id);
  Limits loosened = policy.limits;
  loosened.Loosen(exemption.limits);
  if (field.value().is_object() && exemption.limits == Limits()) {
    // Read as absent, a misspelt limit would leave an exemption from everything.
    report.Add(kPolicyValue, field, "the exemption's limits set no limit",
               "set one, such as maxReplicas, or leave the field out to lift limits entirely");
  } else if (loosened == policy.limits) {
    report.Add(kPolicyNoEffect, field, "these limits loosen none of the policy's own",
               "to tighten a limit, write a policy that selects the object");
  }
}

Exemption ReadExemption(const Field& item, const ScalingPolicy& policy,
                        std::span<const std::string_view> known, Report& report) {
  Exemption exemption;
  exemption.users = ReadRequesters(item["users"], "user", report);
  exemption.groups = ReadRequesters(item["groups"], "group", report);
  ReadExemptLimits(item["limits"], policy, exemption, report);
  if (const auto kind = ReadKind(item["kind"], IsSelectable, report)) exemption.kind = Info(*kind).name;
  for (const Field& rule : ReadSubset(item["rules"], "rule", report)) {
    const std::string_view id = rule.string();
    exemption.rules.emplace_back(id);
    if (!CheckRuleId(rule, Part::kValue, known, report) || policy.rules.contains(id) ||
        HasRule(kLimitRules.rules, id))
      continue;
    if (std::ranges::count(known, id) == std::ranges::count(RuleIds(), id)) {  // No validation has that name.
      report.Add(kPolicyNoEffect, rule,
                 fmt::format("this policy does not set {}, so the exemption has no effect", Quote(id)),
                 "to relax a built-in rule, set it under spec.rules in a policy that selects the object");
    }
  }

  if (const Field expires = item["expires"]; HasType(expires, Type::kString, report)) {
    exemption.expires_text = expires.string();
    if (const std::optional<Instant> time = ParseInstant(expires.string())) {
      exemption.expires = time->seconds;
    } else {
      report.Add(kPolicyValue, expires, fmt::format("{} is not an RFC 3339 time", Quote(expires.string())),
                 R"(write one such as "2030-01-01T00:00:00Z")");
    }
  }
  return exemption;
}

}  // namespace

std::vector<std::string_view> Limits::RuleIds() const {
  std::vector<std::string_view> ids;
  if (max_replicas) ids.push_back(kMaxReplicas.id);
  if (namespace_replicas) ids.push_back(kNamespaceReplicas.id);
  if (min_polling_interval) ids.push_back(kMinPollingInterval.id);
  if (trigger_types) ids.push_back(kTriggerTypes.id);
  if (cluster_authentications) ids.push_back(kClusterAuthentications.id);
  return ids;
}

void Limits::Loosen(const Limits& other) {
  if (max_replicas) max_replicas = std::max(max_replicas, other.max_replicas);
  if (namespace_replicas) namespace_replicas = std::max(namespace_replicas, other.namespace_replicas);
  if (other.min_polling_interval)
    min_polling_interval = std::min(min_polling_interval, other.min_polling_interval);
  for (const auto list : {&Limits::trigger_types, &Limits::cluster_authentications}) {
    if (!(this->*list) || !(other.*list)) continue;
    std::vector<std::string>& permitted = *(this->*list);
    for (const std::string& name : *(other.*list)) {
      if (std::ranges::count(permitted, name) == 0) permitted.push_back(name);
    }
  }
}

ScalingPolicy ReadPolicy(const Field& root, uint64_t max_compile_cost, Report& report) {
  ScalingPolicy policy;
  policy.name = root["metadata"]["name"].string();
  const Field spec = root["spec"];
  if (!HasType(spec, Type::kObject, report)) return policy;
  policy.kinds = ReadKinds(spec["kinds"], IsSelectable, report);
  policy.namespace_selector = ReadSelector(spec["namespaceSelector"], report);
  policy.object_selector = ReadSelector(spec["objectSelector"], report);
  policy.action = ReadAction(spec["action"], report).value_or(Severity::kDeny);
  ReadRules(spec["rules"], policy, report);
  policy.limits = ReadLimits(spec["limits"], report);
  policy.http_scaler_addresses =
      ReadNames(spec["limits"]["httpScalerAddresses"], report).value_or(std::vector<std::string>());
  policy.defaults = ReadDefaults(spec["defaults"], policy.limits, report);
  std::vector<std::string_view> known =
      ReadValidations(spec["validations"], policy, {max_compile_cost}, report);
  known.insert(known.end(), RuleIds().begin(), RuleIds().end());
  for (const Field& item : ReadItems(spec["exemptions"], Type::kObject, report)) {
    std::pair object{ReadExemptName(item["namespace"], report), ReadExemptName(item["name"], report)};
    policy.exemptions.emplace(std::move(object), ReadExemption(item, policy, known, report));
  }
  return policy;
}

}  // namespace scalegate::policy
