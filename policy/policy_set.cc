#include "policy/policy_set.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "document/json/json.h"
#include "inventory/ceiling.h"
#include "policy/applied_policy.h"
#include "policy/limits.h"
#include "policy/policy_index.h"
#include "policy/rules.h"
#include "policy/scaling_policy.h"
#include "policy/validations.h"

namespace scalegate::policy {
namespace {

// What all the validations of one policy may cost in one review. Each policy has its own, so that a costly
// one cannot fail another.
constexpr uint64_t kPolicyBudget = 10 * cel::kDefaultBudget;

std::vector<AppliedPolicy> ApplyExemptions(const Matches& matches, const PolicyInput& input) {
  std::vector<AppliedPolicy> applied;
  applied.reserve(matches.policies.size());
  for (const ScalingPolicy* policy : matches.policies) applied.emplace_back(*policy, input);
  return applied;
}

// Gives a built-in finding the strictest severity that a policy asks for. False if it is to be ignored.
bool OverrideSeverity(std::span<const AppliedPolicy> policies, Finding& finding) {
  const AppliedPolicy* strictest = nullptr;
  Action action;
  for (const AppliedPolicy& applied : policies) {
    const auto entry = applied.policy().rules.find(finding.rule->id);
    if (entry == applied.policy().rules.end()) continue;
    // An exemption undoes what its policy tightened, and never what it relaxed.
    if (entry->second >= finding.severity && applied.IsExempt(*finding.rule)) continue;
    if (strictest == nullptr || entry->second > action) {
      strictest = &applied;
      action = entry->second;
    }
  }
  if (strictest == nullptr || action == finding.severity) return true;
  if (!action) return false;
  finding.severity = *action;
  strictest->Attribute(finding);
  return true;
}

void AddOwnFinding(const AppliedPolicy& applied, Finding finding, const Validation* validation,
                   Report& report) {
  const Action action = applied.ActionFor(*finding.rule, validation);
  if (!action) return;
  finding.severity = std::min(finding.severity, *action);
  applied.Attribute(finding, validation);
  report.findings().push_back(std::move(finding));
}

// Returns whether a validation was skipped for want of the Namespace.
bool CheckValidations(const AppliedPolicy& applied, Kind kind, bool is_from_add_on,
                      ValidationChecker& checker, Report& report) {
  uint64_t budget = kPolicyBudget;
  bool lacks_namespace = false;
  for (const Validation& validation : applied.policy().validations) {
    // Exempt from a validation is exempt from its errors too.
    if (!Includes(validation.kinds, kind) || applied.IsExempt(kValidationFailed, &validation)) continue;
    ValidationResult result = checker.Check(validation, budget);
    // The HTTPScaledObject fails in the same way, so it took an exempt user to write what is being copied.
    if (is_from_add_on && result.rests_on_copied_fields && applied.ExemptsWritersOfOwner(validation))
      continue;
    if (result.finding) AddOwnFinding(applied, *std::move(result.finding), &validation, report);
    lacks_namespace = lacks_namespace || result.lacks_namespace;
  }
  return lacks_namespace;
}

void CheckScaler(std::span<const AppliedPolicy> policies, const PolicyInput& input, Report& report,
                 std::vector<std::string>& undecided) {
  const std::optional<LimitedScaler> scaler = LimitedScaler::Of(input.subject, input.keda);
  if (!scaler) return;
  std::vector<std::string> http_scalers;
  for (const AppliedPolicy& applied : policies) {
    const std::vector<std::string>& named = applied.policy().http_scaler_addresses;
    http_scalers.insert(http_scalers.end(), named.begin(), named.end());
  }
  LimitChecker limits(input, *scaler, http_scalers);
  const Bounds scaling = {scaler->bounds.min, scaler->ceiling.pods(), scaler->bounds.min_field,
                          scaler->ceiling.highest().field};
  ValidationChecker validations(input, scaling, http_scalers);
  const bool is_from_add_on =
      inventory::IsHttpAddOnAccount(input.attributes["userInfo"]["username"].string(), http_scalers);

  for (const AppliedPolicy& applied : policies) {
    Report breaches;
    // An object that a new label brings under a policy has never been let in by it.
    limits.Check(applied.limits(), SelectsLabelsOf(applied.policy(), input.old_object), breaches);
    for (Finding& finding : breaches.findings()) AddOwnFinding(applied, std::move(finding), nullptr, report);
    if (CheckValidations(applied, input.subject.kind(), is_from_add_on, validations, report) &&
        undecided.size() < kMaxUndecided)
      undecided.push_back(applied.policy().name);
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
  bool reads_metadata = false;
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
    compiled->reads_metadata |= !policy.object_selector.requirements.empty() || !policy.validations.empty();
    if (policy.namespace_selector.requirements.empty()) continue;
    for (const auto& rule : policy.rules) compiled->set_by_namespace.insert(rule.first);
  }
  compiled_ = std::move(compiled);
}

size_t PolicySet::size() const { return compiled_->index.size(); }

bool PolicySet::has_namespace_budget() const { return compiled_->has_namespace_budget; }

bool PolicySet::reads_metadata() const { return compiled_->reads_metadata; }

const std::vector<PolicySet::Skipped>& PolicySet::skipped() const { return compiled_->skipped; }

defaults::CentralDefaults PolicySet::DefaultsFor(const PolicyInput& input) const {
  defaults::CentralDefaults defaults;
  std::optional<int64_t> shortest_interval;
  for (const AppliedPolicy& applied :
       ApplyExemptions(compiled_->index.Find(input.subject, input.cluster), input)) {
    const defaults::CentralDefaults& offered = applied.policy().defaults;
    if (!defaults.max_replicas) defaults.max_replicas = offered.max_replicas;
    if (!defaults.polling_interval) defaults.polling_interval = offered.polling_interval;
    if (!defaults.cooldown_period) defaults.cooldown_period = offered.cooldown_period;
    const auto keep_within = [&](std::optional<int64_t> pods, const Rule& rule) {
      if (!pods || applied.ActionFor(rule) != Severity::kDeny) return;
      const int64_t replicas = std::max<int64_t>(*pods / inventory::PodsPerReplica(input.subject), 1);
      defaults.replica_cap = std::min(defaults.replica_cap.value_or(INT64_MAX), replicas);
    };
    const Limits& limits = applied.limits();
    keep_within(limits.max_replicas, kMaxReplicas);
    keep_within(limits.namespace_replicas, kNamespaceReplicas);
    if (applied.ActionFor(kMinPollingInterval) == Severity::kDeny)
      shortest_interval = std::max(shortest_interval, limits.min_polling_interval);
  }
  // One policy's default must not get the object denied by another.
  if (defaults.polling_interval)
    defaults.polling_interval = std::max(defaults.polling_interval, shortest_interval);
  return defaults;
}

std::vector<std::string> PolicySet::Apply(const PolicyInput& input, Report& report) const {
  if (size() == 0) return {};
  Matches matches = compiled_->index.Find(input.subject, input.cluster);
  const std::vector<AppliedPolicy> policies = ApplyExemptions(matches, input);
  std::vector<Finding> kept;
  for (Finding& finding : report.findings()) {
    if (!OverrideSeverity(policies, finding)) continue;
    // The cache may lack a namespace label that would relax the rule, so it is read before a denial stands.
    if (finding.severity == Severity::kDeny && compiled_->set_by_namespace.contains(finding.rule->id)) {
      finding.basis = std::max(finding.basis, Basis::kCluster);
    }
    kept.push_back(std::move(finding));
  }
  report.findings() = std::move(kept);

  if (!policies.empty()) CheckScaler(policies, input, report, matches.undecided);
  return std::move(matches.undecided);
}

std::vector<std::string> PolicySet::Undecided(const PolicyInput& input) const {
  return compiled_->index.Find(input.subject, input.cluster).undecided;
}

std::optional<Budget> PolicySet::NamespaceBudget(const PolicyInput& input) const {
  std::optional<Budget> lowest;
  for (const AppliedPolicy& applied :
       ApplyExemptions(compiled_->index.Find(input.subject, input.cluster), input)) {
    const std::optional<int64_t> replicas = applied.limits().namespace_replicas;
    if (!replicas || applied.ActionFor(kNamespaceReplicas) != Severity::kDeny) continue;
    if (!lowest || *replicas < lowest->replicas) lowest = Budget{*replicas, applied.policy().name};
  }
  return lowest;
}

}  // namespace scalegate::policy
