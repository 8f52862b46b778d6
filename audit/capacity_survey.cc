#include "audit/capacity_survey.h"

#include <fmt/core.h>

#include "admission/read_loop.h"

namespace scalegate::audit {
namespace {

void SurveyCustomTargets(cluster::BlockingClient& client, const inventory::Inventory& inventory,
                         capacity::CapacitySurvey& survey) {
  for (const inventory::Read& missing : survey.MissingTargets()) {
    inventory::ClusterView view(inventory, inventory::ClusterView::Coverage::kCluster);
    const Target target{missing.key, missing.api_version, Field(Value::Null())};
    // First its kind is read, and then the object.
    const inventory::Workload* workload = nullptr;
    admission::ReadLoop([&] {
      workload = view.FindWorkload(target).found;
      return view.PendingReads(false);
    }).Run([&](const auto& reads) { client.ReadLive(reads, view); });
    if (workload != nullptr) survey.Add(*workload);
  }
}

}  // namespace

Result<cluster::Snapshot> SurveyCapacity(cluster::BlockingClient& client, const std::string& ns,
                                         capacity::CapacitySurvey& survey) {
  inventory::Inventory inventory;
  const auto add = [&](const ObjectKey& key, const Value& object) { survey.Add(key, object); };
  Result<cluster::Snapshot> snapshot = cluster::ListCluster(client, {.ns = ns, .on_object = add}, inventory);
  if (!snapshot) return snapshot;
  for (const auto& [path, kind] : {std::pair(cluster::ResourcePath{"apps/v1", "daemonsets", ns}, "DaemonSet"),
                                   std::pair(cluster::ResourcePath{"v1", "pods", ns}, "Pod")}) {
    const cluster::ApiReply reply =
        client.List(path, kind, [&](const Value& object) { add(KeyOf(object), object); });
    if (reply.forbidden()) {
      snapshot->forbidden.push_back(path.ResourceName());
    } else if (!reply.ok()) {
      return Error{fmt::format("cannot list {}: {}", path.ResourceName(), reply.error)};
    }
  }
  SurveyCustomTargets(client, inventory, survey);
  return snapshot;
}

}  // namespace scalegate::audit
