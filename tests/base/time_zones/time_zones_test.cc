#include "base/time_zones/time_zones.h"

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <random>

#include <gtest/gtest.h>

namespace scalegate {
namespace {

// Has localtime_r read the packaged file of the embedded release, and not the host's.
void UseInCLibrary(std::string_view zone) {
  setenv("TZ", (std::filesystem::absolute("external/tzdata/zoneinfo") / zone).c_str(), 1);
  tzset();
}

TEST(TimeZones, AgreeWithTheCLibrary) {
  std::mt19937_64 random(1);
  ASSERT_GT(ZoneFiles().size(), 400);
  for (const ZoneFile& zone : ZoneFiles()) {
    UseInCLibrary(zone.name);
    for (int sample = 0; sample < 200; ++sample) {
      // From 1875 to 2128, on the half hour, when clocks change.
      const time_t time = (static_cast<time_t>(random() % 8'000'000'000) - 3'000'000'000) / 1800 * 1800;
      tm local{};
      localtime_r(&time, &local);
      ASSERT_EQ(UtcOffset(zone.name, time), local.tm_gmtoff) << zone.name << " at " << time;
    }
  }
}

// Late enough that the offset comes from a recurring rule and not from a listed transition.
TEST(TimeZones, ChangeAtTheRightSecond) {
  constexpr int64_t kStartOf2100 = 4'102'444'800;
  for (const char* zone : {"Europe/Dublin", "America/Nuuk", "America/Santiago", "Australia/Lord_Howe",
                           "Asia/Jerusalem", "Pacific/Chatham"}) {
    UseInCLibrary(zone);
    for (time_t step = kStartOf2100; step < kStartOf2100 + 366 * 86400; step += 1800) {
      for (const time_t time : {step - 1, step}) {
        tm local{};
        localtime_r(&time, &local);
        ASSERT_EQ(UtcOffset(zone, time), local.tm_gmtoff) << zone << " at " << time;
      }
    }
  }
}

}  // namespace
}  // namespace scalegate
