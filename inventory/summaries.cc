#include "inventory/summaries.h"

#include <algorithm>

#include "document/json/json.h"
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

Container SummarizeContainer(const Value& spec) {
  Container container;
  container.name = spec["name"].string();
  container.image = spec["image"].string();
  container.has_env_from = !spec["envFrom"].items().empty();
  container.is_sidecar = spec["restartPolicy"].string() == "Always";
  container.requests = ReadRequests(spec["resources"]);
  for (const Value& variable : spec["env"].items()) {
    const Value& definition = variable["valueFrom"].is_null() ? variable["value"] : variable["valueFrom"];
    container.env.push_back(
        {std::string(variable["name"].string()), static_cast<uint32_t>(Digest(definition))});
  }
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
  LimitRange range{key, {}};
  for (const Value& limit : spec["limits"].items()) {
    if (limit["type"].string() != "Container") continue;
    // The order in which the API server fills in an absent defaultRequest.
    for (const char* source : {"defaultRequest", "default", "max", "min"}) {
      FillResources(limit[source], range.default_requests);
    }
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
    } else if (plain != "pods" && plain != "cpu" && plain != "memory" && plain != "ephemeral-storage") {
      continue;
    }
    Quantity& limit = quota.requests.emplace(plain, amount).first->second;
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
  return pod;
}

Labels ReadLabels(const Value& map) {
  Labels labels;
  for (const Member& member : map.members()) labels.emplace(member.key, member.value.string());
  return labels;
}

}  // namespace scalegate::inventory
