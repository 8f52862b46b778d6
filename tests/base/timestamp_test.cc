#include "base/timestamp.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Timestamp, ReadsRfc3339AndWritesUtc) {
  for (const char* text :
       {"0000-01-01T00:00:00Z", "1969-12-31T23:59:59.000000001Z", "9999-12-31T23:59:59.5Z"})
    EXPECT_EQ(FormatInstant(ParseInstant(text).value()), text);
  EXPECT_EQ(FormatInstant(ParseInstant("2030-01-01T00:00:00.9999999999Z").value(), 3),
            "2030-01-01T00:00:00.999Z");
  for (const char* text : {"2030-01-01t00:00:00z", " 2030-01-01T00:00:00Z", "2030-06-30T23:59:60Z",
                           "2030-01-01T00:00:00+0100", "2030-01-01T00:00:00+24:00", "infinite-future"})
    EXPECT_FALSE(ParseInstant(text)) << text;
  EXPECT_EQ(FormatInstant(ParseInstant("2028-03-01T01:00:00.250+02:00").value()), "2028-02-29T23:00:00.25Z");
  for (const char* text :
       {"2027-02-29T00:00:00Z", "2027-01-01", "2027-01-01T24:00:00Z", "2027-01-01T00:00:00"})
    EXPECT_FALSE(ParseInstant(text)) << text;
}

}  // namespace
}  // namespace scalegate
