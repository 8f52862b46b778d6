#include "policy/policy_set.h"

#include <algorithm>

#include <fmt/core.h>

#include "inventory/scalers.h"
#include "policy/limits.h"
#include "policy/scaling_policy.h"
#include "policy/validations.h"
#include "validation/policy/rules.h"

namespace scalegate::policy {
namespace {

// What all the validations of one policy may cost in one review. Each policy has its own, so that a costly
// one cannot fail another.
constexpr uint64_t kPolicyBudget = 10 * cel::kDefaultBudget;

// The API server gives every namespace this label, so it is known without a look-up.
constexpr std::string_view kNamespaceNameLabel = "kubernetes.io/metadata.name";

using Policies = std::vector<const ScalingPolicy*>;

// Looks the namespace up only if a selector needs its labels.
class Matcher {
 public:
  explicit Matcher(const PolicyInput& input)
      : input_(input), labels_(input.subject.object()["metadata"]["labels"]) {}

  bool Matches(const ScalingPolicy& policy) {
    return std::ranges::all_of(policy.object_selector.requirements,
                               [&](const auto& requirement) { return ObjectMeets(requirement); }) &&
           std::ranges::all_of(policy.namespace_selector.requirements,
                               [&](const auto& requirement) { return NamespaceMeets(requirement); });
  }

 private:
  bool ObjectMeets(const LabelSelector::Requirement& requirement) const {
    const Value& label = labels_[requirement.key];
    return requirement.MetBy(label.is_null() ? std::nullopt : std::optional(label.string()));
  }

  bool NamespaceMeets(const LabelSelector::Requirement& requirement) {
    const std::string& name = input_.subject.key().ns;
    if (name.empty()) return false;
    if (requirement.key == kNamespaceNameLabel) return requirement.MetBy(name);
    if (namespace_ == nullptr) namespace_ = input_.cluster.FindNamespace(name).found;
    if (namespace_ == nullptr) return false;  // Even NotIn would be a guess.
    const inventory::Labels& labels = namespace_->labels;
    const auto label = labels.find(requirement.key);
    return requirement.MetBy(label == labels.end() ? std::nullopt
                                                   : std::optional<std::string_view>(label->second));
  }

  const PolicyInput& input_;
  const Value& labels_;
  const inventory::Namespace* namespace_ = nullptr;
};

Policies Matching(const std::vector<ScalingPolicy>& policies, const PolicyInput& input) {
  // No policy applies to a policy, so none can block a repair.
  if (policies.empty() || input.subject.kind() == Kind::kScalingPolicy) return {};
  Policies matching;
  matching.reserve(policies.size());
  Matcher matcher(input);
  for (const ScalingPolicy& policy : policies) {
    if (matcher.Matches(policy)) matching.push_back(&policy);
  }
  return matching;
}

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
  input.cluster.inventory().VisitScalersOf(self->target, [&](inventory::Summary&& summary) {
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

// The cache may lack a namespace label that would relax the rule, so the namespace is read before a denial.
void RequireLiveLabels(const std::vector<ScalingPolicy>& policies, Finding& finding) {
  const auto may_relax = [&](const ScalingPolicy& policy) {
    return !policy.namespace_selector.requirements.empty() && policy.rules.contains(finding.rule->id);
  };
  if (finding.severity == Severity::kDeny && std::ranges::any_of(policies, may_relax)) {
    finding.basis = std::max(finding.basis, Basis::kCluster);
  }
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

void AddOwnFindings(const Policies& matching, const PolicyInput& input, const Bounds& bounds,
                    Report& report) {
  LimitChecker limits(input, bounds);
  ValidationChecker validations(input, bounds);
  for (const ScalingPolicy* policy : matching) {
    const auto add = [&](Finding& finding, std::string_view validation) {
      const Action action = OwnAction(*policy, input, *finding.rule, validation);
      if (!action) return;
      finding.severity = std::min(finding.severity, *action);
      NamePolicy(*policy, input, validation, finding);
      report.findings().push_back(std::move(finding));
    };
    Report breaches;
    limits.Check(policy->limits, breaches);
    for (Finding& finding : breaches.findings()) add(finding, {});
    uint64_t budget = kPolicyBudget;
    for (const Validation& validation : policy->validations) {
      // Exempt from a validation is exempt from its errors too.
      if (IsExempt(*policy, input, validation::kValidationFailed, validation.name)) continue;
      if (auto finding = validations.Check(validation, budget)) add(*finding, validation.name);
    }
  }
}

}  // namespace

struct PolicySet::Compiled {
  std::vector<ScalingPolicy> policies;  // By name.
  std::vector<Skipped> skipped;
};

PolicySet::PolicySet() : compiled_(std::make_shared<Compiled>()) {}

PolicySet::PolicySet(std::span<const Value> objects) {
  // Of manifests with one name, the last is what applying them would leave.
  std::map<std::string_view, const Value*> by_name;
  for (const Value& object : objects) by_name[object["metadata"]["name"].string()] = &object;

  auto compiled = std::make_shared<Compiled>();
  for (const auto& [name, object] : by_name) {
    Report report;
    ScalingPolicy policy = ReadPolicy(Field(*object), report);
    const auto fault = std::ranges::find(report.findings(), Severity::kDeny, &Finding::severity);
    if (fault == report.findings().end()) {
      compiled->policies.push_back(std::move(policy));
    } else {
      compiled->skipped.push_back({std::string(name), fmt::format("{}: {}; {}", fault->field.ToString(),
                                                                  fault->message, fault->fix)});
    }
  }
  compiled_ = std::move(compiled);
}

size_t PolicySet::size() const { return compiled_->policies.size(); }

const std::vector<PolicySet::Skipped>& PolicySet::skipped() const { return compiled_->skipped; }

defaults::CentralDefaults PolicySet::DefaultsFor(const PolicyInput& input) const {
  defaults::CentralDefaults defaults;
  std::optional<int64_t> shortest_interval;
  for (const ScalingPolicy* policy : Matching(compiled_->policies, input)) {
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

void PolicySet::Apply(const PolicyInput& input, Report& report) const {
  if (compiled_->policies.empty()) return;
  const Policies matching = Matching(compiled_->policies, input);
  std::vector<Finding> kept;
  for (Finding& finding : report.findings()) {
    if (!OverrideSeverity(matching, input, finding)) continue;
    RequireLiveLabels(compiled_->policies, finding);
    kept.push_back(std::move(finding));
  }
  report.findings() = std::move(kept);

  if (matching.empty() || input.subject.IsManagedHpa() || input.subject.OnlyRoutes()) return;
  if (const std::optional<Bounds> bounds = input.subject.bounds())
    AddOwnFindings(matching, input, *bounds, report);
}

}  // namespace scalegate::policy
