#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {

constexpr Rule kMisleadingPause = {
    .id = "misleading-pause",
    .severity = Severity::kWarn,
    .what = "A pause annotation that does not do what it appears to say.",
    .why =
        "KEDA reads any value that is not a Go boolean as true, and lets paused-replicas win over a false "
        "`paused`. It ignores labels, and annotations that it does not know for that kind. It knows "
        "paused-scale-in, paused-scale-out and force-activation from 2.18.",
    .bad = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused: \"no\"}}",
    .good = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused: \"false\"}}",
};

namespace {

constexpr Rule kInvalidPausedReplicas = {
    .id = "invalid-paused-replicas",
    .severity = Severity::kDeny,
    .what = "A paused-replicas annotation that is not a replica count.",
    .why = "KEDA removes the HPA, and then fails on the value at every reconcile.",
    .bad = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused-replicas: \"true\"}}",
    .good = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused-replicas: \"0\"}}",
};

constexpr std::string_view kPrefix = "autoscaling.keda.sh/";
constexpr std::string_view kNames[] = {"paused", "paused-replicas", "paused-scale-in", "paused-scale-out",
                                       "force-activation"};

void CheckPausedReplicas(const Subject& subject, const Field& annotation, Report& report) {
  const std::optional<int64_t> count = ParseInteger(annotation.string());
  if (!count || *count < 0 || *count > INT32_MAX) {
    ReportValue(kInvalidPausedReplicas, annotation, "is not a replica count",
                "use a whole number such as \"0\", or remove the annotation to resume", report);
  } else if (ParseGoBool(subject.annotation(kPausedAnnotation).string()) == false) {
    report.Add(
        kMisleadingPause, annotation,
        fmt::format("this overrides paused=false, so the workload is held at {}", Count(*count, "replica")),
        "remove it to resume");
  }
}

bool IsKnown(std::string_view key) {
  return key.starts_with(kPrefix) && std::ranges::count(kNames, key.substr(kPrefix.size())) > 0;
}

void CheckAnnotation(const RuleInput& input, const Field& annotation, Report& report) {
  const auto ignored = [&](std::string_view when, std::string fix) {
    Finding& finding = report.Add(kMisleadingPause, annotation,
                                  fmt::format("KEDA ignores this annotation{}", when), std::move(fix));
    finding.RestsOn("ignored").part = Part::kKey;
  };
  const std::optional<bool> flag = ParseGoBool(annotation.string());
  if (!IsKnown(annotation.key())) {
    if (const auto near = NearestMatch(annotation.key().substr(kPrefix.size()), kNames)) {
      ignored("", fmt::format("did you mean \"{}{}\"?", kPrefix, *near));
    }
  } else if (input.subject.kind() == Kind::kScaledJob && annotation.key() != kPausedAnnotation) {
    ignored(" on a ScaledJob", fmt::format("to pause it, use {}", kPausedAnnotation));
  } else if (annotation.key() == kPausedReplicasAnnotation) {
    CheckPausedReplicas(input.subject, annotation, report);
  } else if (annotation.key() != kPausedAnnotation && flag != false &&
             !input.release.Since(KedaRelease::k2_18)) {
    ignored(" before 2.18", "remove it, or upgrade KEDA");
  } else if (!flag) {
    ReportValue(kMisleadingPause, annotation, "is not a boolean, so KEDA reads it as true",
                "use \"true\" or \"false\"", report);
  }
}

// There is no edit, since moving the label would pause a workload that is running.
void CheckLabel(const Subject& subject, const Field& label, Report& report) {
  if (subject.annotation(label.key()).present()) return;
  if (label.key() != kPausedReplicasAnnotation && ParseGoBool(label.string()) == false) return;
  report
      .Add(kMisleadingPause, label, "KEDA reads this only as an annotation, not as a label",
           "move it to metadata.annotations")
      .part = Part::kKey;
}

// The HTTP add-on copies an HTTPScaledObject's labels and annotations to the ScaledObject that it makes.
void CheckPause(const RuleInput& input, Report& report) {
  if (input.subject.OnlyRoutes()) return;
  const Field annotations = input.subject.root()["metadata"]["annotations"];
  for (const Member& member : annotations.value().members()) {
    if (member.key.starts_with(kPrefix) && member.value.is_string()) {
      CheckAnnotation(input, annotations.Child(member), report);
    }
  }
  const Field labels = input.subject.root()["metadata"]["labels"];
  for (const Member& member : labels.value().members()) {
    if (IsKnown(member.key)) CheckLabel(input.subject, labels.Child(member), report);
  }
}

constexpr const Rule* kRules[] = {&kInvalidPausedReplicas, &kMisleadingPause};

}  // namespace

constexpr RuleSet kPauseRules = {.title = "Pausing",
                                 .kinds = {Kind::kScaledObject, Kind::kScaledJob, Kind::kHttpScaledObject},
                                 .rules = kRules,
                                 .check = CheckPause};

}  // namespace scalegate::validation
