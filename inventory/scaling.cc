#include "inventory/scaling.h"

#include <algorithm>

#include "base/names.h"
#include "inventory/scalers.h"
#include "resources/function/function.h"

namespace scalegate::inventory {
namespace {

constexpr int64_t kKedaDefaultPollingInterval = 30;
constexpr std::string_view kKedaNamespace = "keda";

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

// The namespace in an address of the Service that the HTTP add-on's chart creates. Empty for another address.
std::string_view HttpAddOnNamespace(std::string_view address) {
  constexpr std::string_view kService = "keda-add-ons-http-external-scaler";
  if (!address.starts_with(kService)) return "";
  const std::string_view domain = address.substr(0, address.rfind(':')).substr(kService.size());
  if (domain.empty()) return kKedaNamespace;  // KEDA's operator resolves a bare name in its own namespace.
  const std::string_view ns = domain.substr(1, domain.find('.', 1) - 1);
  const std::string_view zone = domain.substr(1 + ns.size());
  const bool is_in_cluster =
      zone.empty() || zone == ".svc" || zone == ".svc.cluster.local" || zone == ".svc.cluster.local.";
  return domain.starts_with('.') && is_in_cluster && IsDnsLabel(ns) ? ns : "";
}

TriggerType KedaTriggerType(const Subject& subject, const Field& trigger, bool is_owned,
                            std::span<const std::string> http_scalers) {
  const std::string_view type = trigger["type"].string();
  if (subject.kind() != Kind::kScaledObject || (type != "external-push" && type != "external")) {
    return {type, trigger["type"]};
  }
  const Value& metadata = trigger.value()["metadata"];
  const std::string_view address = metadata["scalerAddress"].string();
  const std::string_view ns = HttpAddOnNamespace(address);
  const bool is_add_on = ns == kKedaNamespace || std::ranges::count(http_scalers, address) > 0;
  // The add-on overwrites the ScaledObject that it owns, so that one may show where it is installed.
  if (is_owned && (is_add_on || (!ns.empty() && ns != subject.key().ns))) return {"http", trigger["type"]};
  const bool names_route =
      !metadata["interceptorRoute"].string().empty() || !metadata["httpScaledObject"].string().empty();
  return {type, trigger["type"], names_route, names_route && is_add_on};
}

}  // namespace

bool IsHttpAddOnAccount(std::string_view username, std::span<const std::string> http_scalers) {
  const auto is_in = [&](std::string_view ns) {
    // The chart and the kustomization give the operator's account different endings.
    return username.starts_with("system:serviceaccount:" + std::string(ns) + ":keda-add-ons-http");
  };
  return is_in(kKedaNamespace) || std::ranges::any_of(http_scalers, is_in, HttpAddOnNamespace);
}

Field TriggerList(const Subject& subject) {
  if (subject.kind() == Kind::kHttpScaledObject) return subject.root()["kind"];
  return subject.kind() == Kind::kHorizontalPodAutoscaler ? subject.spec()["metrics"] : subject.triggers();
}

std::vector<TriggerType> TriggerTypes(const Subject& subject, std::span<const std::string> http_scalers) {
  const Field list = TriggerList(subject);
  if (subject.kind() == Kind::kHttpScaledObject) return {{"http", list}};
  const bool is_hpa = subject.kind() == Kind::kHorizontalPodAutoscaler;
  const bool is_owned = IsMadeByHttpAddOn(subject);
  std::vector<TriggerType> types;
  for (const Field& item : list.items()) {
    const TriggerType type =
        is_hpa ? MetricType(item) : KedaTriggerType(subject, item, is_owned, http_scalers);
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

Workload JobWorkload(const Subject& scaled_job) {
  Workload job;
  job.key = {"batch", "Job", scaled_job.key().ns, scaled_job.key().name};
  job.labels = ReadLabels(scaled_job.object()["metadata"]["labels"]);
  job.pod = SummarizePodTemplate(scaled_job.spec()["jobTargetRef"]["template"].value());
  return job;
}

}  // namespace scalegate::inventory
