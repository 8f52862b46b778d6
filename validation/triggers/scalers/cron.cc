#include <fmt/core.h>

#include "scaling/cron_window.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

constexpr Rule kCronWindow = {
    .id = "cron-window",
    .severity = Severity::kWarn,
    .what =
        "A cron trigger's starts and ends do not alternate, one of them names both dates and weekdays, or "
        "its "
        "desiredReplicas is above the maximum or no more than the minimum.",
    .why =
        "KEDA holds the window open whenever the next end comes before the next start, and a trigger can "
        "only raise the count, within its bounds.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: cron
      metadata: {timezone: UTC, start: 0 8 * * 1-5, end: 0 18 * * *, desiredReplicas: "4"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: cron
      metadata: {timezone: UTC, start: 0 8 * * 1-5, end: 0 18 * * 1-5, desiredReplicas: "4"})",
};

namespace {

bool CheckDayFields(Trigger& trigger, size_t parameter,
                    const std::optional<scaling::CronSchedule>& schedule) {
  if (!schedule || schedule->needs_both_days ||
      (schedule->days.count() == 31 && schedule->weekdays.count() == 7))
    return true;
  trigger.AddFinding(
      kCronWindow, parameter,
      trigger.QuotedValue(parameter) +
          " sets both the day of the month and the weekday, so it fires on each day that matches either",
      "write * in one of the two");
  return false;
}

void CheckEdges(Trigger& trigger) {
  const size_t start = trigger.IndexOf("start");
  const size_t end = trigger.IndexOf("end");
  if (!trigger.Text(start) || !trigger.Text(end)) return;
  if (trigger.Text(start) == trigger.Text(end)) {
    trigger.AddFinding(kTriggerConflict, end,
                       trigger.QuotedValue(end) + " is also the start, which KEDA refuses",
                       "end the window at another time, or use minReplicaCount for replicas that always run");
    return;
  }
  const auto starts = scaling::ParseCron(*trigger.Text(start));
  const auto ends = scaling::ParseCron(*trigger.Text(end));
  if (!CheckDayFields(trigger, start, starts) || !CheckDayFields(trigger, end, ends)) return;
  const auto repeat =
      starts && ends && starts->zone == ends->zone ? scaling::FindRepeatedEdge(*starts, *ends) : std::nullopt;
  if (!repeat) return;
  trigger
      .AddFinding(kCronWindow, repeat->is_end ? end : start,
                  repeat->is_end
                      ? fmt::format("the window ends on {} and again on {} with no start in between, so KEDA "
                                    "keeps it open from the first end to the second",
                                    repeat->first, repeat->second)
                      : fmt::format("the window starts on {} and again on {} with no end in between, so the "
                                    "first start has no effect",
                                    repeat->first, repeat->second),
                  "give each start one end, or use a trigger for each window")
      .RestsOn(*trigger.Text(repeat->is_end ? start : end));
}

void CheckReplicas(Trigger& trigger) {
  const std::optional<size_t> parameter = trigger.spec().FindParameter("desiredReplicas");
  const auto desired = parameter ? trigger.Number(*parameter) : std::nullopt;
  if (!desired) return;
  const std::string shown = trigger.QuotedValue(*parameter);
  if (*desired < 0) {
    trigger
        .AddFinding(kTriggerValue, *parameter,
                    shown + " is negative, so the window only wakes the workload from zero",
                    "set it to the number of replicas that the window needs")
        .severity = Severity::kWarn;
    return;
  }
  // Otherwise the number is not a count of replicas.
  const TriggerContext& context = trigger.context();
  const auto bounds = context.subject.bounds();
  if (!bounds || context.in_scaled_job || context.uses_modifiers || trigger.Text(kMetricType) == "Value")
    return;
  if (*desired > static_cast<double>(bounds->max) && bounds->max >= bounds->min) {
    trigger
        .AddFinding(kCronWindow, *parameter,
                    fmt::format("{} is above the maximum of {}, so the workload stops at that maximum", shown,
                                bounds->max),
                    "lower it, or raise maxReplicaCount")
        .RestsOn(bounds->max);
  } else if (bounds->min > 0 && *desired <= static_cast<double>(bounds->min) &&
             !context.subject.spec()["idleReplicaCount"].present()) {
    trigger
        .AddFinding(kCronWindow, *parameter,
                    fmt::format("{} is not above the minimum of {}, so the window changes nothing", shown,
                                bounds->min),
                    "a trigger cannot lower the count: lower minReplicaCount, and let the window cover the "
                    "busy hours")
        .RestsOn(bounds->min);
  }
}

}  // namespace

void CheckCronWindow(Trigger& trigger) {
  CheckEdges(trigger);
  CheckReplicas(trigger);
}

}  // namespace scalegate::triggers
