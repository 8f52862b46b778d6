#include "audit/diagnosis/faults.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "scaling/hpa.h"
#include "validation/keda/status_rules.h"

namespace scalegate::audit {
namespace {

struct MetricsApi {
  std::string_view group;
  std::string_view server;
};

constexpr MetricsApi kExternalApi = {"external.metrics.k8s.io", "KEDA's metrics adapter"};
constexpr MetricsApi kCustomApi = {"custom.metrics.k8s.io", "the custom metrics adapter"};
constexpr MetricsApi kResourceApi = {"metrics.k8s.io", "metrics-server"};

// Takes a metric's type, or a reason such as FailedGetExternalMetric.
const MetricsApi& ApiOf(std::string_view name) {
  if (name.find("External") != std::string_view::npos) return kExternalApi;
  return name.find("Resource") != std::string_view::npos ? kResourceApi : kCustomApi;
}

bool Has(const Value& condition, std::string_view words) {
  return condition["message"].string().find(words) != std::string_view::npos;
}

// The HPA controller puts several lines of context before the cause.
std::string HpaDetail(std::string_view message) {
  for (const std::string_view end : {"the replica count: ", " metrics API: ", " desc = "}) {
    if (const size_t at = message.find(end); at != std::string_view::npos)
      message.remove_prefix(at + end.size());
  }
  return Detail(message);
}

Cause Outage(const MetricsApi& api, std::string_view state, const Value& condition) {
  return {.id = "metrics-api-unavailable",
          .message = fmt::format("the API {} is {}", api.group, state),
          .advice = fmt::format("check that {} runs and can be reached", api.server),
          .broken = true,
          .rule = &validation::kMetricsApiUnavailable,
          .since = TimeOf(condition["lastTransitionTime"]),
          .api = api.group};
}

class FaultFinder {
 public:
  explicit FaultFinder(const Evidence& evidence) : evidence_(evidence) {}

  std::vector<Cause> Find() && {
    CheckRivals();
    if (!CheckReconciled()) return std::move(faults_);
    const bool api_is_down = CheckMetricsApis();
    const bool trigger_fails = CheckTriggers();
    if (!trigger_fails) CheckReady(keda_);
    if (KeyOf(evidence_.scaler).Is(Kind::kHttpScaledObject)) CheckReady(evidence_.scaler);
    CheckScaling();
    if (!api_is_down && !trigger_fails) CheckMetrics();
    if (faults_.empty()) CheckPolling();
    if (faults_.empty()) CheckProbes();
    // A pause stops the polls, so what they last wrote no longer holds.
    if (const auto model = faults_.empty() ? std::nullopt : ModelOf(keda_); model && model->paused.value)
      std::erase_if(faults_, [](const Cause& fault) { return fault.id != "not-ready"; });
    return std::move(faults_);
  }

 private:
  Cause& Add(std::string_view id, const Rule* rule, std::string message, std::string advice,
             Seconds since = 0) {
    return faults_.emplace_back(Cause{id, std::move(message), std::move(advice), true, rule, since});
  }

  void CheckRivals() {
    const bool is_ambiguous = active_["reason"] == "AmbiguousSelector";
    if (!evidence_.rivals.empty()) {
      std::vector<std::string> names = {KeyOf(evidence_.scaler).ToString()};
      for (const ObjectKey& rival : evidence_.rivals) names.push_back(rival.ToString());
      Add("several-scalers", nullptr,
          fmt::format("{} scale it, and Kubernetes stops HPAs that share pods", JoinList(names, "and")),
          "delete all but one of them");
    } else if (is_ambiguous) {
      Add("several-scalers", &validation::kHpaSharesPods,
          "the HPA has stopped, since it shares pods with another" + Detail(active_["message"].string()),
          "delete one of them, or give their workloads selectors that do not overlap",
          TimeOf(active_["lastTransitionTime"]));
    }
  }

  bool CheckReconciled() {
    const auto add = [&](const Value& object, std::string_view what, std::string_view controller) {
      const Seconds created = TimeOf(object["metadata"]["creationTimestamp"]);
      Add("not-reconciled", &validation::kScalerNotReconciled,
          fmt::format("{} {}", KeyOf(object).ToString(), what),
          fmt::format("check that {} runs and watches this namespace, and read its log", controller), created)
          .broken = evidence_.now - created > scaling::kSyncPeriod;
      return false;
    };
    constexpr std::string_view kNever = "has never been reconciled";
    const Value& scaler = evidence_.scaler;
    const bool is_http = KeyOf(scaler).Is(Kind::kHttpScaledObject);
    if (is_http && Condition(scaler, "Ready").is_null())
      return add(scaler, kNever, "the HTTP add-on's operator");
    if (evidence_.saw_all_scalers && keda_.is_null() && hpa_.is_null() &&
        Condition(scaler, "Ready")["status"] != "False")
      return add(scaler, "has no ScaledObject", is_http ? "the HTTP add-on's operator" : "what deploys it");
    // KEDA first writes its conditions as Unknown, without a reason.
    if (!keda_.is_null() && ready_["status"] != "True" && ready_["status"] != "False" &&
        ready_["reason"].string().empty())
      return add(keda_, kNever, "KEDA's operator");
    if (!hpa_.is_null() && hpa_["status"]["conditions"].items().empty())
      return add(hpa_, kNever, "kube-controller-manager");
    if (!evidence_.saw_all_scalers || !KeyOf(keda_).Is(Kind::kScaledObject) || ready_["status"] != "True")
      return true;
    const std::optional<scaling::Autoscaler> model = ModelOf(keda_);
    if (!model || (model->paused.value ? hpa_.is_null()
                                       : hpa_["spec"]["maxReplicas"] == Value(model->max.value) &&
                                             hpa_["spec"]["minReplicas"] == Value(model->HpaMinimum()))) {
      return true;
    }
    return add(keda_, hpa_.is_null() ? "has no HPA" : "has changed, but its HPA has not", "KEDA's operator");
  }

  bool CheckMetricsApis() {
    const size_t before = faults_.size();
    for (const Value& service : evidence_.api_services) {
      std::optional<Cause> outage = FindOutage(service);
      const auto needs_it = [&](const Value& metric) {
        return ApiOf(metric["type"].string()).group == outage->api;
      };
      if (outage && std::ranges::any_of(hpa_["spec"]["metrics"].items(), needs_it))
        faults_.push_back(*std::move(outage));
    }
    // Few users may read APIServices, but the HPA repeats the API server's 503 or 404.
    if (faults_.size() == before && MetricFails()) {
      const MetricsApi& api = ApiOf(active_["reason"].string());
      if (Has(active_, "is currently unable to handle the request")) {
        faults_.push_back(Outage(api, "unavailable", active_));
      } else if (Has(active_, "KEDA Metrics Service") || Has(active_, "API: rpc error: code = Unavailable")) {
        faults_.push_back(Outage({api.group, "KEDA's operator"}, "cut off from KEDA's operator", active_));
      } else if (Has(active_, "could not find the requested resource") ||
                 Has(active_, "no known available metric versions")) {
        faults_.push_back(Outage(api, "not installed", active_));
      }
    }
    return faults_.size() > before;
  }

  // Conditions tell whether a trigger fails, and only events tell why. An event alone may be out of date.
  bool CheckTriggers() {
    const ObjectKey key = evidence_.KedaKey();
    const Event* error = evidence_.Latest(key, {"KEDAScalerFailed", "KEDAMetricSourceFailed"});
    const Event* check = evidence_.Latest(key, {"ScaledObjectCheckFailed", "ScaledJobCheckFailed"});
    const std::string_view reason = ready_["reason"].string();
    // A failed check does not say whether it was of a trigger, but building one fails just before.
    const bool cannot_build = reason.ends_with("CheckFailed") && error != nullptr &&
                              (Has(ready_, error->message) || Has(ready_, "Failed to ensure ScaledJob") ||
                               (check != nullptr && check->message.ends_with("created for ScaledObject")));
    const bool is_marked = reason == "TriggerError" || reason == "PartialTriggerError" ||
                           reason == "ScalingDegraded" || cannot_build;
    const bool falls_back = Condition(keda_, "Fallback")["status"] == "True";
    const bool hpa_is_refused = MetricFails() && Has(active_, "error when getting metric values");
    const bool just_failed = error != nullptr && evidence_.now - error->last <= Polling() &&
                             active_["status"] != "True" &&
                             error->last > TimeOf(keda_["status"]["lastActiveTime"]);
    // Before 2.19 only the HPA's queries update the health, so it is stale at zero replicas.
    const bool is_unhealthy = FindUnhealthyMetric() && !keda_["spec"]["fallback"].is_null() &&
                              !keda_["status"]["triggersActivity"].is_null();
    if (!is_marked && !falls_back && !hpa_is_refused && !just_failed && !is_unhealthy) return false;

    const std::optional<size_t> index = FindFailingTrigger();
    const std::string trigger = DescribeTrigger(index ? keda_["spec"]["triggers"].At(*index) : Value::Null());
    const std::string detail = error != nullptr ? Detail(error->message)
                               : is_marked      ? Detail(ready_["message"].string())
                                                : "";
    const std::string advice =
        fmt::format("repair spec.triggers{} or what it reads{}", index ? fmt::format("[{}]", *index) : "",
                    error != nullptr ? "" : "; the log of KEDA's operator has the error");
    if (falls_back) {
      Add("fallback", &validation::kKedaOnFallback,
          fmt::format("{} is failing, so {}{}", trigger, DescribeFallback(), detail), advice);
    } else if (is_marked) {
      Add("trigger-failing", &validation::kKedaNotReady,
          fmt::format("{} is failing, so KEDA marks it not Ready ({}){}", trigger,
                      Printable(reason, kMaxLabelLength), detail),
          advice);
    } else {
      Add("trigger-failing", hpa_is_refused ? &validation::kHpaMetricUnavailable : nullptr,
          fmt::format("{} is failing{}", trigger, detail), advice, TimeOf(active_["lastTransitionTime"]));
    }
    return true;
  }

  std::string DescribeFallback() const {
    const Value& fallback = keda_["spec"]["fallback"];
    const std::string_view behavior = fallback["behavior"].string();
    const std::string count =
        fmt::format("spec.fallback.replicas, {}", fallback["replicas"].integer().value_or(0));
    if (behavior.empty() || behavior == "static") return "KEDA falls back to " + count;
    return fmt::format("KEDA falls back by the behavior {}, with {}", Quote(behavior), count);
  }

  std::optional<std::string_view> FindUnhealthyMetric() const {
    for (const Member& metric : keda_["status"]["health"].members()) {
      if (metric.value["status"] == "Failing") return metric.key;
    }
    return std::nullopt;
  }

  // The HPA leaves an empty entry in its status for each metric that it could not read.
  const Value& FindUnreadMetric() const {
    const std::span<const Value> statuses = hpa_["status"]["currentMetrics"].items();
    const auto empty =
        std::ranges::find(statuses, "", [](const Value& each) { return each["type"].string(); });
    return empty == statuses.end() ? Value::Null() : hpa_["spec"]["metrics"].At(empty - statuses.begin());
  }

  std::optional<size_t> FindFailingTrigger() const {
    if (keda_["spec"]["triggers"].items().size() == 1) return 0;
    return TriggerIndex(
        FindUnhealthyMetric().value_or(FindUnreadMetric()["external"]["metric"]["name"].string()));
  }

  void CheckReady(const Value& object) {
    const Value& ready = Condition(object, "Ready");
    // KEDA 2.20.0 and 2.20.1 repeat the HPA's trouble in Ready, where later ones have HPAActive.
    if (ready["status"] != "False" || ready["reason"] == "HPAMetricsUnavailable") return;
    const std::string_view reason = ready["reason"].string();
    Add("not-ready", &validation::kKedaNotReady,
        fmt::format("KEDA marks it not Ready{}{}",
                    reason.empty() ? "" : " (" + Printable(reason, kMaxLabelLength) + ")",
                    Detail(ready["message"].string())),
        "correct what the message names; the log of KEDA's operator has the rest");
  }

  void CheckScaling() {
    constexpr const char* kAdvice =
        "check that the workload has a /scale with a selector, and that nothing denies writes to it";
    const Value& stopped = active_["reason"] == "InvalidSelector" ? active_ : able_;
    if (stopped["status"] == "False") {
      // Another rule reports a target that is missing.
      Add("scale-failed", Has(stopped, "not found") ? nullptr : &validation::kHpaCannotScale,
          "the HPA cannot scale it" + Detail(stopped["message"].string()), kAdvice,
          TimeOf(stopped["lastTransitionTime"]));
    }
    const Event* last = evidence_.Latest(evidence_.KedaKey(),
                                         {"KEDAScaleTargetActivated", "KEDAScaleTargetActivationFailed",
                                          "KEDAScaleTargetDeactivated", "KEDAScaleTargetDeactivationFailed"});
    const bool wants_pods = Condition(keda_, "Active")["status"] == "True";
    if (last != nullptr && evidence_.workload && wants_pods == (evidence_.workload->replicas == 0) &&
        last->reason.ends_with(wants_pods ? "ActivationFailed" : "DeactivationFailed")) {
      Add("scale-failed", nullptr, "KEDA cannot scale it" + Detail(last->message), kAdvice);
    }
  }

  // While the HPA cannot read the workload, its other conditions are stale.
  bool MetricFails() const {
    const std::string_view reason = active_["reason"].string();
    return active_["status"] == "False" && reason.starts_with("FailedGet") &&
           able_["reason"] != "FailedGetScale";
  }

  void CheckMetrics() {
    const std::string_view type = FindUnreadMetric()["type"].string();
    if (MetricFails()) {
      const MetricsApi& api = ApiOf(active_["reason"].string());
      std::string advice = fmt::format("read the log of {}", api.server);
      if (Has(active_, "missing request")) {
        advice = "set resources.requests on every container of the pod, or use an AverageValue target";
      } else if (&api == &kExternalApi) {
        advice = evidence_.KedaKey().name.empty() ? "check the metric's name, and the adapter that serves it"
                                                  : "check that KEDA's operator runs, and " + advice;
      }
      // The condition was already False at zero replicas, so its time may be from before the wake-up.
      const Event* woken = evidence_.Latest(evidence_.KedaKey(), {"KEDAScaleTargetActivated"});
      Seconds since = std::max(TimeOf(active_["lastTransitionTime"]), woken != nullptr ? woken->last : 0);
      // New pods have no samples until metrics-server has scraped them twice.
      constexpr Seconds kFirstSamples = 120;
      if (Has(active_, "no metrics returned") || Has(active_, "did not receive metrics"))
        since += kFirstSamples;
      Add("metric-unavailable", &validation::kHpaMetricUnavailable,
          "the HPA cannot get a metric" + HpaDetail(active_["message"].string()), std::move(advice), since)
          .api = api.group;
    } else if (active_["status"] == "True" && !type.empty()) {
      const std::string reason = fmt::format("FailedGet{}Metric", type);
      const Event* error = evidence_.Latest(KeyOf(hpa_), {reason});
      Add("metric-unavailable", nullptr,
          "the HPA cannot get one of its metrics, and will not scale down without it" +
              HpaDetail(error != nullptr ? error->message : ""),
          "repair or remove that metric");
    }
  }

  // Each poll that finds a trigger active stamps the time.
  void CheckPolling() {
    constexpr Seconds kSlack = 120;
    const Seconds stamped = TimeOf(keda_["status"]["lastActiveTime"]);
    if (stamped == 0 || Condition(keda_, "Active")["status"] != "True" ||
        Condition(keda_, "Paused")["status"] == "True" || evidence_.now - stamped <= 3 * Polling() + kSlack) {
      return;
    }
    const Event* error = evidence_.Latest(evidence_.KedaKey(), {"KEDAScalerFailed"});
    Add("not-polling", &validation::kScalerNotReconciled,
        fmt::format("KEDA has not completed a poll since {}{}",
                    Printable(keda_["status"]["lastActiveTime"].string()),
                    Detail(error != nullptr && error->last >= stamped ? error->message : "")),
        "check that KEDA's operator runs, and read its log", stamped);
  }

  void CheckProbes() {
    for (const auto& [metric, value] : evidence_.probes) {
      if (value) continue;
      Add("metric-unavailable", nullptr,
          fmt::format("metric {} cannot be read{}", Quote(metric), Detail(value.error().message)),
          "read the log of KEDA's operator, or of the adapter that serves it");
    }
  }

  Seconds Polling() const {
    return std::clamp<Seconds>(keda_["spec"]["pollingInterval"].integer().value_or(30), 1, INT32_MAX);
  }

  const Evidence& evidence_;
  const Value& keda_ = evidence_.keda;
  const Value& hpa_ = evidence_.hpa;
  const Value& ready_ = Condition(keda_, "Ready");
  const Value& able_ = Condition(hpa_, "AbleToScale");
  const Value& active_ = Condition(hpa_, "ScalingActive");
  std::vector<Cause> faults_;
};

}  // namespace

std::vector<Cause> FindFaults(const Evidence& evidence) { return FaultFinder(evidence).Find(); }

std::optional<Cause> FindOutage(const Value& api_service) {
  const Value& available = Condition(api_service, "Available");
  for (const MetricsApi& api : {kExternalApi, kCustomApi, kResourceApi}) {
    if (api_service["spec"]["group"].string() != api.group || available["status"] != "False") continue;
    const std::string_view reason = available["reason"].string();
    return Outage(api, fmt::format("unavailable ({})", Printable(reason, kMaxLabelLength)), available);
  }
  return std::nullopt;
}

}  // namespace scalegate::audit
