#include "audit/stopped_scalers.h"

#include <algorithm>

#include <fmt/core.h>

#include "audit/diagnosis/faults.h"
#include "audit/investigation.h"
#include "base/wording.h"
#include "validation/keda/status_rules.h"

namespace scalegate::audit {
namespace {

// Two syncs of the HPA controller, in which a new object or a restarted adapter settles.
constexpr Seconds kGracePeriod = 30;
// Bounds the load on the API server when a source that many scalers share is down.
constexpr size_t kMaxEventReads = 100;

Finding ToFinding(const Cause& fault) {
  return {fault.rule, fault.rule->severity, FieldPath{{"status", "conditions"}}, fault.message, fault.advice};
}

}  // namespace

void StoppedScalers::Inspect(const ObjectKey& key, const Value& object) {
  const bool is_hpa = key.Is(Kind::kHorizontalPodAutoscaler);
  const bool is_keda = key.Is(Kind::kScaledObject) || key.Is(Kind::kScaledJob);
  if (!is_hpa && !is_keda && !key.Is(Kind::kHttpScaledObject)) return;
  if (!object["metadata"]["deletionTimestamp"].is_null()) return;
  if (!start_) start_ = ClusterTime(client_);
  Evidence evidence = {.now = *start_};
  (is_hpa ? evidence.hpa : is_keda ? evidence.keda : evidence.scaler) = object;
  std::vector<Cause> faults;
  for (Cause& fault : FindFaults(evidence)) {
    if (fault.rule == &validation::kMetricsApiUnavailable) {
      DownApi& api = down_apis_.try_emplace(fault.api, DownApi{fault}).first->second;
      api.cause.since = std::min(api.cause.since, fault.since);
      api.last_blinded = std::max(api.last_blinded, fault.since);
      ++api.blind_hpas;
    } else if (fault.rule != nullptr) {
      faults.push_back(std::move(fault));
    }
  }
  if (faults.empty()) return;
  const ObjectKey owner = evidence.KedaKey();
  const bool has_events =
      !owner.name.empty() && faults.front().id != "not-reconciled" && ++kept_ <= kMaxEventReads;
  suspects_.emplace(
      owner.name.empty() ? key : owner,
      Suspect{std::move(faults), has_events ? std::make_unique<Evidence>(std::move(evidence)) : nullptr});
}

bool StoppedScalers::ReadDetails() {
  if (!start_) return true;  // There is no scaler.
  std::vector<Value> services;
  ReadApiServices(client_, services);
  for (Value& service : services) {
    const std::optional<Cause> outage = FindOutage(service);
    if (!outage) continue;
    DownApi& api = down_apis_[outage->api];
    api.cause = *outage;
    api.api_service = std::move(service);
    // The API server probes only every 30 seconds, so the HPAs may all have noticed before it did.
    if (api.blind_hpas > 0) api.cause.since = std::min(api.cause.since, api.last_blinded);
  }
  for (auto& [key, suspect] : suspects_) {
    // The first suspect of a key is the ScaledObject, whose trigger's error explains its HPA's.
    if (!suspect.evidence || &suspects_.lower_bound(key)->second != &suspect) continue;
    Evidence& evidence = *suspect.evidence;
    if (ReadEvents(client_, key, evidence.keda["metadata"]["uid"].string(), evidence.events).forbidden())
      return false;
    std::vector<Cause> faults = FindFaults(evidence);
    std::erase_if(faults, [](const Cause& fault) { return fault.rule == nullptr; });
    if (!faults.empty()) suspect.faults = std::move(faults);
  }
  return true;
}

bool StoppedScalers::IsLasting(const Cause& fault) const {
  return start_.value() - fault.since >= kGracePeriod;
}

std::vector<Finding> StoppedScalers::FindingsOn(const ObjectKey& key) const {
  std::vector<Finding> findings;
  bool trigger_fails = false;
  for (auto [suspect, end] = suspects_.equal_range(key); suspect != end; ++suspect) {
    for (const Cause& fault : suspect->second.faults) {
      const bool is_of_trigger = fault.id == "trigger-failing" || fault.id == "fallback";
      if (!IsLasting(fault) || down_apis_.contains(fault.api) || (is_of_trigger && trigger_fails)) continue;
      trigger_fails |= is_of_trigger;
      findings.push_back(ToFinding(fault));
    }
  }
  return findings;
}

std::vector<StoppedScalers::Outage> StoppedScalers::Outages() const {
  std::vector<Outage> outages;
  for (const auto& [group, api] : down_apis_) {
    if (!IsLasting(api.cause)) continue;
    Outage& outage = outages.emplace_back(Outage{api.api_service, ToFinding(api.cause)});
    if (api.blind_hpas > 0)
      outage.finding.message += fmt::format(", which stops {}", Count(api.blind_hpas, "HPA"));
    if (!api.api_service.is_null()) continue;
    outage.api_service = Object{{"apiVersion", "apiregistration.k8s.io/v1"},
                                {"kind", "APIService"},
                                {"metadata", Object{{"name", fmt::format("v1beta1.{}", group)}}}};
  }
  return outages;
}

}  // namespace scalegate::audit
