#include "base/quantity.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Quantity, ParsesAsKubernetesDoes) {
  const std::pair<const char*, const char*> same[] = {
      {"0.5", "500m"}, {"1e3", "1k"}, {"1024Ki", "1Mi"}, {"+1.", "1"}, {"1e-10", "1n"}};
  for (const auto& [text, other] : same)
    EXPECT_TRUE(Quantity::Parse(text).value() == Quantity::Parse(other).value()) << text;
  for (const char* text : {"", "1MB", "1K", "1 Mi", "1.2.3", "1e", "--1"})
    EXPECT_FALSE(Quantity::Parse(text)) << text;
  EXPECT_EQ((*Quantity::Parse("64Mi") * 2).ToString(), "128Mi");
  EXPECT_TRUE(*Quantity::Parse("1e400") * INT64_MAX > *Quantity::Parse("1E"));
}

}  // namespace
}  // namespace scalegate
