#include "cluster/client/keda_detection.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::cluster {
namespace {

constexpr std::string_view kScaledObjects = "scaledobjects.keda.sh";
constexpr std::string_view kAuthentications = "triggerauthentications.keda.sh";

// Something in a CRD that a release brought.
struct Marker {
  KedaRelease release;
  std::string_view crd;
  std::string_view field;      // The schema has it. Empty if it is enough that the CRD exists.
  std::string_view allows{};   // The field's enum has this value.
  std::string_view refuses{};  // The field has an enum, without this value.
};

// Newest first.
constexpr Marker kMarkers[] = {
    {KedaRelease::k2_21, kAuthentications, "spec.azureServicePrincipal"},
    {KedaRelease::k2_20, kScaledObjects, "spec.fallback.behavior", "scalingModifiers"},
    {KedaRelease::k2_19, kScaledObjects, "status.triggersActivity"},
    {KedaRelease::k2_18, kScaledObjects,
     "spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleUp.tolerance"},
    {KedaRelease::k2_17, kScaledObjects, "spec.fallback.behavior"},
    {KedaRelease::k2_16, "clustercloudeventsources.eventing.keda.sh", ""},
    {KedaRelease::k2_15, kAuthentications, "spec.podIdentity.provider", "", "aws-kiam"},
    {KedaRelease::k2_14, kScaledObjects, "spec.initialCooldownPeriod"},
};

bool HasMarker(const Value& crd, const Marker& marker) {
  if (marker.field.empty()) return true;
  return std::ranges::any_of(crd["spec"]["versions"].items(), [&](const Value& version) {
    const Value* schema = &version["schema"]["openAPIV3Schema"];
    for (const std::string_view key : Split(marker.field, '.')) schema = &(*schema)["properties"][key];
    const std::span<const Value> choices = (*schema)["enum"].items();
    const auto allows = [&](std::string_view choice) {
      return std::ranges::count(choices, Value(choice)) > 0;
    };
    if (!marker.allows.empty()) return allows(marker.allows);
    if (!marker.refuses.empty()) return !choices.empty() && !allows(marker.refuses);
    return schema->is_object();
  });
}

// A refusal is final, and leaves the release unknown. Any other failure is worth another try.
Result<DetectedKeda> Unreadable(std::string_view crd, const ApiReply& reply) {
  std::string cause = fmt::format("cannot read the CRD {}: {}", crd, reply.error);
  if (reply.forbidden()) return DetectedKeda{.detail = std::move(cause)};
  return Error{std::move(cause)};
}

}  // namespace

awaitable<Result<DetectedKeda>> DetectKeda(Api& api, Deadline deadline) {
  std::map<std::string_view, ApiReply> crds;
  ApiReply& main_crd = crds[kScaledObjects];
  const ResourcePath main_path = CrdPath(kScaledObjects);
  main_crd = co_await api.Get(main_path, deadline);
  if (main_crd.not_found()) co_return DetectedKeda{.detail = "KEDA is not installed"};
  if (!main_crd.ok()) co_return Unreadable(kScaledObjects, main_crd);
  const std::string_view label = main_crd.body["metadata"]["labels"]["app.kubernetes.io/version"].string();
  if (const std::optional<KedaVersion> version = KedaVersion::FromLabel(label)) {
    co_return DetectedKeda{*version, "label", "its CRD is labelled " + Quote(label)};
  }
  for (const Marker& marker : kMarkers) {
    ApiReply& reply = crds[marker.crd];
    const ResourcePath path = CrdPath(marker.crd);
    if (reply.status == 0) {
      reply = co_await api.Get(path, deadline);
    }
    if (reply.not_found()) continue;
    if (!reply.ok()) co_return Unreadable(marker.crd, reply);
    if (HasMarker(reply.body, marker))
      co_return DetectedKeda{{marker.release}, "schema", "its CRD has no version label"};
  }
  co_return DetectedKeda{.detail = "its CRD has no version label, and the schema of no known release"};
}

}  // namespace scalegate::cluster
