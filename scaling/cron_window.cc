#include "scaling/cron_window.h"

#include <array>
#include <chrono>
#include <vector>

#include <fmt/core.h>

namespace scalegate::scaling {
namespace {

namespace chrono = std::chrono;

constexpr int kMinutesPerDay = 24 * 60;
// Closer pairs come from schedules such as `0 21,22 * * *`, which only shift the window a little.
constexpr int kShortestGap = 12 * 60;
// A Monday. Four years from it have every date, the leap day included.
constexpr chrono::sys_days kFirstDay = chrono::year(2024) / 1 / 1;

struct Edge {
  int minute;  // From midnight of kFirstDay.
  bool is_end;
};

bool IsWeekly(const CronSchedule& schedule) {
  return schedule.days.count() == 31 && schedule.months.count() == 12;
}

// The edges of a day on which the given schedules fire. At the same minute the end comes first, which leaves
// the window open, as KEDA does.
std::vector<Edge> EdgesOfDay(const CronSchedule* start, const CronSchedule* end) {
  std::vector<Edge> edges;
  for (int hour = 0; hour < 24; ++hour) {
    const bool ends = end != nullptr && end->hours[hour];
    const bool starts = start != nullptr && start->hours[hour];
    for (int minute = 0; (ends || starts) && minute < 60; ++minute) {
      if (ends && end->minutes[minute]) edges.push_back({hour * 60 + minute, true});
      if (starts && start->minutes[minute]) edges.push_back({hour * 60 + minute, false});
    }
  }
  return edges;
}

std::string Describe(int minute, bool is_weekly) {
  constexpr std::string_view kWeekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                            "Friday", "Saturday", "Sunday"};
  constexpr std::string_view kMonths[] = {"January",   "February", "March",    "April",
                                          "May",       "June",     "July",     "August",
                                          "September", "October",  "November", "December"};
  const int day = minute / kMinutesPerDay;
  const chrono::year_month_day date(kFirstDay + chrono::days(day));
  const std::string name = is_weekly ? std::string(kWeekdays[day % 7])
                                     : fmt::format("{} {}", static_cast<unsigned>(date.day()),
                                                   kMonths[static_cast<unsigned>(date.month()) - 1]);
  return fmt::format("{} {:02}:{:02}", name, minute % kMinutesPerDay / 60, minute % 60);
}

}  // namespace

std::optional<RepeatedEdge> FindRepeatedEdge(const CronSchedule& start, const CronSchedule& end) {
  // Bounds the work for schedules that fire every few minutes, whose faults show on the first days.
  constexpr size_t kMaxEdges = 20'000;
  const std::array<std::vector<Edge>, 4> edges_of = {
      {{}, EdgesOfDay(&start, nullptr), EdgesOfDay(nullptr, &end), EdgesOfDay(&start, &end)}};
  const bool is_weekly = IsWeekly(start) && IsWeekly(end);
  std::optional<Edge> first;  // Of the current run of edges of one kind.
  size_t count = 0;
  for (int day = 0; day < (is_weekly ? 15 : 4 * 366) && count < kMaxEdges; ++day) {
    const chrono::sys_days date = kFirstDay + chrono::days(day);
    for (Edge edge : edges_of[(start.FiresOn(date) ? 1 : 0) + (end.FiresOn(date) ? 2 : 0)]) {
      ++count;
      edge.minute += day * kMinutesPerDay;
      if (!first || first->is_end != edge.is_end) first = edge;
      if (edge.minute - first->minute >= kShortestGap)
        return RepeatedEdge{edge.is_end, Describe(first->minute, is_weekly),
                            Describe(edge.minute, is_weekly)};
    }
  }
  return std::nullopt;
}

}  // namespace scalegate::scaling
