#include <thread>

#include <gtest/gtest.h>

#include "document/json/json.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace scalegate::telemetry {
namespace {

const auto kTime = std::chrono::system_clock::time_point(std::chrono::milliseconds(1'700'000'000'007));
const Object kFields{{"name", "orders"}, {"count", 2}, {"user", "a b\n\x1b[2J\xc2\x9b\xff"}};

TEST(Log, WritesOneLineOfJsonWhateverTheFieldsHold) {
  const std::string line = FormatLogLine(LogFormat::kJson, kTime, LogLevel::kWarning, "denied", kFields);
  EXPECT_TRUE(line.starts_with(
      R"({"time":"2023-11-14T22:13:20.007Z","level":"warning","msg":"denied","name":"orders","count":2,)"));
  EXPECT_EQ(line.find('\n'), line.size() - 1);
  EXPECT_EQ((*ParseJson(line))["user"].string(), "a b\n\x1b[2J\xc2\x9b\xef\xbf\xbd");
}

TEST(Log, WritesTextThatATerminalWillNotObey) {
  const std::string line = FormatLogLine(LogFormat::kText, kTime, LogLevel::kInfo, "denied", kFields);
  EXPECT_TRUE(line.starts_with(R"(2023-11-14T22:13:20.007Z info    denied name=orders count=2 user="a b\n)"))
      << line;
  EXPECT_EQ(line.find_first_of("\n\x1b\x9b\xff"), line.size() - 1);
}

TEST(Log, LeavesOutLowerLevels) {
  ConfigureLog(LogLevel::kWarning, LogFormat::kJson);
  testing::internal::CaptureStderr();
  Log(LogLevel::kInfo, "quiet");
  Log(LogLevel::kWarning, "loud");
  EXPECT_EQ((*ParseJson(testing::internal::GetCapturedStderr()))["msg"].string(), "loud");
}

TEST(Metrics, RendersTheExpositionFormat) {
  Metrics metrics;
  metrics.GetCounter("hits_total", "Hits.", {{"path", "a\"\\\n"}, {"code", "1"}}).Increment();
  metrics.OnScrape([&] { metrics.GetGauge("age", "Two\nlines.").Set(1.5); });
  constexpr double kBounds[] = {0.5, 2};
  for (const double value : {0.5, 1.0, 3.0})
    metrics.GetHistogram("size", "Sizes.", kBounds, {{"a", "b"}}).Observe(value);
  EXPECT_EQ(metrics.Render(), R"(# HELP hits_total Hits.
# TYPE hits_total counter
hits_total{path="a\"\\\n",code="1"} 1
# HELP age Two\nlines.
# TYPE age gauge
age 1.5
# HELP size Sizes.
# TYPE size histogram
size_bucket{a="b",le="0.5"} 1
size_bucket{a="b",le="2"} 2
size_bucket{a="b",le="+Inf"} 3
size_sum{a="b"} 4.5
size_count{a="b"} 3
)");
}

TEST(Metrics, LosesNoCountBetweenThreads) {
  Metrics metrics;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 5000; ++round) metrics.GetCounter("hits_total", "Hits.").Increment();
    });
  }
  threads.clear();
  EXPECT_EQ(metrics.GetCounter("hits_total", "Hits.").value(), 20000);
}

}  // namespace
}  // namespace scalegate::telemetry
