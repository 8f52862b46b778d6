#include "base/time_zones/time_zones.h"

#include <algorithm>
#include <chrono>

#include "base/text.h"

// The zone files are fixed when building and a test reads every one, so they are trusted to be well formed.
namespace scalegate {
namespace {

namespace chrono = std::chrono;

// A POSIX TZ string such as "CET-1CEST,M3.5.0,M10.5.0/3", which governs all times after a file's last
// transition.
class RecurringRule {
 public:
  static int OffsetAt(std::string_view text, int64_t time) {
    RecurringRule rule(text);
    rule.SkipAbbreviation();
    const int standard = -rule.TakeClock();
    if (rule.rest_.empty()) return standard;
    rule.SkipAbbreviation();
    const int daylight = rule.rest_.starts_with(',') ? standard + 3600 : -rule.TakeClock();
    const chrono::year_month_day date =
        chrono::floor<chrono::days>(chrono::sys_seconds(chrono::seconds(time + standard)));
    const int64_t start = rule.TakeChange(date.year()) - standard;
    const int64_t end = rule.TakeChange(date.year()) - daylight;
    // South of the equator, daylight time spans the new year.
    return (start < end ? time >= start && time < end : time >= start || time < end) ? daylight : standard;
  }

 private:
  explicit RecurringRule(std::string_view text) : rest_(text) {}

  bool Take(std::string_view prefix) {
    const bool found = rest_.starts_with(prefix);
    if (found) rest_.remove_prefix(prefix.size());
    return found;
  }

  void SkipAbbreviation() {
    if (Take("<")) rest_.remove_prefix(rest_.find('>') + 1);
    while (!rest_.empty() && IsLetter(rest_[0])) rest_.remove_prefix(1);
  }

  // 0 if the prefix is not there.
  int TakeNumber(std::string_view prefix) {
    int number = 0;
    if (!Take(prefix)) return number;
    for (; !rest_.empty() && IsDigit(rest_[0]); rest_.remove_prefix(1))
      number = number * 10 + (rest_[0] - '0');
    return number;
  }

  // [-]h[:mm[:ss]]
  int TakeClock() {
    const int sign = Take("-") ? -1 : 1;
    const int hours = TakeNumber("");
    const int minutes = TakeNumber(":");
    return sign * (hours * 3600 + minutes * 60 + TakeNumber(":"));
  }

  // ,Mmonth.week.weekday[/clock], as a local time. Week 5 is the last.
  int64_t TakeChange(chrono::year year) {
    const chrono::year_month month = year / TakeNumber(",M");
    const int week = TakeNumber(".");
    const chrono::weekday weekday(TakeNumber("."));
    const chrono::sys_seconds day =
        week == 5 ? chrono::sys_days(month / weekday[chrono::last]) : chrono::sys_days(month / weekday[week]);
    return day.time_since_epoch().count() + (Take("/") ? TakeClock() : 2 * 3600);
  }

  std::string_view rest_;
};

int64_t ReadBigEndian(const char* bytes, int size) {
  uint64_t number = static_cast<int8_t>(bytes[0]);
  for (int index = 1; index < size; ++index) number = number << 8 | static_cast<uint8_t>(bytes[index]);
  return static_cast<int64_t>(number);
}

// A file has two of these: one with 4-byte times, then one with 8-byte times.
struct Block {
  static constexpr int kTypeBytes = 6;

  Block(const char* header, int time_bytes) : transitions(ReadBigEndian(header + 32, 4)) {
    const auto count = [&](int index) { return ReadBigEndian(header + 20 + 4 * index, 4); };
    times = header + 44;
    type_indexes = times + transitions * time_bytes;
    types = type_indexes + transitions;
    // After the types come abbreviations, leap seconds and two lists of flags.
    end = types + count(4) * kTypeBytes + count(5) + count(2) * (time_bytes + 4) + count(1) + count(0);
  }

  int64_t transitions;
  const char* times;
  const char* type_indexes;
  const char* types;
  const char* end;
};

int OffsetInFile(const ZoneFile& file, int64_t time) {
  const Block block(Block(file.bytes.data(), 4).end, 8);
  int64_t passed = 0;
  for (int64_t high = block.transitions; passed < high;) {
    const int64_t middle = (passed + high) / 2;
    if (ReadBigEndian(block.times + 8 * middle, 8) <= time) {
      passed = middle + 1;
    } else {
      high = middle;
    }
  }
  const std::string_view rule(block.end + 1, &file.bytes.back());  // Between two newlines.
  if (passed == block.transitions && !rule.empty()) return RecurringRule::OffsetAt(rule, time);
  const int64_t type = passed == 0 ? 0 : static_cast<uint8_t>(block.type_indexes[passed - 1]);
  return static_cast<int>(ReadBigEndian(block.types + type * Block::kTypeBytes, 4));
}

}  // namespace

std::optional<int> ParseFixedOffset(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.size() != 5 || text[2] != ':' || std::ranges::count_if(text, IsDigit) != 4) return std::nullopt;
  const int64_t hours = *ParseInteger(text.substr(0, 2));
  const int64_t minutes = *ParseInteger(text.substr(3));
  if (hours > 23 || minutes > 59) return std::nullopt;
  return static_cast<int>((hours * 60 + minutes) * (negative ? -60 : 60));
}

std::optional<int> UtcOffset(std::string_view zone, int64_t unix_seconds) {
  const std::span<const ZoneFile> files = ZoneFiles();
  const auto file = std::ranges::lower_bound(files, zone, {}, &ZoneFile::name);
  return file != files.end() && file->name == zone ? OffsetInFile(*file, unix_seconds)
                                                   : ParseFixedOffset(zone);
}

}  // namespace scalegate
