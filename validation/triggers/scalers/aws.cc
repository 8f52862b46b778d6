#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {
namespace {

void CheckDimensions(Trigger& trigger) {
  const size_t values = trigger.IndexOf("dimensionValue");
  const auto names_text = trigger.Text(trigger.IndexOf("dimensionName"));
  const auto values_text = trigger.Text(values);
  if (!names_text || !values_text || trigger.setting(trigger.IndexOf("expression")).set != Truth::kNo) return;
  const std::string& declared = trigger.spec().parameters[values].separator;
  const char separator = declared.empty() ? ';' : declared.front();
  const int64_t name_count = std::ranges::count(*names_text, separator) + 1;
  const int64_t value_count = std::ranges::count(*values_text, separator) + 1;
  if (name_count == value_count) return;
  trigger
      .AddFinding(kTriggerConflict, values,
                  fmt::format("{} has {}, but dimensionName has {}", trigger.QuotedValue(values),
                              Count(value_count, "value"), Count(name_count, "name")),
                  fmt::format(R"(give one value for each name, with "{}" between them)", separator))
      .RestsOn(name_count);
}

void CheckPeriod(Trigger& trigger) {
  const size_t period = trigger.IndexOf("metricStatPeriod");
  const size_t collection = trigger.IndexOf("metricCollectionTime");
  const int64_t seconds = ParseInteger(trigger.Text(period).value_or("")).value_or(0);
  if (seconds <= 0) return;
  if (seconds % 60 != 0 && seconds != 1 && seconds != 5 && seconds != 10 && seconds != 30) {
    trigger.AddFinding(kTriggerValue, period,
                       trigger.QuotedValue(period) + " is not a period that CloudWatch has",
                       "use 1, 5, 10, 30 or a multiple of 60");
  } else if (const auto total = ParseInteger(trigger.Text(collection).value_or(""));
             total && *total % seconds != 0) {
    trigger
        .AddFinding(kTriggerConflict, collection,
                    fmt::format("a collection time of {} s is not a multiple of metricStatPeriod", *total),
                    fmt::format("use a multiple of {}", seconds))
        .RestsOn(seconds);
  }
}

}  // namespace

void CheckCloudWatch(Trigger& trigger) {
  CheckDimensions(trigger);
  CheckPeriod(trigger);
}

}  // namespace scalegate::triggers
