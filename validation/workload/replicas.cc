#include <fmt/core.h>

#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/function/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {

constexpr Rule kIntervalOutOfRange = {
    .id = "interval-out-of-range",
    .severity = Severity::kDeny,
    .what = "A polling interval below one second, or a cooldown below its floor.",
    .why =
        "From 2.20, KEDA takes a polling interval of 1 second or more and a cooldown of 0 or more. A "
        "Function's deployer takes 1 or more for both.",
    .bad = "kind: Function\nspec: {scale: {keda: {cooldownPeriod: 0, triggers: [{type: http}]}}}",
    .good = "kind: Function\nspec: {scale: {min: 0, keda: {cooldownPeriod: 60, triggers: [{type: http}]}}}",
};

namespace {

constexpr Rule kReplicasOutOfRange = {
    .id = "replicas-out-of-range",
    .severity = Severity::kDeny,
    .what = "A replica count that is negative or above 2147483647, or a maximum of 0 under KEDA.",
    .why =
        "Kubernetes counts replicas in 32 bits, and an HPA needs a maximum of at least 1. Only Knative reads "
        "a maximum of 0 as no limit. Before 2.20, KEDA stores a negative minimum, and a ScaledJob with a "
        "maximum of 0, which starts no Jobs.",
    .bad = "kind: Function\nspec: {scale: {min: 0, max: 0}}",
    .good = "kind: Function\nspec: {scale: {min: 0, max: 1}}",
};

constexpr Rule kMinAboveMax = {
    .id = "min-above-max",
    .severity = Severity::kDeny,
    .what = "A minimum above the maximum, which is 100 where KEDA is given none.",
    .why =
        "KEDA stops before it builds the HPA. A ScaledJob lowers its minimum instead, so there this only "
        "warns.",
    .bad = "kind: ScaledObject\nspec: {minReplicaCount: 20, maxReplicaCount: 10}",
    .good = "kind: ScaledObject\nspec: {minReplicaCount: 2, maxReplicaCount: 10}",
};

constexpr Rule kIdleNotBelowMin = {
    .id = "idle-not-below-min",
    .severity = Severity::kDeny,
    .what = "An idleReplicaCount that is not below minReplicaCount.",
    .why =
        "KEDA stops before it builds the HPA. It compares an omitted minimum as 0, and an explicit 0 as 1.",
    .bad = "kind: ScaledObject\nspec: {idleReplicaCount: 0, minReplicaCount: null}",
    .good = "kind: ScaledObject\nspec: {idleReplicaCount: 0, minReplicaCount: 2}",
};

constexpr Rule kIdleNotZero = {
    .id = "idle-not-zero",
    .severity = Severity::kWarn,
    .what = "An idleReplicaCount other than 0.",
    .why =
        "The HPA is inactive only at 0 replicas. From any other count below the minimum it scales up, and "
        "KEDA scales down again.",
    .bad = "kind: ScaledObject\nspec: {idleReplicaCount: 1, minReplicaCount: 3}",
    .good = "kind: ScaledObject\nspec: {idleReplicaCount: 0, minReplicaCount: 3}",
};

constexpr Rule kNeverScalesToZero = {
    .id = "never-scales-to-zero",
    .severity = Severity::kDeny,
    .what = "Scaling to zero with only cpu and memory triggers.",
    .why =
        "Both are measured on running pods, so nothing could wake the workload, and KEDA keeps one replica. "
        "An omitted minimum does not ask for zero, so it only warns.",
    .bad =
        "kind: ScaledObject\nspec:\n  minReplicaCount: 0\n"
        "  triggers: [{type: cpu, metricType: Utilization, metadata: {value: \"70\"}}]",
    .good =
        "kind: ScaledObject\nspec:\n  minReplicaCount: 1\n"
        "  triggers: [{type: cpu, metricType: Utilization, metadata: {value: \"70\"}}]",
};

// A raw Function is not scaled and so has no bounds, but func checks what is written all the same.
Bounds WrittenBounds(const Subject& subject) {
  if (std::optional<Bounds> bounds = subject.bounds()) return *bounds;
  const Field scale = Function(subject.spec()).scale();
  return {scale["min"].integer().value_or(0), scale["max"].integer().value_or(Subject::kUnlimited),
          scale["min"], scale["max"]};
}

void CheckBounds(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const Bounds bounds = WrittenBounds(subject);
  const bool needs_hpa = subject.kind() != Kind::kFunction || subject.target().has_value();
  const bool is_job = subject.kind() == Kind::kScaledJob;
  const bool is_kedas = subject.kind() != Kind::kFunction && subject.kind() != Kind::kHorizontalPodAutoscaler;
  const int64_t floor = is_kedas && !IsBelowCrdFloor(input, bounds.min_field, 0) ? INT32_MIN : 0;
  const bool min_fits = CheckRange(kReplicasOutOfRange, bounds.min_field, floor, INT32_MAX, report);
  if (needs_hpa && bounds.max_field.integer() == 0) {
    if (!is_job) {
      report.Add(
          kReplicasOutOfRange, bounds.max_field, "0 does not mean \"no limit\" here, and nothing could run",
          is_kedas ? fmt::format("use 1 or more, and to switch the workload off set the annotation {}=0",
                                 kPausedReplicasAnnotation)
          : subject.kind() == Kind::kHorizontalPodAutoscaler
              ? "use 1 or more, and to switch the workload off scale it to 0, where the HPA leaves it"
              : "use 1 or more");
    } else if (IsBelowCrdFloor(input, bounds.max_field, 1)) {
      report.Add(
          kReplicasOutOfRange, bounds.max_field, "KEDA refuses a maximum of 0",
          fmt::format("use 1 or more, and to start no Jobs set the annotation {}=true", kPausedAnnotation));
    }
    return;
  }
  const bool max_fits =
      CheckRange(kReplicasOutOfRange, bounds.max_field, needs_hpa ? 1 : 0, INT32_MAX, report);
  if (!min_fits || !max_fits || bounds.min <= bounds.max) return;

  // A ScaledJob's default maximum counts the jobs on top of its minimum.
  if (is_job && !bounds.max_field.present()) return;
  const std::string max_name = subject.kind() == Kind::kFunction
                                   ? fmt::format("{}.max", NameOfPlace(input, "spec.scale"))
                                   : bounds.max_field.path().ToString();
  Finding& finding = report.Add(kMinAboveMax, bounds.min_field,
                                fmt::format("{} is above the {}maximum of {}{}", bounds.min,
                                            bounds.max_field.present() ? "" : "default ", bounds.max,
                                            is_job ? ", which KEDA uses instead" : ""),
                                fmt::format("lower it, or set {} to {} or more", max_name, bounds.min));
  finding.RestsOn(bounds.max);
  if (is_job) finding.severity = Severity::kWarn;
}

void CheckIdleCount(const Field& spec, Report& report) {
  const Field field = spec["idleReplicaCount"];
  const std::optional<int64_t> idle = field.integer();
  if (!idle || !CheckRange(kReplicasOutOfRange, field, 0, INT32_MAX, report)) return;
  const std::optional<int64_t> min = spec["minReplicaCount"].integer();
  if (*idle >= (min ? std::max<int64_t>(*min, 1) : 0)) {
    report
        .Add(kIdleNotBelowMin, field,
             fmt::format("{} is not below the minimum of {}{}", *idle, min.value_or(0),
                         min ? "" : " (the default)"),
             fmt::format("remove it, or set spec.minReplicaCount to {} or more", *idle + 1))
        .RestsOn(spec["minReplicaCount"].value());
  } else if (*idle != 0) {
    report.Add(
        kIdleNotZero, field,
        fmt::format("KEDA would keep scaling the workload down to {}, and the HPA back up to the minimum",
                    *idle),
        "use 0, or remove it");
  }
}

void CheckScaleToZero(const Subject& subject, Report& report) {
  const Field min = subject.spec()["minReplicaCount"];
  if (min.integer().value_or(0) != 0 || !HasOnlyResourceTriggers(subject)) return;
  report
      .Add(kNeverScalesToZero, min,
           fmt::format("{} is never reached, because cpu and memory cannot be measured without pods",
                       min.present() ? "0" : "the default of 0"),
           "set it to 1 or more, or add a trigger of another type")
      .severity = min.present() ? Severity::kDeny : Severity::kWarn;
}

void CheckIntervals(const RuleInput& input, Report& report) {
  const auto check = [&](const char* key, int64_t floor) {
    const Field field = input.subject.spec()[key];
    const bool is_low = IsBelowCrdFloor(input, field, floor);
    CheckRange(kIntervalOutOfRange, field, is_low ? floor : INT32_MIN, INT32_MAX, report);
    // A negative cooldown has always acted as none.
    if (is_low && floor == 0) report.findings().back().edit = Edit::Set(field.path(), 0);
  };
  check("pollingInterval", 1);
  for (const char* key : {"cooldownPeriod", "initialCooldownPeriod", "scaledownPeriod"}) check(key, 0);
}

void CheckReplicas(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  if (subject.OnlyRoutes()) return;
  CheckBounds(input, report);
  if (subject.kind() == Kind::kFunction || subject.kind() == Kind::kHorizontalPodAutoscaler) return;

  CheckIntervals(input, report);
  if (subject.kind() == Kind::kScaledObject) {
    CheckIdleCount(subject.spec(), report);
    CheckScaleToZero(subject, report);
  }
}

constexpr const Rule* kRules[] = {&kReplicasOutOfRange, &kMinAboveMax,       &kIdleNotBelowMin,
                                  &kIdleNotZero,        &kNeverScalesToZero, &kIntervalOutOfRange};

}  // namespace

constexpr RuleSet kReplicaRules = {
    .title = "Replicas and intervals", .kinds = kScalerKinds, .rules = kRules, .check = CheckReplicas};

}  // namespace scalegate::validation
