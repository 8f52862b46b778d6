#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/quantity.h"
#include "document/value.h"
#include "resources/kinds.h"

// What rules need to know about other objects. A summary holds no secret: not even a variable's value.
namespace scalegate::inventory {

using Labels = std::map<std::string, std::string, std::less<>>;
using Resources = std::map<std::string, Quantity, std::less<>>;

struct Variable {
  std::string name;
  uint32_t definition = 0;  // A digest, enough to tell whether two containers agree.
  // It is a field or resource of the running pod, or is made from one. KEDA cannot resolve it.
  bool from_pod = false;
};

struct Container {
  std::string name;
  std::string image;
  std::vector<Variable> env;
  std::vector<std::string> env_prefixes;  // One for each envFrom, empty where it has no prefix.
  bool is_sidecar = false;                // An init container that keeps running.
  Resources requests;                     // A limit stands in for an absent request, as it does in a pod.
  Resources limits;

  bool has_env_from() const { return !env_prefixes.empty(); }
  const Variable* FindVariable(std::string_view variable) const;
};

struct PodTemplate {
  Labels labels;
  Labels node_selector;
  std::string default_container;  // From kubectl.kubernetes.io/default-container.
  std::vector<Container> containers;
  std::vector<Container> init_containers;
  Resources requests;  // At the level of the pod, as are the limits.
  Resources limits;
  bool asks_for_sidecar = false;  // See AsksForSidecar.

  const Container* FindContainer(std::string_view name) const;
};

// Whether something other than a scaler sets a workload's replicas.
enum class ReplicasSource : uint8_t {
  kUnset,
  kPresent,  // The field is there, as it is in every stored object.
  kApplied,  // The manifest that was last applied has it, by client-side or server-side apply.
};

// An owner reference with `controller: true`.
struct Controller {
  std::string api_version;
  std::string kind;
  std::string name;
};

struct Workload {
  ObjectKey key;
  Labels labels;
  Labels selector;  // Empty if it is more than matchLabels.
  int64_t replicas = 1;
  // Absent if only its /scale could be read. It has no containers if the object has no inline template.
  std::optional<PodTemplate> pod;
  ReplicasSource replicas_source = ReplicasSource::kUnset;
  std::optional<Controller> controller;
  bool is_placeholder = false;  // See abridge.h.
};

// An object that decides how many replicas something has.
struct Scaler {
  ObjectKey key;
  ObjectKey target;  // A ScaledJob is its own target.
  int64_t min = 0;
  int64_t max = 0;
  std::string hpa_name;       // A ScaledObject's horizontalPodAutoscalerConfig.name, if set.
  std::string http_owner;     // The HTTPScaledObject that owns this ScaledObject.
  std::string replaces;       // From scalegate.dev/replaces.
  std::string scaled_object;  // The ScaledObject that KEDA made this HPA for, going by its labels.
  bool adopts_hpa = false;
  bool paused = false;                     // KEDA keeps no HPA for it.
  std::vector<ObjectKey> authentications;  // Those that its triggers name, up to a bound.
  int64_t ceiling = 0;                     // See ceiling.h.
  // It adds to its namespace's sum, but is no workload's scaler, so an inventory's look-ups pass over it.
  bool only_in_sum = false;
};

// A TriggerAuthentication or ClusterTriggerAuthentication.
struct Authentication {
  struct EnvSource {
    std::string variable;
    std::string container;  // Empty for the first.
  };

  ObjectKey key;
  std::vector<std::string> parameters;   // From every source that names them.
  bool has_unlisted_parameters = false;  // A file or OAuth2 supplies some that the object does not name.
  std::string pod_identity;              // The provider; empty for none.
  std::vector<EnvSource> env;
};

struct LimitRange {
  ObjectKey key;
  // For each container.
  Resources default_requests;
  Resources default_limits;
};

struct Quota {
  ObjectKey key;
  Resources hard;       // By plain resource name for requests; also "pods", and names such as "limits.cpu".
  bool scoped = false;  // It covers only some pods.
};

struct Node {
  ObjectKey key;
  Labels labels;
  Resources allocatable;
  bool schedulable = true;
};

struct Namespace {
  ObjectKey key;
  Labels labels;
  Labels annotations;
  bool is_placeholder = false;  // See abridge.h.
};

// A PodDisruptionBudget.
struct DisruptionBudget {
  ObjectKey key;
  Labels selector;  // Empty if it is more than matchLabels.
  // Each a number or a percentage as written, or empty.
  std::string min_available;
  std::string max_unavailable;
};

// A VerticalPodAutoscaler.
struct VerticalScaler {
  struct Policy {
    std::string container;               // "*" for those that have no policy of their own.
    std::vector<std::string> resources;  // Those whose requests it changes.
  };
  ObjectKey key;
  ObjectKey target;
  std::vector<Policy> policies;  // The last is for "*". None if it only recommends.
};

// The requests that an InterceptorRoute or an HTTPScaledObject takes: see routes.h.
struct Route {
  ObjectKey key;
  std::vector<uint64_t> matches;
};

// One kind in one version, as discovery and its CRD describe it.
struct ApiResource {
  ObjectKey key;  // See ApiResourceKey.
  std::string plural;
  bool namespaced = true;
  bool scalable = false;
  bool lacks_selector = false;  // Its CRD has /scale but no labelSelectorPath.
};

using Summary = std::variant<Workload, Scaler, Authentication, LimitRange, Quota, Node, Namespace,
                             DisruptionBudget, VerticalScaler, Route, ApiResource>;

const ObjectKey& KeyOf(const Summary& summary);

// Kinds are looked up like objects, with the apiVersion in the namespace's place.
inline constexpr std::string_view kApiResourceKind = "APIResource";
ObjectKey ApiResourceKey(std::string_view api_version, std::string_view kind);

// `key` is separate because items of a list lack their kind. Any kind that has no summary of its own is taken
// for a workload. Gives nothing for a scaler that does not count as one: see SummarizeScaler.
std::optional<Summary> Summarize(const ObjectKey& key, const Value& object);

// The kinds that a CustomResourceDefinition serves, one for each version.
std::vector<ApiResource> SummarizeCrd(const Value& crd);

PodTemplate SummarizePodTemplate(const Value& pod_template);
Labels ReadLabels(const Value& map);

// Whether these labels or annotations, of a pod or a namespace, ask a webhook to inject a container.
bool AsksForSidecar(const Labels& metadata);

}  // namespace scalegate::inventory
