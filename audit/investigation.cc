#include "audit/investigation.h"

#include <algorithm>
#include <ctime>
#include <future>
#include <mutex>

#include <fmt/core.h>

#include "admission/audit.h"
#include "audit/resource_lookup.h"
#include "base/quantity.h"
#include "base/wording.h"
#include "cluster/client/watched_kinds.h"
#include "policy/policy_set.h"
#include "validation/triggers/catalog/thresholds.h"

namespace scalegate::audit {
namespace {

using cluster::ApiReply;
using cluster::ResourcePath;

// In the order in which one is taken for a workload's own scaler.
constexpr Kind kScalerKinds[] = {Kind::kFunction, Kind::kHttpScaledObject, Kind::kScaledObject,
                                 Kind::kScaledJob, Kind::kHorizontalPodAutoscaler};

void RunTogether(const std::vector<std::function<void()>>& tasks) {
  std::vector<std::future<void>> running;
  for (const std::function<void()>& task : tasks) running.push_back(std::async(std::launch::async, task));
  for (std::future<void>& each : running) each.get();
}

std::optional<Target> TargetOf(const Value& scaler) {
  const ObjectKey key = KeyOf(scaler);
  return Subject(FindKind(key.group, key.kind).value(), key.ns, scaler).target();
}

std::optional<std::string> Nearest(std::string_view name, const std::vector<std::string>& names) {
  const std::vector<std::string_view> choices(names.begin(), names.end());
  const std::optional<std::string_view> near = NearestMatch(name, choices);
  return near ? std::make_optional<std::string>(*near) : std::nullopt;
}

class Investigation {
 public:
  Investigation(cluster::BlockingClient& client, const Question& question)
      : client_(client), question_(question) {}

  Result<Answer> Run() && {
    if (std::optional<Error> error = ReadScalers()) return *error;
    evidence_.now = ClusterTime(client_);
    if (std::optional<Error> error = FindTarget()) return *error;
    std::vector<Event> keda_events;
    std::vector<Event> hpa_events;
    const auto read_events = [&](const ObjectKey& key, const Value& object, std::vector<Event>& into) {
      if (!key.name.empty())
        WasRead("events", ReadEvents(client_, key, object["metadata"]["uid"].string(), into));
    };
    RunTogether({[&] { evidence_.target.Is(Kind::kScaledJob) ? ReadJobs() : ReadWorkload(); },
                 [&] { read_events(evidence_.KedaKey(), evidence_.keda, keda_events); },
                 [&] { read_events(KeyOf(evidence_.hpa), evidence_.hpa, hpa_events); },
                 [&] {
                   if (!evidence_.hpa.is_null())
                     WasRead("apiservices.apiregistration.k8s.io",
                             ReadApiServices(client_, evidence_.api_services));
                 },
                 [&] { JudgeScaler(); }});
    if (evidence_.target_is_missing && evidence_.scaler.is_null())
      return NotFound(evidence_.target, evidence_.similar_name);
    for (const std::vector<Event>* events : {&keda_events, &hpa_events})
      evidence_.events.insert(evidence_.events.end(), events->begin(), events->end());
    if (question_.probe) Probe();
    answer_.diagnosis = Diagnose(evidence_, triggers::ModelContext(question_.catalog, version_.release));
    return std::move(answer_);
  }

 private:
  // Notes a failure. What is not found has been read: it does not exist.
  bool WasRead(const std::string& resource, const ApiReply& reply) {
    if (reply.ok() || reply.not_found()) return true;
    const std::lock_guard lock(mutex_);
    answer_.unread.insert(reply.forbidden() ? resource : fmt::format("{} ({})", resource, reply.error));
    return false;
  }

  ApiReply ListAll(Kind kind, std::vector<Value>& into) {
    return client_.List(cluster::PathOf(Info(kind), question_.ns), Info(kind).name,
                        [&](Value each) { into.push_back(std::move(each)); });
  }

  std::optional<Error> ReadScalers() {
    std::map<Kind, std::pair<ApiReply, std::vector<Value>>> lists;
    std::vector<std::function<void()>> tasks = {
        [&] {
          if (const auto detected = client_.DetectKeda()) version_ = detected->version;
        },
        [&] { WasRead("scalingpolicies.scalegate.dev", ListAll(Kind::kScalingPolicy, policies_)); }};
    for (const Kind kind : kScalerKinds)
      tasks.emplace_back([this, kind, &list = lists[kind]] { list.first = ListAll(kind, list.second); });
    RunTogether(tasks);
    // Every cluster serves HPAs.
    if (const ApiReply& reply = lists[Kind::kHorizontalPodAutoscaler].first;
        !reply.ok() && !reply.forbidden())
      return Error{"cannot read the cluster: " + reply.error};
    evidence_.saw_all_scalers = true;
    for (const Kind kind : kScalerKinds) {
      auto& [reply, objects] = lists[kind];
      std::ranges::move(objects, std::back_inserter(scalers_));
      if (WasRead(cluster::PathOf(Info(kind)).ResourceName(), reply)) continue;
      unread_kinds_.insert(kind);
      // The other kinds scale nothing without a ScaledObject.
      if (kind == Kind::kScaledObject || kind == Kind::kHorizontalPodAutoscaler)
        evidence_.saw_all_scalers = false;
    }
    return std::nullopt;
  }

  Error NotFound(const ObjectKey& key, std::string_view similar) const {
    std::string hint = similar.empty() ? "" : fmt::format("; did you mean {}?", Quote(similar));
    for (const Value& scaler : scalers_) {
      const std::optional<Target> target = TargetOf(scaler);
      if (target && target->key.name == key.name)
        hint = fmt::format("; did you mean {}?", target->key.ToString());
    }
    return Error{fmt::format("there is no {} in namespace {}{}", key.ToString(), Quote(key.ns), hint)};
  }

  // For a name without a kind: that of a workload which is scaled, or else of a scaler.
  std::string GuessKind() const {
    ObjectKey best = KeyOf(Kind::kDeployment, "", "");
    for (const Value& scaler : scalers_) {
      const std::optional<Target> target = TargetOf(scaler);
      if (target && target->key.name == question_.name) return target->key.kind + "." + target->key.group;
      if (KeyOf(scaler).name == question_.name && best.name.empty()) best = KeyOf(scaler);
    }
    return best.kind + "." + best.group;
  }

  std::optional<Error> FindTarget() {
    Result<Resource> resource = FindResource(client_, question_.kind.empty() ? GuessKind() : question_.kind);
    if (!resource) return resource.error();
    const ObjectKey named = {std::string(GroupOf(resource->api_version)), resource->kind, question_.ns,
                             question_.name};
    evidence_.target = named;
    if (const std::optional<Kind> kind = FindJudgedKind(named.group, named.kind)) {
      const auto scaler = std::ranges::find(scalers_, named, [](const Value& each) { return KeyOf(each); });
      if (unread_kinds_.contains(*kind)) {
        return Error{
            fmt::format("cannot list {}; ask {}", resource->plural,
                        kind == Kind::kScaledJob ? "for permission to" : "about the workload instead")};
      }
      if (scaler == scalers_.end()) {
        std::vector<std::string> names;
        for (const Value& each : scalers_) {
          if (KeyOf(each).Is(*kind)) names.push_back(KeyOf(each).name);
        }
        return NotFound(named, Nearest(named.name, names).value_or(""));
      }
      if (kind != Kind::kScaledJob) {
        const std::optional<Target> target = TargetOf(*scaler);
        if (!target) return Error{named.ToString() + " names no workload for KEDA or an HPA to scale"};
        evidence_.target = target->key;
        resource = FindResource(client_, target->key.kind + "." + target->key.group);
      }
    }
    if (resource) path_ = {resource->api_version, resource->plural, question_.ns, evidence_.target.name};
    evidence_.ChooseScalers(scalers_, named);
    return std::nullopt;
  }

  void ReadWorkload() {
    if (!path_) return;
    ResourcePath scale_path = *path_;
    scale_path.subresource = "scale";
    ApiReply object;
    ApiReply scale;
    RunTogether({[&] { object = client_.Get(*path_); }, [&] { scale = client_.Get(scale_path); }});
    if (object.not_found() || scale.not_found()) {
      std::vector<std::string> names;
      client_.List({path_->api_version, path_->plural, path_->ns}, "",
                   [&](const Value& each) { names.push_back(KeyOf(each).name); });
      evidence_.similar_name = Nearest(path_->name, names).value_or("");
      evidence_.target_is_missing = true;
      return;
    }
    WasRead(path_->ResourceName(), object);
    if (!WasRead(scale_path.ResourceName(), scale) && !object.ok()) return;
    // A custom kind may keep its counts anywhere, and only its /scale knows where.
    const Value& counts = scale.ok() ? scale.body : object.body;
    const auto count = [](const Value& value) {
      return std::clamp<int64_t>(value.integer().value_or(0), 0, INT32_MAX);
    };
    evidence_.workload_status = object.body["status"];
    evidence_.workload = {count(counts["spec"]["replicas"]), count(counts["status"]["replicas"]),
                          count(object.body["status"]["readyReplicas"])};
    const std::string_view selector = scale.body["status"]["selector"].string();
    if (selector.empty() && object.body["status"]["readyReplicas"].is_null())
      evidence_.workload->ready = evidence_.workload->pods;
    if (evidence_.workload->ready < evidence_.workload->replicas && !selector.empty()) ReadPods(selector);
  }

  void ReadJobs() {
    const std::string selector = "scaledjob.keda.sh/name=" + evidence_.target.name;
    const ApiReply reply =
        client_.Select({"batch/v1", "jobs", question_.ns}, "labelSelector", selector, [&](const Value& job) {
          if (Condition(job, "Complete")["status"] != "True" && Condition(job, "Failed")["status"] != "True")
            evidence_.jobs.insert(KeyOf(job).name);
        });
    if (!WasRead("jobs.batch", reply)) return;
    evidence_.workload = scaling::Workload::AllReady(std::ssize(evidence_.jobs));
    if (!evidence_.jobs.empty()) ReadPods(selector);
  }

  void ReadPods(std::string_view selector) {
    const auto read_pods = [&] {
      const auto add = [&](const Value& pod) { evidence_.pods.Add(pod, evidence_.now); };
      if (!WasRead("pods", client_.Select({"v1", "pods", question_.ns}, "labelSelector", selector, add)))
        return;
      evidence_.workload->pods = evidence_.pods.existing;
      evidence_.workload->ready = evidence_.pods.ready;
    };
    const auto add = [&](const Value& event) { evidence_.events.push_back(Event::From(event)); };
    RunTogether({read_pods, [&] {
                   WasRead("events", client_.Select({"v1", "events", question_.ns}, "fieldSelector",
                                                    "reason=FailedCreate", add));
                 }});
  }

  void JudgeScaler() {
    if (evidence_.scaler.is_null()) return;
    inventory::Inventory inventory;
    for (const Value& scaler : scalers_) inventory.Put(KeyOf(scaler), scaler);
    const policy::PolicySet policies(policies_);
    const admission::Settings settings = {.catalog = question_.catalog,
                                          .policies = policies,
                                          .now = std::chrono::system_clock::now(),
                                          .keda = version_};
    admission::Auditor auditor(settings, inventory,
                               std::bind_front(&cluster::BlockingClient::ReadLive, &client_));
    answer_.findings = auditor.Judge(KeyOf(evidence_.scaler), evidence_.scaler);
  }

  void Probe() {
    for (const Value& each : evidence_.hpa["spec"]["metrics"].items()) {
      const Value& metric = each["external"]["metric"];
      // A probe with only a part of the selector would read another series.
      if (metric.is_null() || !metric["selector"]["matchExpressions"].items().empty()) continue;
      std::string selector;
      for (const Member& label : metric["selector"]["matchLabels"].members())
        selector += fmt::format("{}{}={}", selector.empty() ? "" : ",", label.key, label.value.string());
      const std::string name(metric["name"].string());
      const ApiReply reply = client_.Get({"external.metrics.k8s.io/v1beta1", name, question_.ns}, selector);
      if (reply.forbidden() && !WasRead("external.metrics.k8s.io", reply)) continue;
      double sum = 0;
      for (const Value& item : reply.body["items"].items())
        sum += Quantity::Parse(item["value"].string()).value_or(Quantity()).ToDouble();
      evidence_.probes.emplace(name, reply.ok() ? Result<double>(sum) : Error{reply.error});
    }
  }

  cluster::BlockingClient& client_;
  const Question& question_;
  Answer answer_;
  Evidence& evidence_ = answer_.evidence;
  std::mutex mutex_;  // Guards answer_.unread. Tasks that run together write to different members otherwise.
  std::vector<Value> scalers_;
  std::vector<Value> policies_;
  std::set<Kind> unread_kinds_;
  KedaVersion version_ = KedaVersion::Unknown();
  std::optional<ResourcePath> path_;  // Of the workload. Absent if the cluster has no such scalable kind.
};

}  // namespace

Result<Answer> Investigate(cluster::BlockingClient& client, const Question& question) {
  return Investigation(client, question).Run();
}

Seconds ClusterTime(const cluster::BlockingClient& client) {
  return std::time(nullptr) + client.ClockOffset().count();
}

ApiReply ReadEvents(cluster::BlockingClient& client, const ObjectKey& key, std::string_view uid,
                    std::vector<Event>& events) {
  // An earlier object of the same name may have left events.
  const std::string selector =
      uid.empty() ? fmt::format("involvedObject.kind={},involvedObject.name={}", key.kind, key.name)
                  : fmt::format("involvedObject.uid={}", uid);
  return client.Select({"v1", "events", key.ns}, "fieldSelector", selector,
                       [&](const Value& event) { events.push_back(Event::From(event)); });
}

ApiReply ReadApiServices(cluster::BlockingClient& client, std::vector<Value>& services) {
  return client.List({"apiregistration.k8s.io/v1", "apiservices"}, "APIService", [&](Value service) {
    if (service["spec"]["group"].string().ends_with("metrics.k8s.io")) services.push_back(std::move(service));
  });
}

}  // namespace scalegate::audit
