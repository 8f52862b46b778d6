#include "cel/functions/time_zones.h"

#include <cstdlib>
#include <ctime>
#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

namespace scalegate::cel {
namespace {

TEST(TimeZones, AgreeWithTheCLibrary) {
  std::mt19937_64 random(1);
  ASSERT_GT(ZoneFiles().size(), 400);
  for (const ZoneFile& zone : ZoneFiles()) {
    // Some systems package the older aliases apart.
    if (access(fmt::format("/usr/share/zoneinfo/{}", zone.name).c_str(), R_OK) != 0) continue;
    setenv("TZ", zone.name, 1);
    tzset();
    for (int sample = 0; sample < 200; ++sample) {
      // From 1875 to 2128, on the half hour, when clocks change.
      const time_t time = (static_cast<time_t>(random() % 8'000'000'000) - 3'000'000'000) / 1800 * 1800;
      tm local{};
      localtime_r(&time, &local);
      ASSERT_EQ(UtcOffset(zone.name, time), local.tm_gmtoff) << zone.name << " at " << time;
    }
  }
  unsetenv("TZ");
}

// Late enough that the offset comes from a recurring rule and not from a listed transition.
TEST(TimeZones, ChangeAtTheRightSecond) {
  constexpr int64_t kStartOf2100 = 4'102'444'800;
  for (const char* zone : {"Europe/Dublin", "America/Nuuk", "America/Santiago", "Australia/Lord_Howe",
                           "Asia/Jerusalem", "Pacific/Chatham"}) {
    setenv("TZ", zone, 1);
    tzset();
    for (time_t step = kStartOf2100; step < kStartOf2100 + 366 * 86400; step += 1800) {
      for (const time_t time : {step - 1, step}) {
        tm local{};
        localtime_r(&time, &local);
        ASSERT_EQ(UtcOffset(zone, time), local.tm_gmtoff) << zone << " at " << time;
      }
    }
  }
  unsetenv("TZ");
}

}  // namespace
}  // namespace scalegate::cel
