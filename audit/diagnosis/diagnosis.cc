#include "audit/diagnosis/diagnosis.h"

#include <algorithm>

#include <fmt/core.h>

#include "audit/diagnosis/decision.h"
#include "audit/diagnosis/faults.h"
#include "base/credentials.h"
#include "base/wording.h"

namespace scalegate::audit {
namespace {

using Causes = std::vector<Cause>;

bool HasCause(const Causes& causes, std::string_view id) {
  return std::ranges::count(causes, id, &Cause::id) > 0;
}

// Kubernetes quotes names that the reader needs, such as that of a missing Secret.
std::string PodDetail(std::string_view text) {
  constexpr size_t kMaxLength = 300;
  if (text.empty() || MayHoldCredential(text)) return Detail(text);
  return ": " + Printable(text.substr(0, text.find_last_not_of(". ") + 1), kMaxLength);
}

std::optional<std::string> FindCreationError(const Evidence& evidence) {
  for (const Value& condition : evidence.workload_status["conditions"].items()) {
    if (condition["type"] == "ReplicaFailure" && condition["status"] == "True")
      return std::string(condition["message"].string());
  }
  for (const Event& event : evidence.events) {
    if (event.reason != "FailedCreate") continue;
    const std::string& name = event.object.name;
    const bool is_own = event.object.kind == "ReplicaSet"
                            ? name.substr(0, name.rfind('-')) == evidence.target.name
                            : event.object.kind == evidence.target.kind && name == evidence.target.name;
    // A pod that is newer than the event shows that the obstacle has gone.
    if (event.object.kind == "Job" ? evidence.jobs.contains(name)
                                   : is_own && event.last >= evidence.pods.newest)
      return event.message;
  }
  return std::nullopt;
}

Causes ExplainPods(const Evidence& evidence) {
  const scaling::Workload& workload = *evidence.workload;
  Causes causes;
  if (const Event* refused = evidence.Latest(evidence.target, {"KEDAJobCreateFailed"});
      refused != nullptr && refused->last >= TimeOf(evidence.keda["status"]["lastActiveTime"]) - 1 &&
      Condition(evidence.keda, "Active")["status"] == "True") {
    causes.push_back({"pods-not-created", "KEDA cannot create Jobs" + Detail(refused->message),
                      "remove that obstacle, or correct spec.jobTargetRef", true});
  }
  if (workload.ready >= evidence.WantedPods()) return causes;
  if (const std::optional<std::string> error = FindCreationError(evidence);
      error && workload.pods < workload.replicas) {
    causes.push_back({"pods-not-created",
                      fmt::format("{} cannot be created{}", Count(workload.replicas - workload.pods, "pod"),
                                  PodDetail(*error)),
                      error->find("quota") != std::string::npos
                          ? "raise the ResourceQuota, or lower what the pods request"
                          : "remove that obstacle, or correct the pod template",
                      true});
  }
  const auto& troubles = evidence.pods.troubles;
  const auto worst =
      std::ranges::max_element(troubles, {}, [](const auto& each) { return each.second.pods; });
  if (worst != troubles.end()) {
    causes.push_back({"pods-not-ready",
                      fmt::format("{} {}{}", Count(worst->second.pods, "pod"), worst->first,
                                  PodDetail(worst->second.detail)),
                      worst->first.ends_with("scheduled")
                          ? "add nodes that fit, or lower what the pods request"
                          : "see the events and logs of those pods",
                      true});
  }
  if (!causes.empty() || evidence.target.Is(Kind::kScaledJob)) return causes;
  constexpr Seconds kLongestCreation = 300;
  const Seconds changed = std::max(evidence.pods.newest, TimeOf(evidence.hpa["status"]["lastScaleTime"]));
  if (workload.pods == workload.ready && changed != 0 && evidence.now - changed > kLongestCreation) {
    return {{"pods-not-created",
             fmt::format("{} not been created, and no event says why",
                         Count(workload.replicas - workload.pods, "pod") +
                             (workload.replicas - workload.pods == 1 ? " has" : " have")),
             "check the namespace's quotas, and the log of the workload's controller", true}};
  }
  return {{"pods-starting",
           fmt::format("it is waiting for {} to start", Count(workload.replicas - workload.ready, "pod"))}};
}

// Repeats of one change are folded into one event, with a count and the times of the first and the last.
std::optional<Cause> FindFlapping(const Evidence& evidence, const scaling::Autoscaler& model) {
  constexpr Seconds kWindow = 900;
  constexpr int64_t kFewestReversals = 3;
  std::map<Seconds, bool> changes;  // True for growth.
  std::map<bool, int64_t> repeats;
  for (const Event& event : evidence.events) {
    const bool by_keda =
        event.reason == "KEDAScaleTargetActivated" || event.reason == "KEDAScaleTargetDeactivated";
    if ((!by_keda && event.reason != "SuccessfulRescale") || evidence.now - event.last > kWindow) continue;
    const bool grows = event.reason.ends_with("Activated") || event.message.ends_with("above target") ||
                       event.message.ends_with("MinReplicas");
    const Seconds start = std::max(event.first, evidence.now - kWindow);
    changes[event.last] = grows;
    if (start == event.first) changes[start] = grows;
    const int64_t count =
        start == event.first ? event.count : event.count * (event.last - start) / (event.last - event.first);
    repeats[grows] = std::max({repeats[grows], count, int64_t{1}});
  }
  if (changes.empty() || evidence.now - changes.rbegin()->first > kWindow / 3) return std::nullopt;
  if (const int64_t most = std::max(repeats[true], repeats[false]);
      most >= kFewestReversals && std::min(repeats[true], repeats[false]) == 0) {
    return Cause{"overridden",
                 fmt::format("the same change was made {} times in {}, so something else keeps undoing it",
                             most, FormatSpan(kWindow)),
                 "remove spec.replicas from the workload's manifest", true};
  }
  int64_t reversals = 0;
  for (auto change = changes.begin(); change != changes.end() && std::next(change) != changes.end(); ++change)
    reversals += change->second != std::next(change)->second ? 1 : 0;
  reversals = std::max(reversals, 2 * std::min(repeats[true], repeats[false]) - 1);
  if (reversals < kFewestReversals) return std::nullopt;
  const bool stops = evidence.Latest(evidence.KedaKey(), {"KEDAScaleTargetDeactivated"}) != nullptr;
  const std::string& field = (stops ? model.cooldown : model.down.window).origin.field;
  return Cause{
      "flapping",
      fmt::format("the count has changed direction at least {} times in {}", reversals, FormatSpan(kWindow)),
      field.empty() ? "smooth the metric" : fmt::format("raise {}, or smooth the metric", field)};
}

Cause ExplainMissingTarget(const Evidence& evidence) {
  const ObjectKey scaler = KeyOf(evidence.scaler);
  std::string next = "create it, or correct spec.scaleTargetRef";
  if (scaler.Is(Kind::kFunction)) {
    next = "deploy the function, as with `func deploy`, which makes a Deployment of its name";
  } else if (!evidence.similar_name.empty()) {
    next = fmt::format("did you mean {} in spec.scaleTargetRef.name?", Quote(evidence.similar_name));
  }
  return {"target-missing", fmt::format("{} names it, and has nothing to scale", scaler.ToString()),
          std::move(next), true};
}

Cause ExplainNoScaler(const Evidence& evidence) {
  if (!evidence.saw_all_scalers) return {"unknown", "none of the scalers that could be read names it"};
  return {"no-scaler", "no ScaledObject, HTTPScaledObject, Function or HPA scales it",
          "add a scaler, or correct the scaleTargetRef of the one that was meant to"};
}

Causes ExplainScaler(const Evidence& evidence, const scaling::ReaderContext& context,
                     std::vector<Step>& chain) {
  std::vector<std::string> names;
  for (const Value* each : {&evidence.scaler, &evidence.keda, &evidence.hpa}) {
    if (!each->is_null() && std::ranges::count(names, KeyOf(*each).ToString()) == 0)
      names.push_back(KeyOf(*each).ToString());
  }
  const std::string through = JoinList(std::span(names).subspan(1), "and");
  chain.push_back({"scaler", names.front() + (through.empty() ? "" : ", through " + through)});

  Causes causes = FindFaults(evidence);
  const std::optional<scaling::Autoscaler> model = ModelOf(evidence.scaler, context);
  if (!model || !evidence.workload || HasCause(causes, "not-reconciled")) return causes;
  Explanation decision = ExplainDecision(evidence, *model);
  chain.insert(chain.end(), decision.chain.begin(), decision.chain.end());
  // A trigger that cannot be read looks inactive.
  if (std::ranges::any_of(causes, [](const Cause& fault) { return fault.id != "metrics-api-unavailable"; })) {
    std::erase_if(decision.causes, [](const Cause& each) {
      return each.id == "below-activation" || each.id == "cooling-down" || each.id == "scaling" ||
             each.id == "unknown";
    });
  }
  // KEDA needs no metrics API to keep a workload at zero, or to start it.
  const bool decides = HasCause(decision.causes, "below-activation");
  causes.insert(decides ? causes.begin() : causes.end(), decision.causes.begin(), decision.causes.end());
  if (std::optional<Cause> flapping = FindFlapping(evidence, *model); flapping && !model->paused.value)
    causes.insert(std::ranges::find(causes, false, &Cause::broken), *std::move(flapping));

  // Nothing else would show a failure that KEDA leaves out of its status, or a status that cannot be read.
  const Event* error = evidence.Latest(evidence.KedaKey(), {"KEDAScalerFailed", "KEDAMetricSourceFailed"});
  if ((decides ? evidence.probes.empty() : evidence.keda.is_null()) && error != nullptr &&
      error->last > TimeOf(evidence.keda["status"]["lastActiveTime"]) &&
      !HasCause(causes, "trigger-failing")) {
    causes.push_back({"recent-error",
                      fmt::format("a trigger failed {} ago{}", FormatSpan(evidence.now - error->last),
                                  Detail(error->message)),
                      decides ? "--probe tells whether it still fails"
                              : "if it still fails, the metric may be KEDA's fallback"});
  }
  return causes;
}

std::string DescribeCount(const Evidence& evidence) {
  if (evidence.target_is_missing) return "does not exist";
  if (!evidence.workload) return "could not be read";
  const scaling::Workload& workload = *evidence.workload;
  if (evidence.target.Is(Kind::kScaledJob)) return "has " + Count(workload.replicas, "unfinished Job");
  if (workload.ready >= workload.replicas) return "has " + Count(workload.replicas, "replica");
  return fmt::format("has {} of {} ready", workload.ready, Count(workload.replicas, "replica"));
}

}  // namespace

bool Diagnosis::broken() const { return std::ranges::any_of(causes, &Cause::broken); }

Diagnosis Diagnose(const Evidence& evidence, const scaling::ReaderContext& context) {
  Diagnosis diagnosis;
  Causes& causes = diagnosis.causes;
  if (evidence.target_is_missing) {
    causes = {ExplainMissingTarget(evidence)};
  } else {
    causes = evidence.scaler.is_null() ? Causes{ExplainNoScaler(evidence)}
                                       : ExplainScaler(evidence, context, diagnosis.chain);
  }
  if (evidence.workload) {
    const scaling::Workload& workload = *evidence.workload;
    diagnosis.chain.push_back(
        {"pods", workload.pods == 0 ? "none" : fmt::format("{} of {} ready", workload.ready, workload.pods)});
    // Trouble with pods outranks the scaler's arithmetic, unless it touches only a few of many.
    const bool is_minor =
        10 * workload.ready > 9 * evidence.WantedPods() && workload.pods >= workload.replicas;
    for (Cause& cause : ExplainPods(evidence)) {
      if (HasCause(causes, cause.id)) continue;
      const bool leads = cause.broken && !is_minor && !evidence.scaler.is_null();
      // Pods that do not run have no cpu or memory to measure.
      const auto first_outranked = std::ranges::find_if(causes, [&](const Cause& other) {
        return !other.broken || (other.id == "metric-unavailable" && workload.ready == 0);
      });
      causes.insert(leads ? first_outranked : causes.end(), std::move(cause));
    }
  }
  // `steady` says that nothing holds the count, so it cannot follow something that does.
  if (!causes.empty()) {
    causes.erase(std::remove_if(causes.begin() + 1, causes.end(),
                                [](const Cause& each) { return each.id == "steady"; }),
                 causes.end());
  }
  if (causes.empty()) {
    causes = {evidence.workload && evidence.saw_all_scalers
                  ? Cause{"scaling", "its controllers have yet to decide", "ask again in 30s"}
                  : Cause{"unknown", "nothing that could be read is broken"}};
  }
  diagnosis.summary =
      fmt::format("{} {}: {}.", evidence.target.ToString(), DescribeCount(evidence), causes.front().message);
  return diagnosis;
}

}  // namespace scalegate::audit
