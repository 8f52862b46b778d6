#include "policy/policy_set.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "document/json/json.h"
#include "inventory/scalers.h"
#include "policy/limits.h"
#include "policy/policy_index.h"
#include "policy/scaling_policy.h"
#include "policy/validations.h"
#include "validation/policy/rules.h"

namespace scalegate::policy {
namespace {

// What all the validations of one policy may cost in one review. Each policy has its own, so that a costly
// one cannot fail another.
constexpr uint64_t kPolicyBudget = 10 * cel::kDefaultBudget;

using Policies = std::vector<const ScalingPolicy*>;

// An exemption also covers the scalers made from its object, without which that object could not scale.
bool Covers(const Exemption& exemption, const PolicyInput& input, const Rule& rule,
            std::string_view validation) {
  const ObjectKey& key = input.subject.key();
  if (!exemption.CoversRule(rule.id, validation) || (!exemption.ns.empty() && exemption.ns != key.ns))
    return false;
  if (exemption.MatchesObject(key)) return true;
  const std::optional<inventory::Scaler> self = inventory::SummarizeScaler(input.subject);
  if (!self) return false;
  bool inherited = false;
  input.cluster.VisitScalersOf(self->target, [&](inventory::Summary&& summary) {
    const inventory::Scaler& other = std::get<inventory::Scaler>(summary);
    inherited = inventory::IsMadeFrom(*self, other) && exemption.MatchesObject(other.key);
    return !inherited;
  });
  return inherited;
}

bool IsExempt(const ScalingPolicy& policy, const PolicyInput& input, const Rule& rule,
              std::string_view validation = {}) {
  return std::ranges::any_of(policy.exemptions, [&](const Exemption& exemption) {
    return !exemption.ExpiredAt(input.now) && Covers(exemption, input, rule, validation);
  });
}

// What a policy does about a breach of one of its own limits or validations.
Action OwnAction(const ScalingPolicy& policy, const PolicyInput& input, const Rule& rule,
                 std::string_view validation = {}) {
  if (IsExempt(policy, input, rule, validation)) return std::nullopt;
  const auto entry = policy.rules.find(rule.id);
  return entry != policy.rules.end() ? entry->second : policy.action;
}

void NamePolicy(const ScalingPolicy& policy, const PolicyInput& input, std::string_view validation,
                Finding& finding) {
  finding.policy = policy.name;
  const auto expired = std::ranges::find_if(policy.exemptions, [&](const Exemption& exemption) {
    return exemption.ExpiredAt(input.now) && Covers(exemption, input, *finding.rule, validation);
  });
  if (expired != policy.exemptions.end()) {
    finding.fix += fmt::format(" (an exemption expired at {})", expired->expires_text);
  }
}

// Gives a built-in finding the strictest severity that a policy asks for. False if it is to be ignored.
bool OverrideSeverity(const Policies& matching, const PolicyInput& input, Finding& finding) {
  const ScalingPolicy* strictest = nullptr;
  Action action;
  for (const ScalingPolicy* policy : matching) {
    const auto entry = policy->rules.find(finding.rule->id);
    if (entry == policy->rules.end()) continue;
    // An exemption undoes what its policy tightened, and never what it relaxed.
    if (entry->second >= finding.severity && IsExempt(*policy, input, *finding.rule)) continue;
    if (strictest == nullptr || entry->second > action) {
      strictest = policy;
      action = entry->second;
    }
  }
  if (strictest == nullptr || action == finding.severity) return true;
  if (!action) return false;
  finding.severity = *action;
  NamePolicy(*strictest, input, {}, finding);
  return true;
}

void AddOwnFindings(Matches& matches, const PolicyInput& input, const Bounds& bounds, Report& report) {
  std::optional<LimitChecker> limits;  // Made for the first policy that has any.
  ValidationChecker validations(input, bounds);
  for (const ScalingPolicy* policy : matches.policies) {
    const auto add = [&](Finding& finding, std::string_view validation) {
      const Action action = OwnAction(*policy, input, *finding.rule, validation);
      if (!action) return;
      finding.severity = std::min(finding.severity, *action);
      NamePolicy(*policy, input, validation, finding);
      report.findings().push_back(std::move(finding));
    };
    if (policy->limits != Limits()) {
      if (!limits) limits.emplace(input, bounds);
      Report breaches;
      limits->Check(policy->limits, breaches);
      for (Finding& finding : breaches.findings()) add(finding, {});
    }
    uint64_t budget = kPolicyBudget;
    bool lacks_namespace = false;
    for (const Validation& validation : policy->validations) {
      if (!Includes(validation.kinds, input.subject.kind())) continue;
      // Exempt from a validation is exempt from its errors too.
      if (IsExempt(*policy, input, validation::kValidationFailed, validation.name)) continue;
      ValidationResult result = validations.Check(validation, budget);
      if (result.finding) add(*result.finding, validation.name);
      lacks_namespace = lacks_namespace || result.lacks_namespace;
    }
    if (lacks_namespace && matches.undecided.size() < kMaxUndecided)
      matches.undecided.push_back(policy->name);
  }
}

struct CompiledPolicy {
  std::string spec;  // As JSON, to tell whether it has changed.
  ScalingPolicy policy;
  std::string fault{};  // Why it is invalid, if it is.
};

std::shared_ptr<const CompiledPolicy> Compile(const Value& object, std::string spec) {
  Report report;
  // The cost is bounded at admission. A policy that was stored before that bound must stay in force.
  CompiledPolicy compiled = {std::move(spec), ReadPolicy(Field(object), UINT64_MAX, report)};
  const auto fault = std::ranges::find(report.findings(), Severity::kDeny, &Finding::severity);
  if (fault != report.findings().end()) {
    compiled.fault = fmt::format("{}: {}; {}", fault->field.ToString(), fault->message, fault->fix);
  }
  return std::make_shared<const CompiledPolicy>(std::move(compiled));
}

}  // namespace

struct PolicySet::Compiled {
  std::map<std::string_view, std::shared_ptr<const CompiledPolicy>> by_name;
  PolicyIndex index;  // The valid ones.
  std::vector<Skipped> skipped;
  std::set<std::string_view> set_by_namespace;  // The rules whose severity depends on a namespaceSelector.
  bool has_namespace_budget = false;
};

PolicySet::PolicySet() : compiled_(std::make_shared<Compiled>()) {}

PolicySet::PolicySet(std::span<const Value> objects, const PolicySet& previous) {
  // Of manifests with one name, the last is what applying them would leave.
  std::map<std::string_view, const Value*> by_name;
  for (const Value& object : objects) by_name[object["metadata"]["name"].string()] = &object;

  auto compiled = std::make_shared<Compiled>();
  for (const auto& [name, object] : by_name) {
    std::string spec = ToJson((*object)["spec"]);
    const auto known = previous.compiled_->by_name.find(name);
    const bool unchanged = known != previous.compiled_->by_name.end() && known->second->spec == spec;
    const std::shared_ptr<const CompiledPolicy> entry =
        unchanged ? known->second : Compile(*object, std::move(spec));
    const ScalingPolicy& policy = entry->policy;
    compiled->by_name.emplace_hint(compiled->by_name.end(), policy.name, entry);
    if (!entry->fault.empty()) {
      compiled->skipped.push_back({policy.name, entry->fault});
      continue;
    }
    compiled->index.Add({entry, &policy});
    compiled->has_namespace_budget |= policy.limits.namespace_replicas.has_value();
    if (policy.namespace_selector.requirements.empty()) continue;
    for (const auto& rule : policy.rules) compiled->set_by_namespace.insert(rule.first);
  }
  compiled_ = std::move(compiled);
}

size_t PolicySet::size() const { return compiled_->index.size(); }

bool PolicySet::has_namespace_budget() const { return compiled_->has_namespace_budget; }

const std::vector<PolicySet::Skipped>& PolicySet::skipped() const { return compiled_->skipped; }

defaults::CentralDefaults PolicySet::DefaultsFor(const PolicyInput& input) const {
  defaults::CentralDefaults defaults;
  std::optional<int64_t> shortest_interval;
  for (const ScalingPolicy* policy : compiled_->index.Find(input.subject, input.cluster).policies) {
    if (!defaults.max_replicas) defaults.max_replicas = policy->defaults.max_replicas;
    if (!defaults.polling_interval) defaults.polling_interval = policy->defaults.polling_interval;
    if (!defaults.cooldown_period) defaults.cooldown_period = policy->defaults.cooldown_period;
    const Limits& limits = policy->limits;
    if (limits.max_replicas && OwnAction(*policy, input, validation::kMaxReplicas) == Severity::kDeny) {
      defaults.replica_cap = std::min(defaults.replica_cap.value_or(INT64_MAX), *limits.max_replicas);
    }
    if (limits.min_polling_interval &&
        OwnAction(*policy, input, validation::kMinPollingInterval) == Severity::kDeny) {
      shortest_interval = std::max(shortest_interval, limits.min_polling_interval);
    }
  }
  // One policy's default must not get the object denied by another.
  if (defaults.polling_interval)
    defaults.polling_interval = std::max(defaults.polling_interval, shortest_interval);
  return defaults;
}

std::vector<std::string> PolicySet::Apply(const PolicyInput& input, Report& report) const {
  if (size() == 0) return {};
  Matches matches = compiled_->index.Find(input.subject, input.cluster);
  std::vector<Finding> kept;
  for (Finding& finding : report.findings()) {
    if (!OverrideSeverity(matches.policies, input, finding)) continue;
    // The cache may lack a namespace label that would relax the rule, so it is read before a denial stands.
    if (finding.severity == Severity::kDeny && compiled_->set_by_namespace.contains(finding.rule->id)) {
      finding.basis = std::max(finding.basis, Basis::kCluster);
    }
    kept.push_back(std::move(finding));
  }
  report.findings() = std::move(kept);

  if (matches.policies.empty()) return std::move(matches.undecided);
  if (const std::optional<Bounds> bounds = LimitedBounds(input.subject))
    AddOwnFindings(matches, input, *bounds, report);
  return std::move(matches.undecided);
}

std::vector<std::string> PolicySet::Undecided(const PolicyInput& input) const {
  return compiled_->index.Find(input.subject, input.cluster).undecided;
}

std::optional<int64_t> PolicySet::NamespaceBudget(const PolicyInput& input) const {
  std::optional<int64_t> lowest;
  for (const ScalingPolicy* policy : compiled_->index.Find(input.subject, input.cluster).policies) {
    const std::optional<int64_t> budget = policy->limits.namespace_replicas;
    if (budget && OwnAction(*policy, input, validation::kNamespaceReplicas) == Severity::kDeny) {
      lowest = std::min(lowest.value_or(INT64_MAX), *budget);
    }
  }
  const std::optional<Bounds> bounds = lowest ? LimitedBounds(input.subject) : std::nullopt;
  return bounds && LimitChecker(input, *bounds).AddsToNamespace() ? lowest : std::nullopt;
}

}  // namespace scalegate::policy
