#include "policy/applied_policy.h"

#include <algorithm>

#include <fmt/core.h>

#include "inventory/scalers.h"
#include "policy/rules.h"

namespace scalegate::policy {
namespace {

std::vector<const Exemption*> ExemptionsOf(const ObjectKey& key, const Exemptions& exemptions) {
  std::vector<const Exemption*> found;
  for (const std::string& ns : {key.ns, std::string()}) {
    for (const std::string& name : {key.name, std::string()}) {
      for (auto [each, end] = exemptions.equal_range({ns, name}); each != end; ++each) {
        if (each->second.kind.empty() || each->second.kind == key.kind) found.push_back(&each->second);
      }
    }
  }
  return found;
}

// The stored scalers that the object is made from.
std::vector<inventory::Scaler> ParentsOf(const PolicyInput& input) {
  const std::optional<inventory::Scaler> self = inventory::SummarizeScaler(input.subject);
  if (!self) return {};
  std::vector<inventory::Scaler> others = input.cluster.OtherScalersOf(self->target, self->key);
  std::erase_if(others, [&](const inventory::Scaler& other) { return !inventory::IsMadeFrom(*self, other); });
  return others;
}

// `check` and `audit` have no requester, so they report what an exempt user has left behind.
bool MatchesRequester(const Exemption& exemption, const Value& user) {
  const auto is_listed_group = [&](const Value& group) {
    return std::ranges::count(exemption.groups, group.string()) > 0;
  };
  return (exemption.users.empty() && exemption.groups.empty()) ||
         (!user.is_null() && std::ranges::count(exemption.users, user["username"].string()) > 0) ||
         std::ranges::any_of(user["groups"].items(), is_listed_group);
}

bool HasExpired(const Exemption& exemption, std::chrono::system_clock::time_point now) {
  // In seconds, since the clock's nanoseconds end before the year 9999 that people write for "never".
  return exemption.expires && std::chrono::floor<std::chrono::seconds>(now) >= *exemption.expires;
}

bool Covers(const Exemption& exemption, const Rule& rule, const Validation* validation) {
  return exemption.rules.empty() || std::ranges::any_of(exemption.rules, [&](const std::string& id) {
           return id == rule.id || (validation != nullptr && id == validation->name);
         });
}

}  // namespace

AppliedPolicy::AppliedPolicy(const ScalingPolicy& policy, const PolicyInput& input) : policy_(policy) {
  if (policy.exemptions.empty()) return;
  const auto add = [&](const ObjectKey& key, std::optional<int64_t> parents_ceiling) {
    for (const Exemption* exemption : ExemptionsOf(key, policy.exemptions)) {
      const bool has_expired = HasExpired(*exemption, input.now);
      if (MatchesRequester(*exemption, input.attributes["userInfo"])) {
        (has_expired ? expired_ : in_force_).push_back(exemption);
        if (!has_expired) Loosen(exemption->limits);
      } else if (parents_ceiling && !has_expired) {
        // A controller copies what the exempt user wrote, under its own name.
        if (key.Is(Kind::kHttpScaledObject)) of_owners_writers_.push_back(exemption);
        if (!Covers(*exemption, kMaxReplicas, nullptr)) continue;
        Limits inherited;
        inherited.max_replicas = parents_ceiling;
        Loosen(inherited);
      }
    }
  };
  add(input.subject.key(), std::nullopt);
  // An exemption also covers the scalers made from its object, without which that object could not scale.
  for (const inventory::Scaler& parent : ParentsOf(input)) {
    // Anyone may have written a high ceiling into a kind that the policy does not select.
    const bool was_judged = policy.kinds.empty() ||
                            std::ranges::any_of(policy.kinds, [&](Kind kind) { return parent.key.Is(kind); });
    add(parent.key, was_judged ? std::optional(parent.ceiling) : std::nullopt);
  }
}

void AppliedPolicy::Loosen(const Limits& limits) {
  if (!loosened_limits_) loosened_limits_ = policy_.limits;
  loosened_limits_->Loosen(limits);
}

bool AppliedPolicy::IsExempt(const Rule& rule, const Validation* validation) const {
  return std::ranges::any_of(in_force_, [&](const Exemption* exemption) {
    return Covers(*exemption, rule, validation) &&
           std::ranges::count(exemption->limits.RuleIds(), rule.id) == 0;
  });
}

bool AppliedPolicy::ExemptsWritersOfOwner(const Validation& validation) const {
  return Includes(validation.kinds, Kind::kHttpScaledObject) &&
         std::ranges::any_of(of_owners_writers_, [&](const Exemption* exemption) {
           return Covers(*exemption, kValidationFailed, &validation);
         });
}

Action AppliedPolicy::ActionFor(const Rule& rule, const Validation* validation) const {
  if (IsExempt(rule, validation)) return std::nullopt;
  if (validation != nullptr && validation->action) return validation->action;
  const auto entry = policy_.rules.find(rule.id);
  return entry != policy_.rules.end() ? entry->second : policy_.action;
}

void AppliedPolicy::Attribute(Finding& finding, const Validation* validation) const {
  finding.policy = policy_.name;
  const auto expired = std::ranges::find_if(
      expired_, [&](const Exemption* exemption) { return Covers(*exemption, *finding.rule, validation); });
  if (expired == expired_.end()) return;
  (finding.fix.empty() ? finding.message : finding.fix) +=
      fmt::format(" (an exemption expired at {})", (*expired)->expires_text);
}

}  // namespace scalegate::policy
