#include "inventory/summaries.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "document/json/json.h"
#include "inventory/neighbours.h"
#include "inventory/pod_requests.h"
#include "inventory/routes.h"
#include "inventory/scalers.h"

namespace scalegate::inventory {
namespace {

// Adds the quantities of `map` that `resources` lacks. YAML may spell one as a number.
void FillResources(const Value& map, Resources& resources) {
  for (const Member& member : map.members()) {
    const Value& amount = member.value;
    const auto quantity =
        amount.is_string() ? Quantity::Parse(amount.string()) : Quantity::Parse(ToJson(amount));
    if (quantity) resources.emplace(member.key, *quantity);
  }
}

Resources ReadRequests(const Value& requirements) {
  Resources requests;
  FillResources(requirements["requests"], requests);
  FillResources(requirements["limits"], requests);
  return requests;
}

// Whether the text refers to one of the variables, as `$(NAME)`.
bool RefersToAny(std::string_view text, const std::set<std::string_view>& variables) {
  for (const std::string_view piece : Split(text, ')')) {
    const size_t start = piece.rfind("$(");
    if (start != std::string_view::npos && variables.contains(piece.substr(start + 2))) return true;
  }
  return false;
}

std::vector<Variable> SummarizeEnv(const Value& env) {
  std::vector<Variable> variables;
  std::set<std::string_view> from_pod;
  for (const Value& variable : env.items()) {
    const std::string_view name = variable["name"].string();
    const Value& source = variable["valueFrom"];
    const bool is_from_pod = source.members().empty()
                                 ? !from_pod.empty() && RefersToAny(variable["value"].string(), from_pod)
                                 : source["secretKeyRef"].is_null() && source["configMapKeyRef"].is_null();
    if (is_from_pod) from_pod.insert(name);
    const Value& definition = source.is_null() ? variable["value"] : source;
    variables.push_back({std::string(name), static_cast<uint32_t>(Digest(definition)), is_from_pod});
  }
  return variables;
}

Container SummarizeContainer(const Value& spec) {
  Container container;
  container.name = spec["name"].string();
  container.image = spec["image"].string();
  container.env = SummarizeEnv(spec["env"]);
  for (const Value& source : spec["envFrom"].items())
    container.env_prefixes.emplace_back(source["prefix"].string());
  container.is_sidecar = spec["restartPolicy"].string() == "Always";
  container.requests = ReadRequests(spec["resources"]);
  FillResources(spec["resources"]["limits"], container.limits);
  return container;
}

Workload SummarizeWorkload(const ObjectKey& key, const Value& object) {
  const Value& spec = object["spec"];
  Workload workload;
  workload.key = key;
  workload.labels = ReadLabels(object["metadata"]["labels"]);
  if (spec["selector"]["matchExpressions"].items().empty()) {
    workload.selector = ReadLabels(spec["selector"]["matchLabels"]);
  }
  workload.replicas = spec["replicas"].integer().value_or(1);
  workload.pod = SummarizePodTemplate(spec["template"]);
  workload.replicas_source = FindReplicasSource(object);
  workload.controller = FindController(object);
  return workload;
}

Authentication SummarizeAuthentication(const ObjectKey& key, const Value& spec) {
  Authentication authentication;
  authentication.key = key;
  for (const Value* list : {&spec["secretTargetRef"], &spec["configMapTargetRef"], &spec["env"],
                            &spec["boundServiceAccountToken"], &spec["hashiCorpVault"]["secrets"],
                            &spec["azureKeyVault"]["secrets"], &spec["gcpSecretManager"]["secrets"],
                            &spec["awsSecretManager"]["secrets"]}) {
    for (const Value& entry : list->items())
      authentication.parameters.emplace_back(entry["parameter"].string());
  }
  if (spec["azureServicePrincipal"].is_object())
    authentication.parameters.emplace_back("azureServicePrincipal");
  for (const Value& entry : spec["env"].items()) {
    authentication.env.push_back(
        {std::string(entry["name"].string()), std::string(entry["containerName"].string())});
  }
  authentication.has_unlisted_parameters = !spec["filePath"].string().empty() || spec["oauth2"].is_object();
  const std::string_view provider = spec["podIdentity"]["provider"].string();
  if (provider != "none") authentication.pod_identity = provider;
  return authentication;
}

LimitRange SummarizeLimitRange(const ObjectKey& key, const Value& spec) {
  LimitRange range{key, {}, {}};
  for (const Value& limit : spec["limits"].items()) {
    if (limit["type"].string() != "Container") continue;
    // The order in which the API server fills in an absent defaultRequest.
    for (const char* source : {"defaultRequest", "default", "max", "min"}) {
      FillResources(limit[source], range.default_requests);
    }
    for (const char* source : {"default", "max"}) FillResources(limit[source], range.default_limits);
  }
  return range;
}

Quota SummarizeQuota(const ObjectKey& key, const Value& spec) {
  constexpr std::string_view kRequestsPrefix = "requests.";
  Quota quota{key, {}, !spec["scopes"].items().empty() || spec["scopeSelector"].is_object()};
  Resources hard;
  FillResources(spec["hard"], hard);
  for (const auto& [name, amount] : hard) {
    std::string plain = name == "count/pods" ? "pods" : name;
    if (name.starts_with(kRequestsPrefix)) {
      plain.erase(0, kRequestsPrefix.size());
    } else if (const std::string_view resource = WithoutLimitsPrefix(plain);
               plain != "pods" && resource != "cpu" && resource != "memory" &&
               resource != "ephemeral-storage") {
      continue;
    }
    Quantity& limit = quota.hard.emplace(plain, amount).first->second;
    limit = std::min(limit, amount);
  }
  return quota;
}

Node SummarizeNode(const ObjectKey& key, const Value& object) {
  Node node{key,
            ReadLabels(object["metadata"]["labels"]),
            {},
            !object["spec"]["unschedulable"].boolean().value_or(false)};
  FillResources(object["status"]["allocatable"], node.allocatable);
  return node;
}

Namespace SummarizeNamespace(const ObjectKey& key, const Value& metadata) {
  Namespace ns{key, ReadLabels(metadata["labels"]), ReadLabels(metadata["annotations"])};
  ns.annotations.erase("kubectl.kubernetes.io/last-applied-configuration");
  // The API server adds this label, so a manifest lacks it.
  ns.labels.emplace("kubernetes.io/metadata.name", key.name);
  return ns;
}

}  // namespace

const Variable* Container::FindVariable(std::string_view variable) const {
  // The last definition wins.
  const auto found =
      std::find_if(env.rbegin(), env.rend(), [&](const Variable& each) { return each.name == variable; });
  return found == env.rend() ? nullptr : &*found;
}

const Container* PodTemplate::FindContainer(std::string_view name) const {
  const auto found = std::ranges::find(containers, name, &Container::name);
  return found == containers.end() ? nullptr : &*found;
}

const ObjectKey& KeyOf(const Summary& summary) {
  return std::visit([](const auto& each) -> const ObjectKey& { return each.key; }, summary);
}

ObjectKey ApiResourceKey(std::string_view api_version, std::string_view kind) {
  return {"", std::string(kApiResourceKind), std::string(api_version), std::string(kind)};
}

std::optional<Summary> Summarize(const ObjectKey& key, const Value& object) {
  const Kind kind = FindKind(key.group, key.kind).value_or(Kind::kDeployment);
  switch (kind) {
    case Kind::kDeployment:
    case Kind::kStatefulSet:
      return SummarizeWorkload(key, object);
    case Kind::kTriggerAuthentication:
    case Kind::kClusterTriggerAuthentication:
      return SummarizeAuthentication(key, object["spec"]);
    case Kind::kPodDisruptionBudget:
      return SummarizeDisruptionBudget(key, object["spec"]);
    case Kind::kVerticalPodAutoscaler:
      return SummarizeVerticalScaler(key, object["spec"]);
    case Kind::kInterceptorRoute:
      return SummarizeRoute(Subject(kind, key.ns, object));
    case Kind::kLimitRange:
      return SummarizeLimitRange(key, object["spec"]);
    case Kind::kResourceQuota:
      return SummarizeQuota(key, object["spec"]);
    case Kind::kNode:
      return SummarizeNode(KeyOf(kind, "", key.name), object);
    case Kind::kNamespace:
      return SummarizeNamespace(KeyOf(kind, "", key.name), object["metadata"]);
    default:
      return SummarizeScaler(Subject(kind, key.ns, object));
  }
}

std::vector<ApiResource> SummarizeCrd(const Value& crd) {
  const Value& spec = crd["spec"];
  std::vector<ApiResource> kinds;
  for (const Value& version : spec["versions"].items()) {
    if (!version["served"].boolean().value_or(false)) continue;
    const std::string api_version =
        std::string(spec["group"].string()).append("/").append(version["name"].string());
    const Value& scale = version["subresources"]["scale"];
    kinds.push_back({.key = ApiResourceKey(api_version, spec["names"]["kind"].string()),
                     .plural = std::string(spec["names"]["plural"].string()),
                     .namespaced = spec["scope"].string() != "Cluster",
                     .scalable = scale.is_object(),
                     .lacks_selector = scale.is_object() && scale["labelSelectorPath"].string().empty()});
  }
  return kinds;
}

PodTemplate SummarizePodTemplate(const Value& pod_template) {
  const Value& spec = pod_template["spec"];
  PodTemplate pod;
  pod.labels = ReadLabels(pod_template["metadata"]["labels"]);
  pod.node_selector = ReadLabels(spec["nodeSelector"]);
  pod.default_container =
      pod_template["metadata"]["annotations"]["kubectl.kubernetes.io/default-container"].string();
  for (const Value& each : spec["containers"].items()) pod.containers.push_back(SummarizeContainer(each));
  for (const Value& each : spec["initContainers"].items())
    pod.init_containers.push_back(SummarizeContainer(each));
  pod.requests = ReadRequests(spec["resources"]);
  FillResources(spec["resources"]["limits"], pod.limits);
  pod.asks_for_sidecar =
      AsksForSidecar(pod.labels) || AsksForSidecar(ReadLabels(pod_template["metadata"]["annotations"]));
  return pod;
}

Labels ReadLabels(const Value& map) {
  Labels labels;
  for (const Member& member : map.members()) labels.emplace(member.key, member.value.string());
  return labels;
}

bool AsksForSidecar(const Labels& metadata) {
  return std::ranges::any_of(metadata, [](const auto& entry) {
    const auto& [key, value] = entry;
    const bool is_request = key.find("inject") != std::string::npos ||
                            key.find("sidecar") != std::string::npos || key == "istio.io/rev" ||
                            key == "dapr.io/enabled";
    return is_request && value != "false" && value != "disabled";
  });
}

}  // namespace scalegate::inventory
