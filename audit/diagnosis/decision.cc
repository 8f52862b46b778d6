#include "audit/diagnosis/decision.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/quantity.h"
#include "base/wording.h"
#include "scaling/hpa.h"
#include "scaling/measure.h"
#include "scaling/scaled_object.h"
#include "scaling/simulation/simulation.h"

namespace scalegate::audit {
namespace {

using scaling::Metric;
using scaling::Milli;
using scaling::Origin;
using scaling::TargetType;
using Why = scaling::Cause;

// Below this share of its target, a metric is a trickle that only keeps the workload awake.
constexpr double kTrickle = 0.5;

// Nothing if the HPA could not read it.
std::optional<Milli> ShownValue(const Value& status, const Metric& metric) {
  for (const Member& source : status.members()) {
    if (source.value["name"].string() != metric.name &&
        source.value["metric"]["name"].string() != metric.name)
      continue;
    const Value& current = source.value["current"];
    const std::optional<Quantity> amount = Quantity::Parse(
        current[metric.target_type == TargetType::kValue ? "value" : "averageValue"].string());
    std::optional<double> shown = current["averageUtilization"].number();
    if (metric.target_type != TargetType::kUtilization && amount) shown = amount->ToDouble();
    // An average over no pods overflows in the controller.
    if (shown >= 0 && shown < 1e15) return scaling::ToMilli(*shown, kNewestRelease);
  }
  return std::nullopt;
}

std::string DescribeProposal(const Metric& metric, Milli total, const scaling::Proposal& proposal,
                             int64_t ready) {
  const auto number = [&](Milli value) {
    if (metric.target_type == TargetType::kUtilization) return fmt::format("{}%", scaling::FromMilli(value));
    return metric.per_pod ? Quantity::FromNanos(Quantity::Nanos{value} * 1'000'000).ToString()
                          : fmt::format("{}", scaling::FromMilli(value));
  };
  if (!metric.per_pod && metric.target_type == TargetType::kAverageValue)
    return fmt::format("is {}; at {} per replica it asks for {}", number(total), number(metric.target.value),
                       proposal.wanted);
  return fmt::format("is {} with {}; for a target of {} it asks for {}", number(proposal.shown),
                     Count(ready, "ready pod"), number(metric.target.value), proposal.wanted);
}

std::string DescribePolicies(const scaling::ScalingRules& rules) {
  std::vector<std::string> phrases;
  for (const scaling::RatePolicy& policy : rules.policies) {
    phrases.push_back(fmt::format(
        "{} per {}", policy.is_percent ? fmt::format("{}%", policy.amount) : Count(policy.amount, "pod"),
        FormatSpan(policy.period)));
  }
  return JoinList(phrases, "or");
}

class Explainer {
 public:
  Explainer(const Evidence& evidence, scaling::Autoscaler model)
      : evidence_(evidence), model_(std::move(model)) {}

  Explanation Explain() && {
    // The HTTP add-on's ScaledObject can be paused by itself.
    if (const auto made = ModelOf(evidence_.keda); made && made->paused.value) {
      model_.paused = made->paused;
      model_.paused_replicas = made->paused_replicas;
    }
    if (model_.paused.value) {
      Add("paused",
          fmt::format("{} pauses scaling{}", Name(model_.paused.origin),
                      model_.paused_replicas ? fmt::format(" at {}", *model_.paused_replicas) : ""),
          Change("to resume, remove", model_.paused.origin));
    } else if (model_.is_job()) {
      ExplainJobs();
    } else {
      ExplainActivity();
      ExplainHpa();
    }
    for (const auto& [metric, value] : evidence_.probes) {
      result_.chain.push_back({"probe", DescribeMetric({.name = metric, .type = "external"}) +
                                            (value ? fmt::format(" is {} now", *value)
                                                   : " cannot be read" + Detail(value.error().message))});
    }
    return std::move(result_);
  }

 private:
  void Add(std::string_view id, std::string message, std::string advice = "") {
    result_.causes.push_back({id, std::move(message), std::move(advice)});
  }

  // "spec.cooldownPeriod", or "the annotation autoscaling.keda.sh/paused".
  static std::string Name(const Origin& origin, std::string_view otherwise = "a fixed setting") {
    constexpr std::string_view kAnnotation = "metadata.annotations[";
    const std::string_view field = origin.field;
    if (!field.starts_with(kAnnotation)) return Printable(field.empty() ? otherwise : field);
    return fmt::format("the annotation {}",
                       field.substr(kAnnotation.size(), field.size() - kAnnotation.size() - 1));
  }

  std::string Change(std::string_view verb, const Origin& origin) const {
    if (origin.field.empty()) return "";
    // A controller would undo a change to the object that it made, though it keeps an annotation.
    const Subject subject(FindKind(model_.key.group, model_.key.kind).value(), model_.key.ns,
                          evidence_.scaler);
    if (subject.IsManagedHpa())
      return fmt::format("{} what sets the HPA's {} in {}", verb, Name(origin),
                         evidence_.KedaKey().ToString());
    if (const std::string_view owner = subject.OwnerName(Kind::kHttpScaledObject);
        !owner.empty() && origin.field.starts_with("spec.")) {
      return fmt::format("{} what sets the ScaledObject's {} in HTTPScaledObject {}", verb, Name(origin),
                         Quote(owner));
    }
    return fmt::format("{} {} in {}", verb, Name(origin), model_.key.ToString());
  }

  static std::string Then(std::string_view first, std::string_view second) {
    return fmt::format("{}{}{}", first, second.empty() ? "" : "; ", second);
  }

  // The scaler's own metric that one of the HPA's is made from.
  const Metric& Source(const Metric& metric) const {
    if (model_.controller == scaling::Autoscaler::Controller::kHpa) return metric;
    if (metric.name == "composite-metric") return model_.metrics.back();
    const std::optional<size_t> index = TriggerIndex(metric.name);
    if (index && *index < model_.metrics.size()) return model_.metrics[*index];
    const auto same = std::ranges::find(model_.metrics, metric.type, &Metric::type);
    return same != model_.metrics.end() ? *same : metric;
  }

  std::string DescribeMetric(const Metric& metric) const {
    if (metric.type == "cpu" || metric.type == "memory") return metric.type;
    if (Source(metric).type == "formula") return "the formula";
    const Value& trigger =
        evidence_.keda["spec"]["triggers"].At(TriggerIndex(metric.name).value_or(SIZE_MAX));
    return trigger.is_null() ? "the metric " + Quote(metric.name) : DescribeTrigger(trigger);
  }

  static std::string DescribeActivation(const Metric& metric) {
    if (metric.cron) return "the cron window of " + Name(metric.origin) + " is closed";
    return fmt::format("{} is {}", Name(metric.activation.origin, "the threshold"), metric.activation.value);
  }

  void AddInactive() {
    constexpr size_t kMaxListed = 3;
    std::vector<std::string> thresholds;
    const Origin* changeable = nullptr;
    for (const Metric& metric : model_.metrics) {
      if (metric.per_pod || !metric.in_hpa || thresholds.size() == kMaxListed) continue;
      thresholds.push_back(DescribeActivation(metric));
      if (changeable == nullptr && metric.activation.value > 0) changeable = &metric.activation.origin;
    }
    Add("below-activation",
        fmt::format("no trigger is above its activation threshold ({})", JoinList(thresholds, "and")),
        Then(fmt::format("KEDA polls every {}, and starts it once one is", FormatSpan(model_.polling.value)),
             changeable != nullptr ? Change("to start sooner, lower", *changeable) : ""));
  }

  void AddDisabled(bool grows, const Origin& origin, std::string_view wish) {
    Add("scaling-disabled",
        fmt::format("{}, but {} disables scaling {}", wish, Name(origin), grows ? "up" : "down"),
        Change("remove", origin));
  }

  // False if KEDA has not said.
  bool NoteActivity() {
    if (activity_["status"] != "True" && activity_["status"] != "False") return false;
    const Seconds stamped = TimeOf(evidence_.keda["status"]["lastActiveTime"]);
    result_.chain.push_back(
        {"KEDA", is_active_     ? "active"
                 : stamped == 0 ? "has never been active"
                                : fmt::format("last active {} ago", FormatSpan(evidence_.now - stamped))});
    return true;
  }

  // KEDA's own part: to and from zero.
  void ExplainActivity() {
    if (!NoteActivity()) {
      if (replicas_ > 0 || !evidence_.keda.is_null() || evidence_.hpa.is_null()) return;
      if (evidence_.KedaKey().name.empty()) {
        if (model_.min.value > 0)
          Add("scaling-disabled", "an HPA leaves a workload without replicas alone",
              "scale it to 1 or more with kubectl scale");
      } else {
        Add("unknown",
            fmt::format("only KEDA can start it, and {} could not be read", evidence_.KedaKey().ToString()));
      }
      return;
    }
    model_.forced_active.value &= is_active_;  // An older release ignores the annotation.
    scaling::KedaState state = {.created = TimeOf(evidence_.keda["metadata"]["creationTimestamp"])};
    if (const Seconds stamped = TimeOf(evidence_.keda["status"]["lastActiveTime"]); stamped != 0)
      state.last_active = stamped;
    const scaling::Decision decision =
        scaling::ScaleOnActivity(model_, {.active = is_active_}, replicas_, state, evidence_.now);
    const scaling::Reason& reason = decision.reason;
    if (reason.cause == Why::kCoolingDown) {
      Add("cooling-down",
          fmt::format("no trigger is active, but {} has not passed", Name(*reason.origin, "the cooldown")),
          Then(fmt::format("it goes to {} in {} unless one becomes active", scaling::RestingReplicas(model_),
                           FormatSpan(*reason.until - evidence_.now)),
               Change("to stop sooner, lower", *reason.origin)));
    } else if (reason.cause == Why::kDisabled) {
      AddDisabled(is_active_, *reason.origin, is_active_ ? "a trigger is active" : "no trigger is active");
    } else if (decision.replicas != replicas_) {
      Add("scaling", fmt::format("KEDA is about to scale it to {}", decision.replicas),
          fmt::format("KEDA polls every {}; if the count stays, read the log of its operator",
                      FormatSpan(model_.polling.value)));
    } else if (!is_active_ && replicas_ < model_.HpaMinimum()) {
      AddInactive();
    }
  }

  void ExplainJobs() {
    if (!NoteActivity()) return;
    result_.chain.push_back({"metric", "KEDA does not publish the values of a ScaledJob's triggers"});
    if (!is_active_) {
      AddInactive();
    } else if (replicas_ >= model_.max.value) {
      Add("at-maximum",
          fmt::format("a trigger is active, but {} is {}", Name(model_.max.origin), model_.max.value),
          Then("KEDA starts more as Jobs finish", Change("to run more at once, raise", model_.max.origin)));
    } else if (replicas_ < model_.min.value) {
      Add("scaling",
          fmt::format("{} is {}, so KEDA is about to start more", Name(model_.min.origin), model_.min.value),
          fmt::format("KEDA polls every {}; if the count stays, read the log of its operator",
                      FormatSpan(model_.polling.value)));
    } else if (model_.min.value > 0 && replicas_ == model_.min.value) {
      Add("at-minimum", fmt::format("{} is {}", Name(model_.min.origin), model_.min.value),
          Change("to run fewer, lower", model_.min.origin));
    } else {
      Add("steady", fmt::format("a trigger is active, and every {} KEDA starts the Jobs that {} allows",
                                FormatSpan(model_.polling.value), Name(model_.strategy.type.origin)));
    }
  }

  void ExplainHpa() {
    const Value& status = evidence_.hpa["status"];
    std::optional<scaling::Autoscaler> hpa = ModelOf(evidence_.hpa);
    if (!hpa || Condition(evidence_.hpa, "ScalingActive")["status"] != "True" ||
        replicas_ < hpa->HpaMinimum())
      return;
    // The metrics are from the last sync, so they go with the count before any change that it made.
    const int64_t synced = status["currentReplicas"].integer().value_or(0);
    scaling::Workload workload =
        synced == replicas_ ? *evidence_.workload : scaling::Workload::AllReady(synced);
    if (workload.pods == 0) return;

    const bool falls_back = Condition(evidence_.keda, "Fallback")["status"] == "True";
    std::vector<scaling::Sample> samples;
    for (Metric& metric : hpa->metrics) {
      metric.request = 100'000;  // The status has the percentage already, so any request gives the same one.
      const std::optional<Milli> shown = ShownValue(status["currentMetrics"].At(samples.size()), metric);
      const scaling::Sample sample = samples.emplace_back(
          shown ? scaling::SampleFromStatus(metric, *shown, workload) : scaling::Sample());
      const scaling::Proposal proposal = scaling::Propose(*hpa, metric, sample, workload);
      std::string text = "has no value";
      if (falls_back && evidence_.keda["status"]["health"][metric.name]["status"] == "Failing") {
        text = fmt::format("fails, and its fallback asks for {}", proposal.wanted);
      } else if (proposal.cause != Why::kMetricFailed) {
        text = DescribeProposal(metric, *sample.value, proposal, workload.ready);
      }
      result_.chain.push_back({"metric", DescribeMetric(metric) + " " + text});
    }
    scaling::HpaState no_history = {.recommendations = {{.time = 0, .replicas = synced}}};
    const scaling::Decision decision = scaling::SyncHpa(*hpa, samples, workload, no_history, evidence_.now);
    if (!decision.reason.metric || decision.reason.cause == Why::kMetricFailed) return;

    const int64_t chosen = status["desiredReplicas"].integer().value_or(0);
    const Metric& leader = hpa->metrics[*decision.reason.metric];
    const double ratio = scaling::Propose(*hpa, leader, decision.reason.sample, workload).ratio;
    if (chosen != replicas_) {
      Add("scaling", fmt::format("the HPA chose {}, and something else has since set {}", chosen, replicas_),
          "the HPA corrects it within 15s; if this recurs, remove spec.replicas from the workload's "
          "manifest");
    }
    const std::string limit =
        ExplainLimit(decision.replicas == chosen ? decision.reason.cause : ReportedCause(),
                     decision.reason.wanted, chosen, leader, ratio);
    result_.chain.push_back({"HPA", fmt::format("chose {} within its bounds of {} to {}{}", chosen,
                                                hpa->min.value, hpa->max.value, limit)});
  }

  Why ReportedCause() const {
    const Value& limited = Condition(evidence_.hpa, "ScalingLimited")["reason"];
    const Value& able = Condition(evidence_.hpa, "AbleToScale")["reason"];
    if (limited == "ScaleUpLimit" && able != "ScaleDownStabilized") return Why::kUpRate;
    if (limited == "ScaleDownLimit") return Why::kDownRate;
    // A change of the count overwrites the reason that names the window.
    return able == "ReadyForNewScale" ? Why::kMetric : Why::kDownWindow;
  }

  // Returns the end of the HPA's step in the chain.
  std::string ExplainLimit(Why why, int64_t wanted, int64_t chosen, const Metric& leader, double ratio) {
    const bool grows = wanted > chosen;
    const scaling::ScalingRules& rules = grows ? model_.up : model_.down;
    const Metric& source = Source(leader);
    const std::string asks = fmt::format("{} asks for {}", DescribeMetric(leader), wanted);
    const bool is_awake = chosen == model_.HpaMinimum() && !grows && is_active_;
    if (is_awake && model_.forced_active.value && ratio < kTrickle &&
        (model_.idle || model_.min.value == 0)) {
      Add("forced-active", Name(model_.forced_active.origin) + " keeps it running",
          Change("to let it stop, remove", model_.forced_active.origin));
    } else if (is_awake && model_.min.value == 0 && !leader.per_pod && ratio < kTrickle) {
      Add("still-active",
          fmt::format("{} is far below its target, but any value above the activation threshold keeps it "
                      "running ({})",
                      DescribeMetric(leader), DescribeActivation(source)),
          Change("to let it stop, raise", source.activation.origin));
    }
    if (wanted == chosen || why == Why::kMetric) {
      Add("steady", wanted == chosen ? asks : fmt::format("the HPA's last sync asked for {}", chosen));
      return "";
    }
    if (why == Why::kMaximum) {
      Add("at-maximum", fmt::format("{}, but {} is {}", asks, Name(model_.max.origin), chosen),
          Change("raise", model_.max.origin));
      return ", held by the maximum";
    }
    if (why == Why::kMinimum) {
      if (model_.min.value > 0) {
        Add("at-minimum", fmt::format("{}, but {} is {}", asks, Name(model_.min.origin), chosen),
            Change("to run fewer, lower", model_.min.origin));
      } else if (result_.causes.empty()) {
        Add("at-minimum", asks + ", but the HPA keeps at least 1");
      }
      return ", held by the minimum";
    }
    if (why == Why::kDisabled) {
      if (result_.causes.empty() || result_.causes.back().id != "scaling-disabled")
        AddDisabled(grows, rules.select.origin, asks);
      return ", held since that direction is disabled";
    }
    if (why == Why::kTolerance) {
      Add("within-tolerance",
          fmt::format(
              "{}, but is at {:.3g}% of its target, and the HPA ignores a difference of up to {:.3g}%", asks,
              100 * ratio, 100 * rules.tolerance.value),
          Then("it moves once the difference is larger",
               Change("from Kubernetes 1.35, you can lower", rules.tolerance.origin)));
      return ", held by the tolerance";
    }
    if (why == Why::kStartingPods) {
      Add("pods-starting", asks + ", but the HPA waits for the pods that are not ready yet");
      return ", held by starting pods";
    }
    if (why == Why::kUpRate || why == Why::kDownRate) return ExplainRate(rules, asks);
    Add("stabilizing",
        fmt::format("{}, but the HPA keeps to the {} count asked for in the last {} ({})", asks,
                    grows ? "lowest" : "highest", FormatSpan(rules.window.value),
                    Name(rules.window.origin, "its window")),
        Then(fmt::format("it follows within {} if the load stays", FormatSpan(rules.window.value)),
             Change("to follow sooner, lower", rules.window.origin)));
    return ", held by the stabilization window";
  }

  std::string ExplainRate(const scaling::ScalingRules& rules, std::string_view asks) {
    if (!model_.has_behavior) {
      Add("rate-limited", fmt::format("{}, but the HPA at most doubles the count at each sync", asks),
          "it grows again within 15s");
      return ", held by the rate";
    }
    Origin policies = rules.policies.front().origin;
    if (policies.field.ends_with(']')) policies.field.erase(policies.field.rfind('['));
    const Seconds period = std::ranges::max(rules.policies, {}, &scaling::RatePolicy::period).period;
    const Seconds wait = TimeOf(evidence_.hpa["status"]["lastScaleTime"]) + period - evidence_.now;
    Add("rate-limited",
        fmt::format("{}, but {} allow {}", asks, Name(policies, "the HPA's policies"),
                    DescribePolicies(rules)),
        Then(fmt::format("it moves again within {}",
                         FormatSpan(std::max<Seconds>(wait, 0) + scaling::kSyncPeriod)),
             Change("to move faster, raise", policies)));
    return ", held by the rate";
  }

  const Evidence& evidence_;
  scaling::Autoscaler model_;
  const int64_t replicas_ = evidence_.workload.value().replicas;
  const Value& activity_ = Condition(evidence_.keda, "Active");
  const bool is_active_ = activity_["status"] == "True";
  Explanation result_;
};

}  // namespace

Explanation ExplainDecision(const Evidence& evidence, scaling::Autoscaler model) {
  return Explainer(evidence, std::move(model)).Explain();
}

}  // namespace scalegate::audit
