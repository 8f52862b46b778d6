#include "base/timestamp.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Timestamp, ReadsRfc3339AndWritesUtc) {
  EXPECT_EQ(FormatInstant(ParseInstant("2028-03-01T01:00:00.250+02:00").value()), "2028-02-29T23:00:00.25Z");
  for (const char* text :
       {"2027-02-29T00:00:00Z", "2027-01-01", "2027-01-01T24:00:00Z", "2027-01-01T00:00:00"})
    EXPECT_FALSE(ParseInstant(text)) << text;
}

}  // namespace
}  // namespace scalegate
