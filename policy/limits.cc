#include "policy/limits.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "inventory/scalers.h"
#include "validation/policy/rules.h"

namespace scalegate::policy {

namespace {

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

// What a scaler adds to its namespace's sum, in which a workload counts once, at its highest maximum.
int64_t AddedReplicas(inventory::ClusterView& cluster, const inventory::Scaler& scaler) {
  int64_t highest = 0;
  cluster.VisitScalersOf(scaler.target, [&](inventory::Summary&& summary) {
    const inventory::Scaler& other = std::get<inventory::Scaler>(summary);
    if (other.key != scaler.key) highest = std::max(highest, other.max);
    return true;
  });
  return std::max<int64_t>(scaler.max - highest, 0);
}

std::optional<ObjectKey> TargetKey(const Subject& subject) {
  return subject.target() ? std::optional(subject.target()->key) : std::nullopt;
}

// A made-up name must not turn any external scaler into "http". Only the first is read, to bound the reads.
bool NamesAbsentHttpScaledObject(const PolicyInput& input) {
  for (const Value& trigger : input.subject.triggers().value().items()) {
    const std::string_view name = trigger["metadata"]["httpScaledObject"].string();
    if (name.empty() || !trigger["metadata"]["interceptorRoute"].string().empty()) continue;
    return !IsDnsSubdomain(name) ||
           input.cluster.FindObject(KeyOf(Kind::kHttpScaledObject, input.subject.key().ns, name)).absent;
  }
  return false;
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

std::optional<Bounds> LimitedBounds(const Subject& subject) {
  return subject.IsManagedHpa() || subject.OnlyRoutes() ? std::nullopt : subject.bounds();
}

LimitChecker::LimitChecker(const PolicyInput& input, const Bounds& bounds) : input_(input), bounds_(bounds) {
  if (input.old_object.is_null()) return;
  old_.emplace(input.subject.kind(), input.subject.key().ns, input.old_object);
  if (!LimitedBounds(*old_) || TargetKey(*old_) != TargetKey(input.subject)) old_.reset();
}

bool LimitChecker::AddsToNamespace() const {
  const NamespaceUse use = MeasureNamespace();
  return use.counts && use.grows;
}

void LimitChecker::Check(const Limits& limits, Report& report) {
  if (limits.max_replicas) CheckMaxReplicas(*limits.max_replicas, report);
  if (limits.namespace_replicas) CheckNamespaceReplicas(*limits.namespace_replicas, report);
  if (limits.min_polling_interval) CheckPollingInterval(*limits.min_polling_interval, report);
  if (limits.trigger_types) CheckTriggerTypes(*limits.trigger_types, report);
  if (limits.cluster_authentications) CheckAuthentications(*limits.cluster_authentications, report);
}

void LimitChecker::CheckMaxReplicas(int64_t cap, Report& report) const {
  const auto add = [&](const Field& field, int64_t value, std::optional<int64_t> before,
                       std::string_view what) {
    Finding& finding = report.Add(
        validation::kMaxReplicas, field,
        fmt::format("{} is above the limit of {}", DescribeValue(field, value), Count(cap, "replica")),
        fmt::format("set {} to {} or less", what, cap));
    finding.RestsOn(value).RestsOn(TargetKey(input_.subject).value_or(ObjectKey()).ToString());
    if (before > value) AllowStepTowardsLimit(finding);
  };
  const std::optional<int64_t> old_max = old_ ? std::optional(old_->bounds()->max) : std::nullopt;
  if (bounds_.max == Subject::kUnlimited) {
    report.Add(validation::kMaxReplicas, bounds_.max_field,
               fmt::format("there is no maximum, but the limit is {}", Count(cap, "replica")),
               fmt::format("set one between 1 and {}", cap));
  } else if (bounds_.max > cap) {
    // A default maximum follows the minimum, so that may be all that the user wrote.
    add(bounds_.max_field, bounds_.max, old_max,
        bounds_.min > cap ? "it and " + bounds_.min_field.path().ToString() : "it");
  }
  if (bounds_.max > cap && old_max >= bounds_.max) CheckRaisedMinimum(cap, report);
  if (input_.subject.kind() == Kind::kScaledJob) CheckParallelism(cap, report);
  if (input_.subject.kind() != Kind::kScaledObject) return;
  const Field paused = input_.subject.annotation(kPausedReplicasAnnotation);
  if (const auto replicas = ParseInteger(paused.string()); replicas > cap) {
    add(paused, *replicas,
        old_ ? ParseInteger(old_->annotation(kPausedReplicasAnnotation).string()) : std::nullopt, "it");
  }
}

// A maximum that is kept or lowered only warns, so it would not stop this.
void LimitChecker::CheckRaisedMinimum(int64_t cap, Report& report) const {
  if (bounds_.min <= std::max(cap, old_->bounds()->min)) return;
  report.Add(validation::kMaxReplicas, bounds_.min_field,
             fmt::format("{} raises the minimum above the limit of {}", bounds_.min, Count(cap, "replica")),
             fmt::format("set it to {} or less", cap));
}

// Only a warning: the limit is on a scaler's maximum, which for a ScaledJob counts Jobs.
void LimitChecker::CheckParallelism(int64_t cap, Report& report) const {
  const int64_t pods = inventory::PodsPerReplica(input_.subject);
  if (bounds_.max < 1 || bounds_.max > cap || bounds_.max * pods <= cap) return;
  const std::string fix = fmt::format("set it to {} or less", cap / bounds_.max);
  Finding& finding =
      report.Add(validation::kMaxReplicas, input_.subject.spec()["jobTargetRef"]["parallelism"],
                 fmt::format("{} of {} can run {} pods, above the limit of {}", Count(bounds_.max, "Job"),
                             Count(pods, "pod"), bounds_.max * pods, Count(cap, "replica")),
                 pods > cap ? fix : fmt::format("{}, or maxReplicaCount to {} or less", fix, cap / pods));
  finding.severity = Severity::kWarn;
}

LimitChecker::NamespaceUse LimitChecker::MeasureNamespace() const {
  const Subject& subject = input_.subject;
  const std::optional<inventory::Scaler> scaler = inventory::CountedScaler(subject);
  if (!scaler) return {};
  inventory::ClusterView& cluster = input_.cluster;
  const std::optional<inventory::Summary> summary = cluster.FindCached(subject.key());
  const inventory::Scaler* stored = summary ? std::get_if<inventory::Scaler>(&*summary) : nullptr;
  const std::optional<inventory::Scaler> old =
      input_.old_object.is_null()
          ? std::nullopt
          : inventory::CountedScaler(Subject(subject.kind(), subject.key().ns, input_.old_object));

  const int64_t added = AddedReplicas(cluster, *scaler);
  const int64_t total = cluster.NamespaceReplicas(subject.key().ns) -
                        (stored != nullptr ? AddedReplicas(cluster, *stored) : 0) + added;
  // A scaler that is made from another, or replaces one, may add nothing: its workload is counted already.
  return {.others = total - scaler->max,
          .total = total,
          .counts = added > 0 || stored != nullptr,
          .grows = !old || added > AddedReplicas(cluster, *old)};
}

void LimitChecker::CheckNamespaceReplicas(int64_t budget, Report& report) {
  if (!namespace_use_) namespace_use_ = MeasureNamespace();
  const NamespaceUse& use = *namespace_use_;
  if (!use.counts || use.total <= budget) return;
  std::string fix = "lower the maximum of other scalers in the namespace";
  if (use.others < budget) fix = fmt::format("set it to {} or less, or {}", budget - use.others, fix);
  Finding& finding =
      report.Add(validation::kNamespaceReplicas, bounds_.max_field,
                 fmt::format("{} brings the maximums in namespace {} to {}, above its budget of {}",
                             DescribeValue(bounds_.max_field, bounds_.max), Quote(input_.subject.key().ns),
                             use.total, Count(budget, "replica")),
                 std::move(fix));
  finding.RestsOn(use.total);
  // A namespace over its budget could not be fixed if each step towards the budget were denied.
  if (!use.grows) finding.severity = Severity::kWarn;
}

void LimitChecker::CheckPollingInterval(int64_t shortest, Report& report) const {
  const std::optional<inventory::PollingInterval> interval = inventory::FindPollingInterval(input_.subject);
  if (!interval || interval->seconds >= shortest) return;
  Finding& finding =
      report.Add(validation::kMinPollingInterval, interval->field,
                 fmt::format("{} is below the limit of {}", DescribeValue(interval->field, interval->seconds),
                             Count(shortest, "second")),
                 fmt::format("set it to {} or more", shortest));
  const auto before = old_ ? inventory::FindPollingInterval(*old_) : std::nullopt;
  if (before && before->seconds < interval->seconds) AllowStepTowardsLimit(finding);
}

void LimitChecker::CheckTriggerTypes(const std::vector<std::string>& permitted, Report& report) {
  if (!trigger_types_) trigger_types_ = inventory::TriggerTypes(input_.subject);
  const bool is_kedas_hpa = IsHpaOfStoredScaledObject(input_);
  std::optional<bool> route_is_made_up;
  for (const inventory::TriggerType& type : *trigger_types_) {
    if (Permits(permitted, type.name)) continue;
    if (type.name == "external" && is_kedas_hpa) continue;
    if (type.on_route && Permits(permitted, "http")) {
      if (!route_is_made_up) route_is_made_up = NamesAbsentHttpScaledObject(input_);
      if (!*route_is_made_up) continue;
    }
    report
        .Add(validation::kTriggerTypes, type.field,
             fmt::format("scaling on {} is not permitted", Quote(type.name)),
             UseOneOf(permitted, "the policy permits no trigger type, so run a fixed number of replicas"))
        .RestsOn(type.name);
  }
}

void LimitChecker::CheckAuthentications(const std::vector<std::string>& permitted, Report& report) const {
  for (const Field& trigger : input_.subject.triggers().items()) {
    const Field reference = trigger["authenticationRef"];
    const std::string_view name = reference["name"].string();
    if (reference["kind"].string() != "ClusterTriggerAuthentication" || Permits(permitted, name)) continue;
    report.Add(validation::kClusterAuthentications, reference["name"],
               fmt::format("ClusterTriggerAuthentication {} is not permitted", Quote(name)),
               UseOneOf(permitted, "use a TriggerAuthentication in this namespace"));
  }
}

}  // namespace scalegate::policy
