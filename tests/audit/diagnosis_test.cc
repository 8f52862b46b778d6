// The causes that need KEDA or a kubelet, from statuses as KEDA 2.14 to 2.20 write them.
// tests/e2e/why_test.cc has those that the HPA controller shows by itself.

#include "audit/diagnosis/diagnosis.h"

#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "audit/diagnosis/faults.h"
#include "tests/cli/run.h"
#include "tests/support/scenario.h"
#include "validation/keda/status_rules.h"
#include "validation/triggers/catalog/thresholds.h"

namespace scalegate::audit {
namespace {

const Seconds kNow = TimeOf("2030-01-01T12:00:00Z");

constexpr std::string_view kScaledObject = R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders, namespace: shop, creationTimestamp: "2030-01-01T11:00:00Z"}
spec:
  scaleTargetRef: {name: orders}
  maxReplicaCount: 20
  triggers: [{type: prometheus, name: lag, metadata: {serverAddress: "http://p", query: q, threshold: "10"}}]
status: {lastActiveTime: "2030-01-01T11:59:50Z"})";

constexpr std::string_view kHpa = R"(
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: keda-hpa-orders
  namespace: shop
  ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: orders, controller: true}]
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
  minReplicas: 1
  maxReplicas: 20
  metrics: [{type: External, external: {metric: {name: s0-prometheus}, target: {type: AverageValue, averageValue: "10"}}}])";

constexpr std::string_view kRefused =
    "rpc error: code = Unknown desc = error when getting metric values metric:s0-prometheus encountered "
    "error";

// A ScaledObject with its HPA, which start healthy and steady.
class Situation {
 public:
  explicit Situation(int64_t replicas = 3, std::string_view average = "10") {
    evidence.workload = scaling::Workload::AllReady(replicas);
    Keda("Ready", "True", "ScaledObjectReady").Keda("Active", "True", "ScalerActive");
    Hpa("AbleToScale", "True", "ReadyForNewScale");
    if (replicas == 0) {
      Hpa("ScalingActive", "False", "ScalingDisabled");
      return;
    }
    Hpa("ScalingActive", "True", "ValidMetricFound");
    PatchHpa(fmt::format(
        "status: {{currentReplicas: {0}, desiredReplicas: {0}, currentMetrics: [{{type: External, "
        "external: {{metric: {{name: s0-prometheus}}, current: {{averageValue: '{1}'}}}}}}]}}",
        replicas, average));
  }

  static Situation Jobs(int64_t unfinished) {
    Situation situation(unfinished);
    situation.evidence.target = KeyOf(Kind::kScaledJob, "shop", "orders");
    return situation.Patch("{kind: ScaledJob, spec: {scaleTargetRef: null}}").WithoutHpa();
  }

  Situation& Patch(std::string_view patch) { return Merge(keda, patch); }
  Situation& PatchHpa(std::string_view patch) { return Merge(hpa, patch); }
  Situation& Annotate(std::string_view key, std::string_view value = "true") {
    return Patch(fmt::format("metadata: {{annotations: {{autoscaling.keda.sh/{}: '{}'}}}}", key, value));
  }
  Situation& Keda(std::string_view type, std::string_view status, std::string_view reason,
                  std::string_view message = "") {
    return Set(keda, type, status, reason, message);
  }
  Situation& Hpa(std::string_view type, std::string_view status, std::string_view reason,
                 std::string_view message = "") {
    return Set(hpa, type, status, reason, message);
  }
  Situation& Inactive() { return Keda("Active", "False", "ScalerNotActive"); }
  Situation& Blind(std::string_view error) {
    return Hpa("ScalingActive", "False", "FailedGetExternalMetric",
               fmt::format("the HPA was unable to compute the replica count: unable to get external metric "
                           "shop/s0-prometheus/"
                           "&LabelSelector{{}}: unable to fetch metrics from external metrics API: {}",
                           error));
  }
  Situation& WithoutHpa() { return Merge(hpa, "null"); }
  Situation& HideScaledObject() {
    evidence.saw_all_scalers = false;
    return Merge(keda, "null");
  }
  Situation& Also(std::string_view scaler) {
    others.push_back(OverBase(scaler).front());
    return *this;
  }
  Situation& Saw(std::string reason, std::string message, Seconds age = 600, int64_t count = 1,
                 ObjectKey on = {}) {
    if (on.name.empty()) on = keda.is_null() ? KeyOf(Kind::kScaledObject, "shop", "orders") : KeyOf(keda);
    evidence.events.push_back(
        {on, std::move(reason), std::move(message), kNow - age - 60 * (count - 1), kNow - age, count});
    return *this;
  }
  // Makes one of the replicas a pod with that status, or without one a pod that does not exist.
  Situation& Pod(std::string_view status = "", std::string_view created = "11:59:00") {
    --evidence.workload->ready;
    if (status.empty()) {
      --evidence.workload->pods;
    } else {
      evidence.pods.Add(Yaml(fmt::format("{{metadata: {{creationTimestamp: '2030-01-01T{}Z'}}, status: {}}}",
                                         created, status)),
                        kNow);
    }
    return *this;
  }

  Diagnosis Run() const {
    std::vector<Value> scalers = others;
    for (const Value* each : {&hpa, &keda}) {
      if (!each->is_null()) scalers.insert(scalers.begin(), *each);
    }
    Evidence whole = evidence;
    whole.ChooseScalers(scalers);
    return Diagnose(whole, triggers::ModelContext(triggers::ScalerCatalog::BuiltIn(), kDefaultRelease));
  }

  Evidence evidence = {
      .now = kNow, .target = KeyOf(Kind::kDeployment, "shop", "orders"), .saw_all_scalers = true};
  Value keda = Yaml(kScaledObject);
  Value hpa = Yaml(kHpa);
  std::vector<Value> others;

 private:
  Situation& Merge(Value& object, std::string_view patch) {
    object = patch == "null" ? Value() : MergePatch(object, Yaml(patch));
    return *this;
  }
  Situation& Set(Value& object, std::string_view type, std::string_view status, std::string_view reason,
                 std::string_view message) {
    Value conditions = Array{};
    for (const Value& each : object["status"]["conditions"].items()) {
      if (each["type"].string() != type) conditions.Append(each);
    }
    conditions.Append(Object{{"type", type}, {"status", status}, {"reason", reason}, {"message", message}});
    object = MergePatch(object, Object{{"status", Object{{"conditions", conditions}}}});
    return *this;
  }
};

// `ids` are all the causes in order, and `says` is in the first one's message or advice.
void Expect(const Situation& situation, std::string_view ids, std::string_view says, bool broken) {
  static const std::string manual = e2e::ReadText("docs/how-to/not-scaling.md");
  const Diagnosis diagnosis = situation.Run();
  std::string found;
  for (const Cause& cause : diagnosis.causes) {
    found += fmt::format("{}{}", found.empty() ? "" : " ", cause.id);
    EXPECT_HAS(manual, fmt::format("`{}`", cause.id));
    EXPECT_LACKS(cause.message, "hunter2");
  }
  EXPECT_EQ(found, ids) << diagnosis.summary;
  EXPECT_HAS(diagnosis.causes.front().message + "; " + diagnosis.causes.front().advice, says);
  EXPECT_EQ(diagnosis.broken(), broken) << diagnosis.summary;
}
void ExpectWorks(const Situation& situation, std::string_view ids, std::string_view says) {
  Expect(situation, ids, says, false);
}
void ExpectBroken(const Situation& situation, std::string_view ids, std::string_view says) {
  Expect(situation, ids, says, true);
}

TEST(Diagnosis, FollowsTheChainWithTodaysNumbers) {
  // The status rounds 40 over 3 pods up, which taken at its word would ask for 5.
  const Diagnosis diagnosis = Situation(3, "13334m")
                                  .Patch("spec: {maxReplicaCount: 3}")
                                  .PatchHpa("spec: {maxReplicas: 3}")
                                  .Hpa("ScalingLimited", "True", "TooManyReplicas")
                                  .Run();
  EXPECT_EQ(
      diagnosis.summary,
      R"(Deployment "orders" has 3 replicas: trigger "lag" asks for 4, but spec.maxReplicaCount is 3.)");
  std::string chain;
  for (const Step& step : diagnosis.chain) chain += fmt::format("{}: {}\n", step.name, step.text);
  EXPECT_EQ(chain, R"(scaler: ScaledObject "orders", through HorizontalPodAutoscaler "keda-hpa-orders"
KEDA: active
metric: trigger "lag" is 40; at 10 per replica it asks for 4
HPA: chose 3 within its bounds of 1 to 3, held by the maximum
pods: 3 of 3 ready
)");
}

TEST(Diagnosis, ReadsTheMetricsOfASyncThatChangedTheCountByTheOldCount) {
  Situation grown(1, "40");
  grown.evidence.workload = scaling::Workload::AllReady(4);
  ExpectWorks(grown.PatchHpa("status: {desiredReplicas: 4}").Hpa("AbleToScale", "True", "SucceededRescale"),
              "steady", "asks for 4");
}

TEST(Diagnosis, TheMinimumOutranksTheWindow) {
  ExpectWorks(Situation(3, "1667m")
                  .Patch("spec: {minReplicaCount: 3}")
                  .PatchHpa("spec: {minReplicas: 3}")
                  .Hpa("AbleToScale", "True", "ScaleDownStabilized"),
              "at-minimum", "spec.minReplicaCount is 3");
}

TEST(Diagnosis, ExplainsTheWayToAndFromZero) {
  ExpectWorks(Situation(0).Inactive(), "below-activation", "activationThreshold is 0");
  ExpectWorks(Situation(0).Inactive().Patch("spec: {advanced: {scalingModifiers: {formula: 'now().Hour() * "
                                            "lag', target: '2', activationTarget: '50'}}}"),
              "below-activation", "activationTarget is 50");
  ExpectWorks(Situation(0), "scaling", "about to scale it to 1");
  ExpectWorks(Situation(1, "20m"), "still-active", "raise spec.triggers[0].metadata.activationThreshold");
  ExpectWorks(Situation(1)
                  .Patch("spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: '50'}}]}")
                  .PatchHpa("{spec: {metrics: [{type: Resource, resource: {name: cpu, target: "
                            "{averageUtilization: 50}}}]}, "
                            "status: {currentMetrics: [{type: Resource, resource: {name: cpu, current: "
                            "{averageUtilization: 0}}}]}}"),
              "at-minimum", "cpu asks for 0, but the HPA keeps at least 1");
  ExpectWorks(Situation(1, "9"), "steady", "asks for 1");
  ExpectWorks(Situation(1, "0").Inactive(), "cooling-down", "goes to 0 in 4m50s");
  ExpectWorks(Situation(4, "0").Inactive().Hpa("AbleToScale", "True", "ScaleDownStabilized"),
              "cooling-down stabilizing", "spec.cooldownPeriod");
  ExpectWorks(Situation(1, "0").Inactive().Patch(
                  "{spec: {initialCooldownPeriod: 7200}, status: {lastActiveTime: null}}"),
              "cooling-down", "goes to 0 in 1h ");
}

TEST(Diagnosis, NamesKedasAnnotations) {
  ExpectWorks(Situation(1, "0").Annotate("force-activation"), "forced-active", "force-activation");
  // Before 2.18 the annotation does nothing.
  ExpectWorks(Situation(0).Inactive().Annotate("force-activation"), "below-activation", "");
  ExpectWorks(Situation(0).Annotate("paused-scale-out"), "scaling-disabled", "paused-scale-out");
  ExpectWorks(Situation(1, "0").Inactive().Annotate("paused-scale-in"), "scaling-disabled",
              "paused-scale-in");
  ExpectWorks(
      Situation(2).WithoutHpa().Annotate("paused-replicas", "2").Keda("Fallback", "True", "FallbackExists"),
      "paused", "at 2");
  ExpectWorks(
      Situation(2).WithoutHpa().Annotate("paused").Patch("status: {lastActiveTime: '2030-01-01T00:00:00Z'}"),
      "paused", "to resume");
}

TEST(Diagnosis, TakesAFailingTriggerFromEachReleasesConditions) {
  const auto failing = [] {
    return Situation().Inactive().Blind(kRefused).Saw("KEDAScalerFailed", "dial amqp://a:hunter2@mq refused");
  };
  ExpectBroken(
      failing().Keda("Ready", "False", "TriggerError").Keda("HPAActive", "False", "FailedGetExternalMetric"),
      "trigger-failing",
      R"(trigger "lag" is failing, so KEDA marks it not Ready (TriggerError): dial ... refused)");
  ExpectBroken(failing().Keda("Ready", "False", "ScalingDegraded"), "trigger-failing", "dial ... refused");
  // Below the failure threshold of a fallback it stays Ready.
  ExpectBroken(failing(), "trigger-failing", "dial ... refused");
  ExpectBroken(Situation().Inactive().Blind(kRefused).Keda("Ready", "False", "TriggerError"),
               "trigger-failing", "operator has the error");
  ExpectBroken(Situation()
                   .Keda("Ready", "Unknown", "PartialTriggerError")
                   .Patch("spec: {triggers: [{type: cron}, {type: kafka}]}")
                   .Patch("status: {health: {s1-kafka-orders: {status: Failing}}}"),
               "trigger-failing", "the kafka trigger");
  // Before 2.19 the condition leaves out the error.
  const std::string unbuilt = "failed to ensure HPA is correctly created for ScaledObject";
  ExpectBroken(Situation()
                   .WithoutHpa()
                   .Keda("Active", "Unknown", "UnknownState")
                   .Keda("Ready", "False", "ScaledObjectCheckFailed", unbuilt)
                   .Saw("KEDAScalerFailed", "no topic given")
                   .Saw("ScaledObjectCheckFailed", unbuilt),
               "trigger-failing", "no topic given");
  ExpectBroken(Situation()
                   .Keda("Ready", "False", "ScaledObjectCheckFailed", "bad counts")
                   .Saw("KEDAScalerFailed", "long ago"),
               "not-ready", "bad counts");
}

TEST(Diagnosis, AFallbackIsBrokenThoughReady) {
  const Situation situation = Situation(4)
                                  .Keda("Fallback", "True", "FallbackExists")
                                  .Patch(
                                      "{spec: {fallback: {failureThreshold: 2, replicas: 4}}, status: "
                                      "{health: {s0-prometheus: {status: Failing}}}}");
  ExpectBroken(situation, "fallback", "spec.fallback.replicas, 4");
  EXPECT_HAS(situation.Run().chain.at(2).text, "its fallback asks for 4");
}

TEST(Diagnosis, AnOldEventIsNoFault) {
  ExpectWorks(Situation().Saw("KEDAScalerFailed", "status: 500", 5), "steady", "");
  ExpectWorks(Situation::Jobs(2).Saw("KEDAJobCreateFailed", "Failed to create job: context canceled", 5),
              "steady", "");
  ExpectWorks(Situation::Jobs(2).Saw("KEDAJobCreateFailed", "exceeded quota"), "steady", "");
  const auto asleep = [] { return Situation(0).Inactive().Patch("status: {lastActiveTime: null}"); };
  ExpectWorks(asleep().Saw("KEDAScalerFailed", "no broker"), "below-activation recent-error", "");
  ExpectBroken(asleep().Saw("KEDAScalerFailed", "no broker", 20), "trigger-failing", "no broker");
  Situation probed = asleep();
  probed.evidence.probes.emplace("s0-prometheus", Error{"dial amqp://a:hunter2@mq refused"});
  ExpectBroken(probed, "metric-unavailable", "dial ... refused");
}

TEST(Diagnosis, SeesControllersThatDoNotAct) {
  ExpectBroken(Situation().WithoutHpa().Patch("status: null"), "not-reconciled", "KEDA's operator");
  ExpectWorks(
      Situation().WithoutHpa().Patch("{status: null, metadata: {creationTimestamp: '2030-01-01T11:59:58Z'}}"),
      "not-reconciled", "");
  ExpectBroken(Situation().WithoutHpa(), "not-reconciled", "has no HPA");
  ExpectBroken(Situation().Patch("spec: {maxReplicaCount: 30}"), "not-reconciled", "its HPA has not");
  ExpectBroken(Situation().PatchHpa("status: null"), "not-reconciled", "kube-controller-manager");
  ExpectBroken(Situation().Patch("status: {lastActiveTime: '2030-01-01T11:50:00Z'}"), "not-polling",
               "11:50:00");
  ExpectWorks(
      Situation().Patch("{spec: {pollingInterval: 900}, status: {lastActiveTime: '2030-01-01T11:50:00Z'}}"),
      "steady", "");
  ExpectBroken(Situation().Hpa("AbleToScale", "False", "FailedUpdateScale", "denied"), "scale-failed",
               "denied");
  ExpectBroken(Situation(0).Saw("KEDAScaleTargetActivationFailed", "Failed to scale"), "scale-failed",
               "KEDA cannot");
}

TEST(Diagnosis, TellsAMetricsApiFromAMetric) {
  const std::string down = "the server is currently unable to handle the request";
  ExpectBroken(Situation().Blind(down), "metrics-api-unavailable", "external.metrics.k8s.io is unavailable");
  ExpectBroken(Situation().Blind(down).Keda("Ready", "False", "HPAMetricsUnavailable"),
               "metrics-api-unavailable", "");
  ExpectBroken(Situation().Blind("the server could not find the requested resource"),
               "metrics-api-unavailable", "not installed");
  ExpectBroken(Situation().Blind("rpc error: code = Unavailable desc = refused"), "metrics-api-unavailable",
               "operator runs");
  ExpectBroken(Situation().Blind("no such series"), "metric-unavailable",
               "the HPA cannot get a metric: no such series");
  ExpectBroken(Situation().PatchHpa("status: {currentMetrics: [{type: ''}]}"), "metric-unavailable",
               "will not scale down");

  const auto outage = [](Situation situation, std::string_view group) {
    situation.evidence.api_services = {Yaml(fmt::format(
        "{{spec: {{group: {}}}, status: {{conditions: [{{type: Available, status: 'False'}}]}}}}", group))};
    return situation;
  };
  ExpectBroken(outage(Situation(0).Inactive(), "external.metrics.k8s.io"),
               "below-activation metrics-api-unavailable", "");
  ExpectWorks(outage(Situation(), "metrics.k8s.io"), "steady", "");
}

TEST(Diagnosis, NamesWhatHoldsThePodsBack) {
  ExpectBroken(
      Situation().Pod("{conditions: [{type: PodScheduled, status: 'False', message: 3 Insufficient cpu.}]}"),
      "pods-not-ready", "Insufficient cpu;");
  const char* crashing =
      "{containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: "
      "OOMKilled}}}]}";
  ExpectBroken(Situation().Pod(crashing), "pods-not-ready", "(CrashLoopBackOff): a container was OOMKilled");
  ExpectBroken(Situation(19).Pod(crashing), "steady pods-not-ready", "asks for 19");
  ExpectWorks(Situation().Pod("{phase: Running}"), "steady pods-starting", "");
  ExpectBroken(Situation().Pod("{phase: Running}", "11:00:00"), "pods-not-ready", "failed to become ready");
  const auto refused = [](const char* name) {
    return Situation().Pod().Saw("FailedCreate", "exceeded quota", 60, 1,
                                 {.kind = "ReplicaSet", .name = name});
  };
  ExpectBroken(refused("orders-7c96"), "pods-not-created", "raise the ResourceQuota");
  ExpectWorks(refused("orders-api-7c96"), "steady pods-starting", "");
  ExpectBroken(Situation().Pod().PatchHpa("status: {lastScaleTime: '2030-01-01T09:00:00Z'}"),
               "pods-not-created", "no event says why");
}

TEST(Diagnosis, SeesFlappingAndAnotherWriter) {
  const auto rescaled = [](int64_t ups, int64_t downs, Seconds age = 30) {
    Situation situation;
    const ObjectKey hpa = KeyOf(situation.hpa);
    situation.Saw("SuccessfulRescale", "New size: 3; reason: external metric s0-prometheus above target", age,
                  ups, hpa);
    if (downs > 0)
      situation.Saw("SuccessfulRescale", "New size: 1; reason: All metrics below target", age + 30, downs,
                    hpa);
    return situation;
  };
  ExpectWorks(rescaled(4, 4), "flapping", "stabilizationWindowSeconds");
  ExpectWorks(rescaled(1, 1), "steady", "");
  ExpectWorks(rescaled(4, 4, 1800), "steady", "");
  ExpectBroken(rescaled(5, 0), "overridden", "remove spec.replicas");
}

TEST(Diagnosis, ExplainsScaledJobs) {
  ExpectWorks(Situation::Jobs(20), "at-maximum", "spec.maxReplicaCount is 20");
  ExpectWorks(Situation::Jobs(2).Patch("spec: {minReplicaCount: 2}"), "at-minimum",
              "spec.minReplicaCount is 2");
  ExpectWorks(Situation::Jobs(0).Patch("spec: {minReplicaCount: 2}"), "scaling", "about to start more");
  Situation parallel = Situation::Jobs(1);
  parallel.evidence.workload->pods = parallel.evidence.workload->ready = 3;
  ExpectBroken(parallel.Pod("{conditions: [{type: PodScheduled, status: 'False'}]}"), "pods-not-ready",
               "1 pod cannot be scheduled");
  ExpectWorks(Situation::Jobs(0).Inactive(), "below-activation", "activationThreshold");
  ExpectWorks(Situation::Jobs(0).Annotate("paused"), "paused", "");
  ExpectBroken(Situation::Jobs(0).Inactive().Keda("Ready", "False", "TriggerError"), "trigger-failing", "");
  ExpectBroken(Situation::Jobs(0).Saw("KEDAJobCreateFailed", "exceeded quota", 10), "pods-not-created",
               "cannot create Jobs");
}

TEST(Diagnosis, FindsTheObjectThatUsersEdit) {
  const std::string http =
      "{kind: HTTPScaledObject, spec: {scaledownPeriod: 60}, status: {conditions: [{type: Ready, status: "
      "'False'}, {type: Ready, status: 'True'}]}}";
  ExpectWorks(Situation(1, "0").Inactive().Also(http), "cooling-down",
              R"(lower spec.scaledownPeriod in HTTPScaledObject "orders")");
  ExpectBroken(Situation().Also("{kind: HorizontalPodAutoscaler, metadata: {name: leftover}}"),
               "several-scalers", "leftover");
  ExpectWorks(
      Situation().Also(
          "{kind: ScaledObject, metadata: {name: old, annotations: {autoscaling.keda.sh/paused: 'true'}}}"),
      "steady", "");
}

TEST(Diagnosis, ClaimsNothingOfAScaledObjectThatItCannotRead) {
  ExpectWorks(Situation(0).HideScaledObject(), "unknown", "could not be read");
  ExpectWorks(Situation().HideScaledObject().WithoutHpa(), "unknown", "");
  ExpectWorks(Situation().HideScaledObject().Saw("KEDAScalerFailed", "no broker"), "steady recent-error", "");
  ExpectWorks(Situation(20, "50").HideScaledObject(), "at-maximum", R"(in ScaledObject "orders")");
  ExpectBroken(Situation().HideScaledObject().Blind(kRefused).Saw("KEDAScalerFailed", "no broker"),
               "trigger-failing", "no broker");
}

TEST(Diagnosis, KnowsAChainOfWhichItCannotReadALink) {
  const std::string function =
      "{kind: Function, metadata: {name: orders}, spec: {deployer: keda, scale: {max: 20}}}";
  ExpectWorks(Situation().HideScaledObject().Also(function), "steady", "");
  ExpectWorks(Situation(20, "50").HideScaledObject().Also(function), "at-maximum",
              R"(raise spec.scale.max in Function "orders")");
  ExpectWorks(Situation(20, "50").Patch("metadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, "
                                        "kind: HTTPScaledObject, name: orders, controller: true}]}"),
              "at-maximum", R"(in HTTPScaledObject "orders")");
}

TEST(Diagnosis, ReadsBothKindsOfEvent) {
  const Event core = Event::From(
      Yaml("{firstTimestamp: '2030-01-01T11:00:00Z', lastTimestamp: '2030-01-01T12:00:00Z', count: 7}"));
  const Event series =
      Event::From(Yaml("{eventTime: '2030-01-01T11:00:00.000000Z', series: {count: 7, lastObservedTime: "
                       "'2030-01-01T12:00:00.000000Z'}}"));
  for (const Event& event : {core, series})
    EXPECT_EQ(std::tuple(event.first, event.last, event.count), std::tuple(kNow - 3600, kNow, 7));
}

// Replaces one value somewhere in the document.
void Damage(Value& value, std::mt19937& random) {
  if (random() % 6 != 0 && !value.members().empty())
    return Damage(*value.FindMutable(value.members()[random() % value.members().size()].key), random);
  if (random() % 6 != 0 && !value.items().empty())
    return Damage(value.mutable_items()[random() % value.items().size()], random);
  const Value kOdd[] = {Value(), 0,       -1,        INT32_MAX, "", "0", "-9223372036854775808m",
                        "1e30",  "False", "\x1b[2J", Array{}};
  value = kOdd[random() % std::size(kOdd)];
}

TEST(Diagnosis, AlwaysHasAPrintableAnswer) {
  std::mt19937 random(1);
  for (int round = 0; round < 600; ++round) {
    Situation situation(round % 4, round % 3 == 0 ? "0" : "25");
    for (int count = 0; count < 3; ++count) {
      Damage(*(random() % 2 == 0 ? situation.keda : situation.hpa)
                  .FindMutable(random() % 2 == 0 ? "spec" : "status"),
             random);
    }
    const Diagnosis diagnosis = situation.Run();
    ASSERT_FALSE(diagnosis.causes.empty());
    for (const Cause& cause : diagnosis.causes)
      ASSERT_EQ((cause.message + cause.advice).find('\x1b'), std::string::npos);
  }
}

TEST(StatusRules, GiveNewPodsTimeForTheirFirstSamples) {
  const auto since = [](std::string_view error) {
    Situation situation = Situation().Blind(error).Saw("KEDAScaleTargetActivated", "", 40);
    situation.evidence.hpa = situation.hpa;
    return FindFaults(situation.evidence).at(0).since;
  };
  EXPECT_EQ(since("missing request for cpu"), kNow - 40);
  EXPECT_GT(since("no metrics returned from resource metrics API"), kNow);
}

TEST(StatusRules, ReportTheirBadExampleAndNotTheirGoodOne) {
  const auto faults_of = [](std::string_view example) {
    Evidence evidence = {.now = kNow};
    const Value object = OverBase(example).front();
    (KeyOf(object).Is(Kind::kScaledObject) ? evidence.keda : evidence.hpa) = object;
    return FindFaults(evidence);
  };
  for (const Rule* rule : validation::kStatusRules.rules) {
    const std::vector<Cause> faults = faults_of(rule->bad);
    ASSERT_EQ(faults.size(), 1) << rule->id;
    EXPECT_EQ(faults.front().rule, rule) << rule->id;
    EXPECT_TRUE(faults_of(rule->good).empty()) << rule->id;
    EXPECT_LACKS(AdmitExample(rule->bad).Text(), rule->id);
  }
}

}  // namespace
}  // namespace scalegate::audit
