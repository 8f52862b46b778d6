#include "scaling/cron.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"
#include "base/time_zones/time_zones.h"
#include "base/wording.h"

namespace scalegate::scaling {
namespace {

constexpr std::string_view kMonths[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec"};
constexpr std::string_view kWeekdays[] = {"sun", "mon", "tue", "wed", "thu", "fri", "sat"};

struct CronField {
  std::string_view noun;
  int64_t min;
  int64_t max;
  std::string_view allowed;
  std::span<const std::string_view> names{};  // From `min` on.

  std::optional<int64_t> Read(std::string_view text) const {
    const auto name = std::ranges::find(names, Lower(text));
    const auto number = name != names.end() ? min + (name - names.begin()) : ParseInteger(text);
    return number && *number >= min && *number <= max ? number : std::nullopt;
  }
};

constexpr std::array<CronField, 5> kFields = {{
    {"minute", 0, 59, "0-59"},
    {"hour", 0, 23, "0-23"},
    {"day of the month", 1, 31, "1-31"},
    {"month", 1, 12, "1-12 or JAN-DEC", kMonths},
    {"weekday", 0, 6, "0-6 or SUN-SAT (Sunday is 0)", kWeekdays},
}};

// As Go's strings.Fields.
std::vector<std::string_view> Words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = Trim(text); !text.empty(); text = Trim(text)) {
    size_t length = 0;
    for (std::string_view rest = text; !rest.empty(); length = text.size() - rest.size()) {
      TakeCodePoint(rest);
      if (Trim(text.substr(length, text.size() - rest.size() - length)).empty()) break;
    }
    words.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return words;
}

// Adds one comma-separated item to the set, or returns the fix that it needs.
std::optional<std::string> ReadItem(std::string_view item, const CronField& field, CronSchedule::Set& set,
                                    bool& is_star) {
  const auto parts = Split(item, '/');
  const int64_t step = parts.size() == 1 ? 1 : ParseInteger(parts[1]).value_or(0);
  if (parts.size() > 2 || step <= 0) return "write one step above zero, as in */5";
  const auto ends = Split(parts[0], '-');
  const bool is_all = ends[0] == "*" || ends[0] == "?";
  const auto first = is_all ? field.min : field.Read(ends.front());
  // A single number with a step runs to the end of the field.
  const auto last = is_all || (ends.size() == 1 && parts.size() == 2) ? field.max : field.Read(ends.back());
  if ((!is_all && ends.size() > 2) || !first || !last) return fmt::format("use {}", field.allowed);
  if (*first > *last) return "a range cannot wrap around, so list its two parts with a comma between them";
  for (int64_t number = *first; number <= *last; number += std::min(step, field.max + 1)) set.set(number);
  is_star |= is_all && step == 1;
  return std::nullopt;
}

// Where the operator's image has these two copies of the database, Go reads them too.
std::string_view WithoutCopyPrefix(std::string_view zone) {
  return zone.starts_with("posix/") || zone.starts_with("right/") ? zone.substr(6) : zone;
}

// Sorted.
std::span<const std::string_view> TimeZones() {
  static const std::vector<std::string_view> zones = [] {
    std::vector<std::string_view> names;
    for (const ZoneFile& zone : ZoneFiles()) names.push_back(zone.name);
    return names;
  }();
  return zones;
}

std::optional<std::string_view> NearestZone(std::string_view name) {
  if (const auto nearest = NearestMatch(name, TimeZones())) return nearest;
  // A city alone, or under the wrong continent.
  std::string city = "/" + Lower(name.substr(name.rfind('/') + 1));
  std::ranges::replace(city, ' ', '_');
  for (const std::string_view zone : TimeZones()) {
    if (Lower(zone).ends_with(city)) return zone;
  }
  return std::nullopt;
}

std::optional<Flaw> ReadCron(std::string_view text, CronSchedule& schedule) {
  if (text.starts_with("TZ=") || text.starts_with("CRON_TZ=")) {
    const size_t end = std::min(text.find(' '), text.size());
    const size_t start = text.find('=') + 1;
    schedule.zone = text.substr(start, end - start);
    if (auto flaw = DiagnoseTimeZone(schedule.zone)) {
      return Flaw{"starts with an unknown time zone", std::move(flaw->fix)};
    }
    text.remove_prefix(end);
  }
  const auto words = Words(text);
  if (words.size() != kFields.size()) {
    return Flaw{fmt::format("has {}, and KEDA takes exactly 5", Count(std::ssize(words), "field")),
                R"(write minute, hour, day of the month, month and weekday, as in "0 8 * * MON-FRI")"};
  }
  const std::array sets = {&schedule.minutes, &schedule.hours, &schedule.days, &schedule.months,
                           &schedule.weekdays};
  std::array<bool, kFields.size()> is_star{};
  for (size_t index = 0; index < kFields.size(); ++index) {
    for (const std::string_view item : Split(words[index], ',')) {
      if (item.empty()) continue;
      if (auto fix = ReadItem(item, kFields[index], *sets[index], is_star[index])) {
        return Flaw{fmt::format("has the invalid {} {}", kFields[index].noun, Quote(item)), std::move(*fix)};
      }
    }
  }
  schedule.needs_both_days = is_star[2] || is_star[4];
  return std::nullopt;
}

}  // namespace

bool CronSchedule::FiresOn(std::chrono::sys_days local_day) const {
  const std::chrono::year_month_day date(local_day);
  const bool by_date = days[static_cast<unsigned>(date.day())];
  const bool by_weekday = weekdays[std::chrono::weekday(local_day).c_encoding()];
  return months[static_cast<unsigned>(date.month())] &&
         (needs_both_days ? by_date && by_weekday : by_date || by_weekday);
}

std::optional<int64_t> CronSchedule::Next(int64_t time) const {
  namespace chrono = std::chrono;
  const int64_t limit = time + chrono::seconds(chrono::years(5)).count();
  // Walking in UTC skips the local times that summer time skips, and meets twice those that it repeats.
  for (time = (time / 60 + 1) * 60; time < limit;) {
    const chrono::sys_seconds local{
        chrono::seconds(time + UtcOffset(WithoutCopyPrefix(zone), time).value_or(0))};
    const chrono::sys_days day = chrono::floor<chrono::days>(local);
    const int64_t minute = chrono::floor<chrono::minutes>(local - day).count();
    const bool fires_this_hour = hours[minute / 60] && FiresOn(day);
    if (fires_this_hour && minutes[minute % 60]) return time;
    time += fires_this_hour ? 60 : (60 - minute % 60) * 60;
  }
  return std::nullopt;
}

std::optional<CronSchedule> ParseCron(std::string_view text) {
  CronSchedule schedule;
  return ReadCron(text, schedule) ? std::nullopt : std::optional(schedule);
}

std::optional<Flaw> DiagnoseCron(std::string_view text) {
  CronSchedule unused;
  return ReadCron(text, unused);
}

std::optional<Flaw> DiagnoseTimeZone(std::string_view name) {
  const std::string_view zone = WithoutCopyPrefix(name);
  if (name.empty() || name == "Local" || std::ranges::binary_search(TimeZones(), zone)) return std::nullopt;
  const auto nearest = NearestZone(name);
  Flaw flaw = {"is not a time zone", nearest ? fmt::format("did you mean {}?", Quote(*nearest))
                                             : R"(use an IANA name, such as "Europe/Paris" or "UTC")"};
  // Short names such as EST and CET are each one letter from another zone.
  if (nearest && name.find('/') != std::string_view::npos && SoleNearMiss(name, TimeZones()) == nearest)
    flaw.replacement = *nearest;
  return flaw;
}

}  // namespace scalegate::scaling
