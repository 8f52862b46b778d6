#include <fmt/core.h>

#include "base/wording.h"
#include "resources/changes.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {

constexpr Rule kJobStrategy = {
    .id = "job-strategy",
    .severity = Severity::kDeny,
    .what = "A rollout or scaling strategy that this release of KEDA does not have.",
    .why =
        "From 2.20 the CRD refuses the rollout strategy `default`, which always meant `immediate`. Before "
        "2.15 the scaling strategy `eager` acts as `default`, which only warns.",
    .bad = "kind: ScaledJob\nspec: {rollout: {strategy: default}}",
    .good = "kind: ScaledJob\nspec: {rollout: {strategy: immediate}}",
};

namespace {

constexpr Rule kResourceTriggerOnJob = {
    .id = "resource-trigger-on-job",
    .severity = Severity::kDeny,
    .what = "A cpu or memory trigger on a ScaledJob.",
    .why =
        "Such a trigger needs a metricType, which a ScaledJob refuses. With the old metadata.type KEDA only "
        "skips it, so beside another trigger that only warns.",
    .bad = R"(kind: ScaledJob
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
    .good = R"(kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
};

constexpr Rule kInvalidJobTemplate = {
    .id = "invalid-job-template",
    .severity = Severity::kDeny,
    .what = "A job template that has no container, or a restartPolicy that no Job can have.",
    .why =
        "The API server refuses every Job that KEDA makes from it. An omitted restartPolicy means OnFailure.",
    .bad = "kind: ScaledJob\nspec: {jobTargetRef: {template: {spec: {containers: []}}}}",
    .good = R"(kind: ScaledJob
spec: {jobTargetRef: {template: {spec: {containers: [{name: app, image: orders}]}}}})",
};

constexpr Rule kUpdateDeletesJobs = {
    .id = "update-deletes-jobs",
    .severity = Severity::kWarn,
    .what = "A change to a ScaledJob's spec without the gradual rollout strategy.",
    .why =
        "KEDA deletes the running Jobs whenever the spec changes, unless the strategy is gradual. Setting "
        "another strategy explicitly silences this warning.",
    .bad = "kind: ScaledJob\n---\nkind: ScaledJob\nspec: {maxReplicaCount: 20}",
    .good =
        "kind: ScaledJob\n---\nkind: ScaledJob\nspec: {maxReplicaCount: 20, rollout: {strategy: gradual}}",
};

void CheckStrategies(const RuleInput& input, Report& report) {
  for (const char* path : {"rollout.strategy", "rolloutStrategy"}) {
    const Field strategy = input.subject.spec().Walk(path);
    if (strategy.string() != "default" || !input.release.Since(KedaRelease::k2_20)) continue;
    Finding& finding = ReportValue(kJobStrategy, strategy, "is not a rollout strategy",
                                   "use \"immediate\", which means the same on every release", report);
    finding.edit = Edit::Set(finding.field, "immediate");
  }
  const Field scaling = input.subject.spec()["scalingStrategy"]["strategy"];
  if (scaling.string() == "eager" && !input.release.Since(KedaRelease::k2_15)) {
    ReportValue(kJobStrategy, scaling, "acts as \"default\" before KEDA 2.15",
                "use \"accurate\" or \"default\", or upgrade KEDA", report)
        .severity = Severity::kWarn;
  }
}

void CheckScaledJob(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const bool has_no_other = HasOnlyResourceTriggers(subject);
  for (const Field& trigger : subject.triggers().items()) {
    const Field type = trigger["type"];
    if (!IsResourceTrigger(type.string())) continue;
    // The scaler needs a metricType and a ScaledJob refuses one, which leaves only the old metadata.type.
    const bool is_skipped =
        trigger["metricType"].string().empty() && !trigger["metadata"]["type"].string().empty();
    report
        .Add(kResourceTriggerOnJob, type,
             is_skipped
                 ? fmt::format("a ScaledJob skips {} triggers{}", Quote(type.string()),
                               has_no_other ? ", so no job would ever start" : "")
                 : fmt::format("KEDA does not run a ScaledJob that has a {} trigger", Quote(type.string())),
             "use a trigger that measures pending work")
        .severity = is_skipped && !has_no_other ? Severity::kWarn : Severity::kDeny;
  }

  const Field containers = subject.spec().Walk("jobTargetRef.template.spec.containers");
  if (containers.value().items().empty()) {
    report.Add(kInvalidJobTemplate, containers, "the job has no container",
               "add the container that does the work");
  }
  CheckChoice(kInvalidJobTemplate, subject.spec().Walk("jobTargetRef.template.spec.restartPolicy"),
              "a restart policy that a Job can have", {"OnFailure", "Never"}, report);

  CheckStrategies(input, report);

  const Field strategy = subject.spec()["rollout"]["strategy"];
  if (input.old != nullptr && strategy.string().empty() &&
      subject.spec()["rolloutStrategy"].string().empty() && ChangesSpec(*input.old, subject)) {
    report.Add(kUpdateDeletesJobs, strategy,
               "with no strategy, this update deletes the Jobs that are running",
               "set it to \"gradual\" to let them finish");
  }
}

constexpr const Rule* kRules[] = {&kResourceTriggerOnJob, &kInvalidJobTemplate, &kJobStrategy,
                                  &kUpdateDeletesJobs};

}  // namespace

constexpr RuleSet kScaledJobRules = {
    .title = "ScaledJob", .kinds = {Kind::kScaledJob}, .rules = kRules, .check = CheckScaledJob};

}  // namespace scalegate::validation
