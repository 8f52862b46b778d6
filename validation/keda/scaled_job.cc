#include <fmt/core.h>

#include "base/wording.h"
#include "resources/changes.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kResourceTriggerOnJob = {
    "resource-trigger-on-job",
    Severity::kDeny,
    "A cpu or memory trigger on a ScaledJob.",
    "KEDA skips both there. With no other trigger no job ever starts; beside another, this only warns.",
    "kind: ScaledJob\nspec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: \"70\"}}]}",
    "kind: ScaledObject\nspec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "
    "\"70\"}}]}"};

constexpr Rule kInvalidJobTemplate = {
    "invalid-job-template",
    Severity::kDeny,
    "A job template that has no container, or a restartPolicy that no Job can have.",
    "The API server refuses every Job that KEDA makes from it. An omitted restartPolicy means OnFailure.",
    "kind: ScaledJob\nspec: {jobTargetRef: {template: {spec: {containers: []}}}}",
    "kind: ScaledJob\nspec: {jobTargetRef: {template: {spec: {containers: [{name: app, image: orders}]}}}}"};

constexpr Rule kUpdateDeletesJobs = {
    "update-deletes-jobs",
    Severity::kWarn,
    "A change to a ScaledJob's spec without the gradual rollout strategy.",
    "KEDA deletes the running Jobs whenever the spec changes, unless the strategy is gradual. Naming another "
    "strategy says that this is meant.",
    "kind: ScaledJob\n---\nkind: ScaledJob\nspec: {maxReplicaCount: 20}",
    "kind: ScaledJob\n---\nkind: ScaledJob\nspec: {maxReplicaCount: 20, rollout: {strategy: gradual}}"};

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

constinit const RuleSet kScaledJobRules = {"ScaledJob", {Kind::kScaledJob}, kRules, CheckScaledJob};

}  // namespace scalegate::validation
