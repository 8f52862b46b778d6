#include "inventory/ceiling.h"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "document/json/json.h"

namespace scalegate::inventory {
namespace {

int64_t PodsOfJob(Value spec) {
  const Value object = Object{{"spec", std::move(spec)}};
  return FindCeiling(Subject(Kind::kScaledJob, "shop", object)).value().highest().pods;
}

Value CustomJob(int64_t min, int64_t max, int64_t deduction, const std::string& percentage) {
  return Object{{"minReplicaCount", min},
                {"maxReplicaCount", max},
                {"scalingStrategy", Object{{"strategy", "custom"},
                                           {"customScalingQueueLengthDeduction", deduction},
                                           {"customScalingRunningJobPercentage", percentage}}}};
}

// Jobs may end at any time, so a poll can find any number up to the most that have run.
TEST(Ceiling, OfACustomStrategyIsTheMostJobsThatPollsCanReach) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const auto min = static_cast<int64_t>(random() % 5);
    const auto range = static_cast<int64_t>(random() % 30);
    const int64_t deduction = static_cast<int64_t>(random() % 21) - 10;
    const std::string percentage = std::to_string(static_cast<double>(1 + random() % 250) / 100);
    int64_t most = range;  // A ceiling is never below the maximum.
    for (int64_t running = 0; running <= most; ++running) {
      const auto discount = static_cast<int64_t>(static_cast<double>(running) * std::stod(percentage));
      most = std::max(most, running + std::min(range - deduction - discount, range));
    }
    const Value spec = CustomJob(min, min + range, deduction, percentage);
    ASSERT_EQ(PodsOfJob(spec), min + most) << ToJson(spec);
  }
}

TEST(Ceiling, ReadsThePercentageAsKedaDoes) {
  for (const char* unbounded : {"0", "-1", "0x0p0", "NaN", "Inf", "1e-300", "1e300"})
    EXPECT_EQ(PodsOfJob(CustomJob(0, 20, 0, unbounded)), Subject::kUnlimited) << unbounded;
  for (const char* default_strategy : {"", "50%", " 0"})
    EXPECT_EQ(PodsOfJob(CustomJob(0, 20, 0, default_strategy)), 20) << default_strategy;
}

TEST(Ceiling, AddsAJobsMinimumToAnImplicitMaximum) {
  EXPECT_EQ(PodsOfJob(Object{{"minReplicaCount", 30}}), 130);
  EXPECT_EQ(PodsOfJob(Object{{"minReplicaCount", 30}, {"maxReplicaCount", 100}}), 100);
}

TEST(Ceiling, DoesNotOverflow) {
  Value spec = CustomJob(INT64_MAX - 1, INT64_MAX, INT64_MIN, "0.9");
  spec.Set("jobTargetRef", Object{{"parallelism", INT64_MAX}});
  EXPECT_GE(PodsOfJob(spec), INT32_MAX);
}

}  // namespace
}  // namespace scalegate::inventory
