#include "base/duration.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Duration, ParsesAsGoDoes) {
  EXPECT_EQ(ParseGoDuration("1h0.5m"), 3'630'000'000'000);
  EXPECT_EQ(ParseGoDuration("-.5us"), -500);
  for (const char* text : {"", "5", "1d", "1 s", "2562048h"}) EXPECT_FALSE(ParseGoDuration(text)) << text;
  EXPECT_EQ(ParseGoDuration("1d", true), ParseGoDuration("24h"));
}

}  // namespace
}  // namespace scalegate
