#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidPausedReplicas = {
    .id = "invalid-paused-replicas",
    .severity = Severity::kDeny,
    .what = "A paused-replicas annotation that is not a replica count.",
    .why = "KEDA removes the HPA, and then fails on the value at every reconcile.",
    .bad = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused-replicas: \"true\"}}",
    .good = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused-replicas: \"0\"}}",
};

constexpr Rule kMisleadingPause = {
    .id = "misleading-pause",
    .severity = Severity::kWarn,
    .what = "A pause annotation that does not do what it appears to say.",
    .why =
        "KEDA reads any value that is not a Go boolean as true, lets paused-replicas win over a false "
        "`paused`, "
        "and ignores an annotation that it does not know for that kind.",
    .bad = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused: \"no\"}}",
    .good = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused: \"false\"}}",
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
        fmt::format("this wins over paused=false, so the workload is held at {}", Count(*count, "replica")),
        "remove it to resume");
  }
}

void CheckAnnotation(const Subject& subject, const Field& annotation, Report& report) {
  const std::string_view name = annotation.key().substr(kPrefix.size());
  if (std::ranges::find(kNames, name) == std::end(kNames)) {
    if (const auto near = NearestMatch(name, kNames)) {
      report
          .Add(kMisleadingPause, annotation, "KEDA ignores this annotation",
               fmt::format("did you mean \"{}{}\"?", kPrefix, *near))
          .part = Part::kKey;
    }
  } else if (subject.kind() == Kind::kScaledJob && annotation.key() != kPausedAnnotation) {
    report
        .Add(kMisleadingPause, annotation, "KEDA ignores this annotation on a ScaledJob",
             fmt::format("to pause it, use {}", kPausedAnnotation))
        .part = Part::kKey;
  } else if (annotation.key() == kPausedReplicasAnnotation) {
    CheckPausedReplicas(subject, annotation, report);
  } else if (!ParseGoBool(annotation.string())) {
    ReportValue(kMisleadingPause, annotation, "is not a boolean, so KEDA reads it as true",
                "use \"true\" or \"false\"", report);
  }
}

void CheckPause(const RuleInput& input, Report& report) {
  const Field annotations = input.subject.root()["metadata"]["annotations"];
  for (const Member& member : annotations.value().members()) {
    if (member.key.starts_with(kPrefix) && member.value.is_string()) {
      CheckAnnotation(input.subject, annotations.Child(member), report);
    }
  }
}

constexpr const Rule* kRules[] = {&kInvalidPausedReplicas, &kMisleadingPause};

}  // namespace

constexpr RuleSet kPauseRules = {.title = "Pausing",
                                 .kinds = {Kind::kScaledObject, Kind::kScaledJob},
                                 .rules = kRules,
                                 .check = CheckPause};

}  // namespace scalegate::validation
