#include "inventory/scaling.h"

#include <algorithm>

#include "inventory/scalers.h"
#include "resources/function/function.h"

namespace scalegate::inventory {
namespace {

constexpr int64_t kKedaDefaultPollingInterval = 30;

// The HTTP add-on chooses this object's trigger and polling interval, so the user could not change them.
bool IsMadeByHttpAddOn(const Subject& subject) {
  const auto is_push = [](const Value& trigger) { return trigger["type"].string() == "external-push"; };
  return subject.kind() == Kind::kScaledObject && !subject.OwnerName(Kind::kHttpScaledObject).empty() &&
         std::ranges::all_of(subject.triggers().value().items(), is_push);
}

TriggerType MetricType(const Field& metric) {
  const std::string_view type = metric["type"].string();
  if (type == "Pods") return {"pods", metric["type"]};
  if (type == "Object") return {"object", metric["type"]};
  if (type == "External") return {"external", metric["type"]};
  const Field name = metric[type == "ContainerResource" ? "containerResource" : "resource"]["name"];
  return {name.string(), name};
}

TriggerType KedaTriggerType(const Subject& subject, const Field& trigger) {
  const std::string_view type = trigger["type"].string();
  if (subject.kind() != Kind::kScaledObject || (type != "external-push" && type != "external")) {
    return {type, trigger["type"]};
  }
  const Value& metadata = trigger.value()["metadata"];
  return {type, trigger["type"],
          !metadata["interceptorRoute"].string().empty() || !metadata["httpScaledObject"].string().empty()};
}

}  // namespace

Field TriggerList(const Subject& subject) {
  if (subject.kind() == Kind::kHttpScaledObject) return subject.root()["kind"];
  return subject.kind() == Kind::kHorizontalPodAutoscaler ? subject.spec()["metrics"] : subject.triggers();
}

std::vector<TriggerType> TriggerTypes(const Subject& subject) {
  const Field list = TriggerList(subject);
  if (subject.kind() == Kind::kHttpScaledObject || IsMadeByHttpAddOn(subject)) return {{"http", list}};
  const bool is_hpa = subject.kind() == Kind::kHorizontalPodAutoscaler;
  std::vector<TriggerType> types;
  for (const Field& item : list.items()) {
    const TriggerType type = is_hpa ? MetricType(item) : KedaTriggerType(subject, item);
    if (!type.name.empty()) types.push_back(type);
  }
  if (types.empty() && is_hpa) return {{"cpu", list}};
  if (types.empty() && subject.kind() == Kind::kFunction && Function(subject.spec()).ScalesOnHttp()) {
    return {{"http", list}};
  }
  return types;
}

std::optional<PollingInterval> FindPollingInterval(const Subject& subject) {
  Field field = subject.spec()["pollingInterval"];
  if (subject.kind() == Kind::kFunction) {
    const Function function(subject.spec());
    field = function.keda()["pollingInterval"];
    if (!field.present() && !function.ScalesOnKafka()) return std::nullopt;
  } else if ((subject.kind() != Kind::kScaledObject && subject.kind() != Kind::kScaledJob) ||
             IsMadeByHttpAddOn(subject)) {
    return std::nullopt;
  }
  // KEDA calls the field irrelevant above zero replicas, so no default fills it and its absence is no fault.
  if (!field.present() && !ReachesZero(subject)) return std::nullopt;
  return PollingInterval{field.integer().value_or(kKedaDefaultPollingInterval), field};
}

std::optional<Scaler> CountedScaler(const Subject& subject) {
  if (std::optional<Scaler> scaler = SummarizeScaler(subject)) return scaler;
  if (subject.kind() != Kind::kHorizontalPodAutoscaler || !subject.target() || subject.IsManagedHpa() ||
      subject.IsBeingDeleted()) {
    return std::nullopt;
  }
  Scaler hpa;
  hpa.key = subject.key();
  hpa.target = subject.target()->key;
  hpa.max = std::clamp<int64_t>(subject.bounds().value().max, 0, INT32_MAX);
  return hpa;
}

Workload JobWorkload(const Subject& scaled_job) {
  Workload job;
  job.key = {"batch", "Job", scaled_job.key().ns, scaled_job.key().name};
  job.labels = ReadLabels(scaled_job.object()["metadata"]["labels"]);
  job.pod = SummarizePodTemplate(scaled_job.spec()["jobTargetRef"]["template"].value());
  return job;
}

int64_t PodsPerReplica(const Subject& subject) {
  const Value& job = subject.spec().value()["jobTargetRef"];
  const int64_t parallelism = job["parallelism"].integer().value_or(1);
  return std::clamp<int64_t>(std::min(parallelism, job["completions"].integer().value_or(parallelism)), 0,
                             INT32_MAX);
}

}  // namespace scalegate::inventory
