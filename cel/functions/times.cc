#include "cel/functions/times.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/time_zones/time_zones.h"
#include "base/timestamp.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

namespace chrono = std::chrono;
using enum Overload::Style;

constexpr int64_t kNanosPerMillisecond = 1'000'000;
constexpr int64_t kNanosPerMinute = 60 * kNanosPerSecond;
constexpr int64_t kNanosPerHour = 60 * kNanosPerMinute;

Value CheckedTimestamp(Int128 nanos) {
  constexpr Int128 kStartOfYear1 = Int128{-62'135'596'800} * kNanosPerSecond;
  constexpr Int128 kStartOfYear10000 = Int128{253'402'300'800} * kNanosPerSecond;
  if (nanos < kStartOfYear1 || nanos >= kStartOfYear10000)
    return Value::Error("the timestamp is outside the years 1 to 9999");
  return Value::Timestamp(nanos);
}

Value CheckedDuration(Int128 nanos) {
  if (nanos < INT64_MIN || nanos > INT64_MAX)
    return Value::Error("the duration is out of range (about 292 years)");
  return Value::Duration(static_cast<int64_t>(nanos));
}

int64_t WholeSeconds(Int128 nanos) {
  return static_cast<int64_t>(nanos / kNanosPerSecond - (nanos % kNanosPerSecond < 0 ? 1 : 0));
}

struct CivilTime {
  chrono::year_month_day date;
  chrono::hh_mm_ss<chrono::seconds> clock;
  int64_t nanos;
};

CivilTime ToCivil(Int128 nanos, int offset_seconds) {
  const chrono::sys_seconds time{chrono::seconds(WholeSeconds(nanos) + offset_seconds)};
  const chrono::sys_days day = chrono::floor<chrono::days>(time);
  return {day, chrono::hh_mm_ss(time - day),
          static_cast<int64_t>(nanos - Int128{WholeSeconds(nanos)} * kNanosPerSecond)};
}

// ".25", or nothing for 0.
std::string FractionText(int64_t nanos) {
  const std::string text = fmt::format(".{:09}", nanos);
  return nanos == 0 ? "" : text.substr(0, text.find_last_not_of('0') + 1);
}

Value ParseTimestamp(Arguments a, Context&) {
  const std::optional<Instant> time = ParseInstant(a[0].text());
  if (!time) return Value::Error("not an RFC 3339 timestamp such as 2030-01-31T12:00:00Z");
  return CheckedTimestamp(Int128{time->seconds.time_since_epoch().count()} * kNanosPerSecond +
                          time->fraction.count());
}

Value ParseDuration(Arguments a, Context&) {
  const std::optional<int64_t> nanos = ParseGoDuration(a[0].text());
  return nanos ? Value::Duration(*nanos)
               : Value::Error("not a duration such as 90s or 1h30m, up to 292 years");
}

template <typename Operation, Value (*kChecked)(Int128)>
Value Arithmetic(Arguments a, Context&) {
  return kChecked(Operation()(a[0].nanos(), a[1].nanos()));
}

int64_t Year(const CivilTime& time) { return static_cast<int>(time.date.year()); }
int64_t Month(const CivilTime& time) { return static_cast<unsigned>(time.date.month()) - 1; }
int64_t Date(const CivilTime& time) { return static_cast<unsigned>(time.date.day()); }
int64_t DayOfMonth(const CivilTime& time) { return Date(time) - 1; }
int64_t DayOfWeek(const CivilTime& time) { return chrono::weekday(time.date).c_encoding(); }
int64_t DayOfYear(const CivilTime& time) {
  return (chrono::sys_days(time.date) - chrono::sys_days(time.date.year() / 1 / 1)).count();
}
int64_t Hours(const CivilTime& time) { return time.clock.hours().count(); }
int64_t Minutes(const CivilTime& time) { return time.clock.minutes().count(); }
int64_t Seconds(const CivilTime& time) { return time.clock.seconds().count(); }
int64_t Milliseconds(const CivilTime& time) { return time.nanos / kNanosPerMillisecond; }

template <int64_t (*kPart)(const CivilTime&)>
Value PartOfTimestamp(Arguments a, Context&) {
  const std::optional<int> offset = a.size() > 1 ? UtcOffset(a[1].text(), WholeSeconds(a[0].nanos())) : 0;
  return offset ? Value::Int(kPart(ToCivil(a[0].nanos(), *offset))) : Value::Error("unknown time zone");
}

constexpr Overload TimestampGetter(std::string_view name, Value (*function)(Arguments, Context&)) {
  return {.style = kMethod,
          .name = name,
          .parameters = {kTimestamp, kString | kOmittable},
          .result = Returns<Kind::kInt>,
          .function = function,
          .takes_zone = true};
}

template <int64_t kUnit>
Value DurationIn(Arguments a, Context&) {
  return Value::Int(a[0].as_int() / kUnit);
}

constexpr auto kGivesTimestamp = Returns<Kind::kTimestamp>;
constexpr auto kGivesDuration = Returns<Kind::kDuration>;

constexpr Overload kOverloads[] = {
    {kFunction, "timestamp", {kString}, kGivesTimestamp, ParseTimestamp},
    {kFunction,
     "timestamp",
     {kInt},
     kGivesTimestamp,
     [](Arguments a, Context&) { return CheckedTimestamp(a[0].as_integer() * kNanosPerSecond); }},
    {kFunction, "timestamp", {kTimestamp}, kGivesTimestamp, [](Arguments a, Context&) { return a[0]; }},
    {kFunction, "duration", {kString}, kGivesDuration, ParseDuration},
    {kFunction, "duration", {kDuration}, kGivesDuration, [](Arguments a, Context&) { return a[0]; }},
    {kFunction,
     "int",
     {kTimestamp},
     Returns<Kind::kInt>,
     [](Arguments a, Context&) { return Value::Int(WholeSeconds(a[0].nanos())); }},

    {kFunction, "+", {kTimestamp, kDuration}, kGivesTimestamp, Arithmetic<std::plus<>, CheckedTimestamp>},
    {kFunction, "+", {kDuration, kTimestamp}, kGivesTimestamp, Arithmetic<std::plus<>, CheckedTimestamp>},
    {kFunction, "+", {kDuration, kDuration}, kGivesDuration, Arithmetic<std::plus<>, CheckedDuration>},
    {kFunction, "-", {kTimestamp, kDuration}, kGivesTimestamp, Arithmetic<std::minus<>, CheckedTimestamp>},
    {kFunction, "-", {kTimestamp, kTimestamp}, kGivesDuration, Arithmetic<std::minus<>, CheckedDuration>},
    {kFunction, "-", {kDuration, kDuration}, kGivesDuration, Arithmetic<std::minus<>, CheckedDuration>},

    TimestampGetter("getFullYear", PartOfTimestamp<Year>),
    TimestampGetter("getMonth", PartOfTimestamp<Month>),
    TimestampGetter("getDate", PartOfTimestamp<Date>),
    TimestampGetter("getDayOfMonth", PartOfTimestamp<DayOfMonth>),
    TimestampGetter("getDayOfWeek", PartOfTimestamp<DayOfWeek>),
    TimestampGetter("getDayOfYear", PartOfTimestamp<DayOfYear>),
    TimestampGetter("getHours", PartOfTimestamp<Hours>),
    TimestampGetter("getMinutes", PartOfTimestamp<Minutes>),
    TimestampGetter("getSeconds", PartOfTimestamp<Seconds>),
    TimestampGetter("getMilliseconds", PartOfTimestamp<Milliseconds>),

    {kMethod, "getHours", {kDuration}, Returns<Kind::kInt>, DurationIn<kNanosPerHour>},
    {kMethod, "getMinutes", {kDuration}, Returns<Kind::kInt>, DurationIn<kNanosPerMinute>},
    {kMethod, "getSeconds", {kDuration}, Returns<Kind::kInt>, DurationIn<kNanosPerSecond>},
    // Unlike the others, this is a part and not a total.
    {kMethod,
     "getMilliseconds",
     {kDuration},
     Returns<Kind::kInt>,
     [](Arguments a, Context&) {
       return Value::Int(a[0].as_int() % kNanosPerSecond / kNanosPerMillisecond);
     }},
};

}  // namespace

std::string TimestampText(Int128 nanos_since_epoch) {
  const int64_t seconds = WholeSeconds(nanos_since_epoch);
  const auto fraction = static_cast<int64_t>(nanos_since_epoch - Int128{seconds} * kNanosPerSecond);
  return FormatInstant({chrono::sys_seconds(chrono::seconds(seconds)), chrono::nanoseconds(fraction)});
}

std::string DurationText(Int128 nanos) {
  const Int128 magnitude = nanos < 0 ? -nanos : nanos;
  return fmt::format("{}{}{}s", nanos < 0 ? "-" : "", WholeSeconds(magnitude),
                     FractionText(static_cast<int64_t>(magnitude % kNanosPerSecond)));
}

std::span<const Overload> Times() { return kOverloads; }

}  // namespace scalegate::cel
