#pragma once

#include <optional>
#include <string>

#include "scaling/cron.h"

namespace scalegate::scaling {

// A start or an end that is followed by another of its kind. KEDA takes a window for open whenever the next
// end comes before the next start, so it stays open between two ends, and closed between two starts.
struct RepeatedEdge {
  bool is_end;
  std::string first;  // "Friday 20:00", or with a date where the schedules name days of the month.
  std::string second;
};

// The first such pair that is at least half a day apart.
std::optional<RepeatedEdge> FindRepeatedEdge(const CronSchedule& start, const CronSchedule& end);

}  // namespace scalegate::scaling
