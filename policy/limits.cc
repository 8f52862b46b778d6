#include "policy/limits.h"

#include <algorithm>
#include <compare>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "inventory/scalers.h"
#include "policy/rules.h"

namespace scalegate::policy {

namespace {

using inventory::PodCount;
using Cause = PodCount::Cause;

bool Permits(const std::vector<std::string>& permitted, std::string_view name) {
  return std::ranges::find(permitted, name) != permitted.end();
}

std::string DescribeValue(const Field& field, int64_t value) {
  return fmt::format("{}{}", field.present() ? "" : "the implicit ", value);
}

std::string UseOneOf(const std::vector<std::string>& permitted, std::string_view if_none) {
  if (permitted.empty()) return std::string(if_none);
  return "use " + QuoteList(std::vector<std::string_view>(permitted.begin(), permitted.end()));
}

// Why the count is what it is, as a clause. Empty if it is simply the value of its field.
std::string Explain(const Subject& subject, const PodCount& count) {
  if (count.pods == Subject::kUnlimited && count.cause != Cause::kPausedReplicas) {
    return count.cause == Cause::kMaximum ? "with no maximum, any number of pods can run"
                                          : "this custom strategy can run any number of Jobs";
  }
  const int64_t per_job = inventory::PodsPerReplica(subject);
  switch (count.cause) {
    case Cause::kMaximum:
    case Cause::kPausedReplicas:
    case Cause::kFallback:
      return "";
    case Cause::kMinimumOnTop:
      return fmt::format("KEDA adds the minimum to this maximum, so {} can run", Count(count.pods, "pod"));
    case Cause::kParallelism:
      return fmt::format("{} of {} can run {}", Count(count.pods / per_job, "Job"), Count(per_job, "pod"),
                         Count(count.pods, "pod"));
    case Cause::kRunningPercentage:
    case Cause::kNegativeDeduction:
      break;
  }
  return fmt::format("this custom strategy starts Jobs past the maximum, so {} can run",
                     Count(count.pods, "pod"));
}

// How to bring the count down to `room` pods.
std::string HowToLower(const Subject& subject, const PodCount& count, int64_t room) {
  const int64_t per_job = inventory::PodsPerReplica(subject);
  const std::string_view or_lower = count.pods == Subject::kUnlimited ? "" : ", or lower maxReplicaCount";
  if (count.cause == Cause::kRunningPercentage) return fmt::format(R"(set it to "1"{})", or_lower);
  if (count.cause == Cause::kNegativeDeduction) return fmt::format("set it to 0{}", or_lower);
  if (count.cause != Cause::kParallelism) {
    return count.pods == Subject::kUnlimited ? fmt::format("set it between 1 and {}", room)
                                             : fmt::format("set it to {} or less", room / per_job);
  }
  std::vector<std::string> ways;
  if (const int64_t pods = room / (count.pods / per_job))
    ways.push_back(fmt::format("it to {} or less", pods));
  if (const int64_t jobs = room / per_job) ways.push_back(fmt::format("maxReplicaCount to {} or less", jobs));
  if (ways.empty())
    return fmt::format("lower it and maxReplicaCount until their product is at most {}", room);
  return fmt::format("set {}{}", ways.front(), ways.size() > 1 ? ", or " + ways.back() : "");
}

std::optional<ObjectKey> TargetKey(const Subject& subject) {
  return subject.target() ? std::optional(subject.target()->key) : std::nullopt;
}

// A restore drops the owner reference of KEDA's HPA. Its external metrics are its ScaledObject's triggers.
bool IsHpaOfStoredScaledObject(const PolicyInput& input) {
  if (input.subject.kind() != Kind::kHorizontalPodAutoscaler) return false;
  const std::optional<inventory::Scaler> hpa = inventory::SummarizeScaler(input.subject);
  if (!hpa || !IsDnsSubdomain(hpa->scaled_object)) return false;
  const inventory::Scaler* parent =
      input.cluster.FindScaler(KeyOf(Kind::kScaledObject, hpa->key.ns, hpa->scaled_object)).found;
  return parent != nullptr && parent->target == hpa->target && inventory::IsMadeFrom(*hpa, *parent);
}

// An object that breaks a limit may be brought back to it in steps.
void AllowStepTowardsLimit(Finding& finding) {
  finding.severity = Severity::kWarn;
  finding.message += " (allowed because it moves towards the limit)";
}

}  // namespace

std::optional<LimitedScaler> LimitedScaler::Of(const Subject& subject, KedaRelease keda) {
  const std::optional<inventory::Ceiling> ceiling = inventory::FindCeiling(subject, keda);
  if (!ceiling || subject.IsManagedHpa()) return std::nullopt;
  return LimitedScaler{subject.bounds().value(), *ceiling};
}

Finding& ReportOverBudget(const Subject& subject, int64_t budget, int64_t total, int64_t own,
                          Report& report) {
  const PodCount count = inventory::FindCeiling(subject).value().highest();
  const int64_t others = total - own;
  const std::string cause = Explain(subject, count);
  std::string fix =
      others >= INT32_MAX
          ? "bound the scaler in the namespace that has no maximum, which `scalegate audit` names"
          : "lower the maximum of other scalers in the namespace";
  if (others < budget) fix = fmt::format("{}, or {}", HowToLower(subject, count, budget - others), fix);
  return report.Add(
      kNamespaceReplicas, count.field,
      fmt::format("{} brings the maximums in namespace {}{} above its budget of {}",
                  cause.empty() ? DescribeValue(count.field, count.pods) : cause + ", which",
                  Quote(subject.key().ns), total < INT32_MAX ? fmt::format(" to {},", total) : "",
                  Count(budget, "replica")),
      std::move(fix));
}

void LimitChecker::Check(const Limits& limits, bool covered_old, Report& report) {
  if (limits == Limits()) return;
  const Subject& subject = input_.subject;
  std::optional<Subject> stored;
  if (covered_old && input_.old_object.is_object())
    stored.emplace(subject.kind(), subject.key().ns, input_.old_object);
  const bool is_comparable =
      stored && LimitedScaler::Of(*stored, input_.keda) && TargetKey(*stored) == TargetKey(subject);
  const Subject* old = is_comparable ? &*stored : nullptr;

  if (limits.max_replicas) CheckMaxReplicas(*limits.max_replicas, old, report);
  if (limits.namespace_replicas) CheckNamespaceReplicas(*limits.namespace_replicas, stored, report);
  CheckFallback(limits, old, report);
  if (limits.min_polling_interval) CheckPollingInterval(*limits.min_polling_interval, old, report);
  if (limits.trigger_types) CheckTriggerTypes(*limits.trigger_types, report);
  if (limits.cluster_authentications) CheckAuthentications(*limits.cluster_authentications, report);
}

// The two counts are judged apart, so that a pause above the cap does not excuse a higher maximum.
void LimitChecker::CheckMaxReplicas(int64_t cap, const Subject* old, Report& report) const {
  const Subject& subject = input_.subject;
  const Bounds& bounds = scaler_.bounds;
  const std::optional<LimitedScaler> before =
      old != nullptr ? LimitedScaler::Of(*old, input_.keda) : std::nullopt;
  const auto add = [&](const PodCount& count) -> Finding& {
    const std::string cause = Explain(subject, count);
    return report
        .Add(kMaxReplicas, count.field,
             fmt::format("{} above the limit of {}",
                         cause.empty() ? DescribeValue(count.field, count.pods) + " is" : cause + ",",
                         Count(cap, "replica")),
             HowToLower(subject, count, cap))
        .RestsOn(count.pods)
        .RestsOn(TargetKey(subject).value_or(ObjectKey()).ToString());
  };

  if (const PodCount& active = scaler_.ceiling.active; active.pods > cap) {
    Finding& finding = add(active).RestsOn(bounds.max);
    // A default maximum follows the minimum, so that may be all that the user wrote.
    if (bounds.min > cap && active.cause == Cause::kMaximum)
      finding.fix = fmt::format("set it and {} to {} or less", bounds.min_field.path().ToString(), cap);
    // The maximum decides between two strategies that have no bound.
    const auto change = before ? std::pair(active.pods, bounds.max) <=>
                                     std::pair(before->ceiling.active.pods, before->bounds.max)
                               : std::strong_ordering::greater;
    if (std::is_lt(change)) AllowStepTowardsLimit(finding);
    // A maximum that is kept or lowered only warns, so it would not stop this.
    if (std::is_lteq(change) && bounds.min > std::max(cap, before->bounds.min)) {
      report.Add(
          kMaxReplicas, bounds.min_field,
          fmt::format("{} raises the minimum above the limit of {}", bounds.min, Count(cap, "replica")),
          fmt::format("set it to {} or less", cap));
    }
  }
  if (const std::optional<PodCount>& paused = scaler_.ceiling.paused; paused && paused->pods > cap) {
    Finding& finding = add(*paused);
    if (before && before->ceiling.paused && before->ceiling.paused->pods > paused->pods)
      AllowStepTowardsLimit(finding);
  }
}

void LimitChecker::CheckNamespaceReplicas(int64_t budget, const std::optional<Subject>& stored,
                                          Report& report) const {
  const std::optional<inventory::Scaler> scaler = inventory::CountedScaler(input_.subject);
  if (!scaler) return;
  const inventory::RestOfNamespace rest = input_.cluster.SumWithout(*scaler);
  const int64_t own = std::max(rest.same_workload, scaler->ceiling);
  const int64_t total = rest.other_workloads + own;
  // A new scaler that is made from another, or replaces one, may add nothing: its workload is counted
  // already.
  if (total <= budget || (own == rest.same_workload && !rest.is_stored)) return;
  Finding& finding = ReportOverBudget(input_.subject, budget, total, own, report).RestsOn(total);

  // A namespace over its budget could not be fixed if each step towards the budget were denied.
  const std::optional<inventory::Scaler> old = stored ? inventory::CountedScaler(*stored) : std::nullopt;
  if (!old) return;
  const inventory::RestOfNamespace old_rest = input_.cluster.SumWithout(*old);
  if (total <= old_rest.other_workloads + std::max(old_rest.same_workload, old->ceiling))
    finding.severity = Severity::kWarn;
}

void LimitChecker::CheckFallback(const Limits& limits, const Subject* old, Report& report) const {
  const std::optional<PodCount>& fallback = scaler_.ceiling.fallback;
  if (!fallback) return;
  const int64_t pods = fallback->pods;
  const int64_t max = scaler_.bounds.max;
  int64_t old_pods = 0;
  int64_t old_max = 0;
  if (old != nullptr) {
    const LimitedScaler before = LimitedScaler::Of(*old, input_.keda).value();
    old_max = before.bounds.max;
    if (before.ceiling.fallback) old_pods = before.ceiling.fallback->pods;
  }

  if (const std::optional<int64_t> cap = limits.max_replicas; cap && pods > *cap) {
    Finding& finding = report.Add(
        kMaxReplicas, fallback->field,
        fmt::format("{} is above the limit of {}, and before KEDA 2.17 a fallback can pass the maximum", pods,
                    Count(*cap, "replica")),
        fmt::format("set it to {} or less", *cap));
    // A lowered maximum may uncover a fallback that it was above.
    if (pods < old_pods || pods <= old_max) AllowStepTowardsLimit(finding);
  }
  // Only the maximum takes a share of the sum, so it must cover the fallback.
  if (!limits.namespace_replicas) return;
  Finding& finding = report.Add(
      kNamespaceReplicas, fallback->field,
      fmt::format(
          "before KEDA 2.17, {} can run, but the namespace's budget holds only the maximum of {} for them",
          Count(pods, "pod"), max),
      fmt::format("set it to {} or less, or raise spec.maxReplicaCount to {}", max, pods));
  finding.RestsOn(max).RestsOn(TargetKey(input_.subject).value_or(ObjectKey()).ToString());
  if (old_pods > 0 && std::pair(pods - max, pods) < std::pair(old_pods - old_max, old_pods))
    AllowStepTowardsLimit(finding);
}

void LimitChecker::CheckPollingInterval(int64_t shortest, const Subject* old, Report& report) const {
  const std::optional<inventory::PollingInterval> interval = inventory::FindPollingInterval(input_.subject);
  if (!interval || interval->seconds >= shortest) return;
  Finding& finding =
      report.Add(kMinPollingInterval, interval->field,
                 fmt::format("{} is below the limit of {}", DescribeValue(interval->field, interval->seconds),
                             Count(shortest, "second")),
                 fmt::format("set it to {} or more", shortest));
  const auto before = old != nullptr ? inventory::FindPollingInterval(*old) : std::nullopt;
  if (before && before->seconds < interval->seconds) AllowStepTowardsLimit(finding);
}

void LimitChecker::CheckTriggerTypes(const std::vector<std::string>& permitted, Report& report) {
  if (!trigger_types_) trigger_types_ = inventory::TriggerTypes(input_.subject, http_scalers_);
  const bool is_kedas_hpa = IsHpaOfStoredScaledObject(input_);
  const bool permits_http = Permits(permitted, "http");
  for (const inventory::TriggerType& type : *trigger_types_) {
    if (Permits(permitted, type.name) || (type.name == "external" && is_kedas_hpa)) continue;
    if (type.asks_add_on && permits_http) continue;
    std::string fix =
        UseOneOf(permitted, "the policy permits no trigger type, so run a fixed number of replicas");
    if (type.names_route && permits_http) {
      fix =
          "a route counts as \"http\" only at keda-add-ons-http-external-scaler.keda, so correct "
          "scalerAddress, or have it added to the policy's limits.httpScalerAddresses";
    }
    report
        .Add(kTriggerTypes, type.field, fmt::format("scaling on {} is not permitted", Quote(type.name)),
             std::move(fix))
        .RestsOn(type.name);
  }
}

void LimitChecker::CheckAuthentications(const std::vector<std::string>& permitted, Report& report) const {
  for (const Field& trigger : input_.subject.triggers().items()) {
    const Field reference = trigger["authenticationRef"];
    const std::string_view name = reference["name"].string();
    if (reference["kind"].string() != "ClusterTriggerAuthentication" || Permits(permitted, name)) continue;
    report.Add(kClusterAuthentications, reference["name"],
               fmt::format("ClusterTriggerAuthentication {} is not permitted", Quote(name)),
               UseOneOf(permitted, "use a TriggerAuthentication in this namespace"));
  }
}

}  // namespace scalegate::policy
