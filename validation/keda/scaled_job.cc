#include <fmt/core.h>

#include "base/wording.h"
#include "resources/changes.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kResourceTriggerOnJob = {
    .id = "resource-trigger-on-job",
    .severity = Severity::kDeny,
    .what = "A cpu or memory trigger on a ScaledJob.",
    .why =
        "KEDA skips both there. With no other trigger no job ever starts; beside another, this only warns.",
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
        "KEDA deletes the running Jobs whenever the spec changes, unless the strategy is gradual. Naming "
        "another strategy says that this is meant.",
    .bad = "kind: ScaledJob\n---\nkind: ScaledJob\nspec: {maxReplicaCount: 20}",
    .good =
        "kind: ScaledJob\n---\nkind: ScaledJob\nspec: {maxReplicaCount: 20, rollout: {strategy: gradual}}",
};

void CheckScaledJob(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const Severity severity = HasOnlyResourceTriggers(subject) ? Severity::kDeny : Severity::kWarn;
  for (const Field& trigger : subject.triggers().items()) {
    const Field type = trigger["type"];
    if (!IsResourceTrigger(type.string())) continue;
    report
        .Add(kResourceTriggerOnJob, type,
             fmt::format("a ScaledJob skips {} triggers{}", Quote(type.string()),
                         severity == Severity::kDeny ? ", so no job would ever start" : ""),
             "use a trigger that measures pending work")
        .severity = severity;
  }

  const Field containers = subject.spec().Walk("jobTargetRef.template.spec.containers");
  if (containers.value().items().empty()) {
    report.Add(kInvalidJobTemplate, containers, "the job has no container",
               "add the container that does the work");
  }
  CheckChoice(kInvalidJobTemplate, subject.spec().Walk("jobTargetRef.template.spec.restartPolicy"),
              "a restart policy that a Job can have", {"OnFailure", "Never"}, report);

  const Field strategy = subject.spec()["rollout"]["strategy"];
  if (input.old != nullptr && strategy.string().empty() &&
      subject.spec()["rolloutStrategy"].string().empty() && ChangesSpec(*input.old, subject)) {
    report.Add(kUpdateDeletesJobs, strategy,
               "with no strategy, this update deletes the Jobs that are running",
               "set it to \"gradual\" to let them finish");
  }
}

constexpr const Rule* kRules[] = {&kResourceTriggerOnJob, &kInvalidJobTemplate, &kUpdateDeletesJobs};

}  // namespace

constexpr RuleSet kScaledJobRules = {
    .title = "ScaledJob", .kinds = {Kind::kScaledJob}, .rules = kRules, .check = CheckScaledJob};

}  // namespace scalegate::validation
