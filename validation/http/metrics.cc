#include <chrono>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/wording.h"
#include "validation/checks.h"
#include "validation/http/rules.h"
#include "validation/schema/newer_fields.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidHttpMetric = {
    .id = "invalid-http-metric",
    .severity = Severity::kDeny,
    .what = "A target below 1, both metrics on an HTTPScaledObject, or neither on an InterceptorRoute.",
    .why =
        "An HPA refuses such a target, and the add-on makes no ScaledObject for an HTTPScaledObject with "
        "both metrics.",
    .bad = R"(kind: HTTPScaledObject
spec: {scalingMetric: {concurrency: {targetValue: 50}, requestRate: {targetValue: 100}}})",
    .good = R"(kind: HTTPScaledObject
spec: {scalingMetric: {requestRate: {targetValue: 100}}})",
};

constexpr Rule kInvalidHttpDuration = {
    .id = "invalid-http-duration",
    .severity = Severity::kDeny,
    .what = "A window, granularity or timeout that is not a Go duration. A negative one warns.",
    .why =
        "The CRD takes any string, but the add-on cannot decode a list that holds it, and so stops following "
        "every tenant's routes.",
    .bad = R"(kind: InterceptorRoute
spec: {scalingMetric: {requestRate: {targetValue: 100, window: 1min}}})",
    .good = R"(kind: InterceptorRoute
spec: {scalingMetric: {requestRate: {targetValue: 100, window: 1m}}})",
};

constexpr Rule kHttpRateBuckets = {
    .id = "http-rate-buckets",
    .severity = Severity::kDeny,
    .what =
        "A `granularity` below one second. One above a second warns, as does a `window` of less than one "
        "bucket or more than 100,000.",
    .why =
        "Below a second the add-on's shared scaler divides by zero and crashes, for every tenant. Above it, "
        "the metric is requests per bucket and not per second.",
    .bad = R"(kind: InterceptorRoute
spec: {scalingMetric: {requestRate: {targetValue: 100, granularity: 500ms}}})",
    .good = R"(kind: InterceptorRoute
spec: {scalingMetric: {requestRate: {targetValue: 100, granularity: 1s}}})",
};

constexpr int64_t kSecond = std::nano::den;
constexpr int64_t kDefaultWindow = 60 * kSecond;
constexpr int64_t kMaxBuckets = 100'000;

void CheckDuration(const Field& field, Report& report) {
  if (!field.value().is_string()) return;
  const std::optional<int64_t> duration = ParseGoDuration(field.string());
  if (!duration) {
    ReportValue(kInvalidHttpDuration, field, "is not a duration that the add-on can read",
                R"(write it like "30s" or "1m30s")", report);
  } else if (*duration < 0) {
    ReportValue(kInvalidHttpDuration, field, "is negative, and is read as off or the default",
                "use a positive duration, or remove it", report)
        .severity = Severity::kWarn;
  }
}

// Zero or less means the default.
int64_t DurationOr(const Field& field, int64_t fallback) {
  const int64_t duration = ParseGoDuration(field.string()).value_or(0);
  return duration > 0 ? duration : fallback;
}

void CheckBuckets(const Field& rate, Report& report) {
  const int64_t granularity = DurationOr(rate["granularity"], kSecond);
  const int64_t window = DurationOr(rate["window"], kDefaultWindow);
  const std::string written = Quote(rate["granularity"].string());
  const auto warn = [&](const Field& field, std::string message, std::string fix) {
    report.Add(kHttpRateBuckets, field, std::move(message), std::move(fix)).severity = Severity::kWarn;
  };
  if (granularity < kSecond) {
    report.Add(
        kHttpRateBuckets, rate["granularity"],
        fmt::format("{} is below a second, which crashes the add-on's scaler for every tenant", written),
        R"(use "1s")");
  } else if (granularity > kSecond) {
    warn(rate["granularity"], fmt::format("the metric becomes requests per {}, and not per second", written),
         R"(use "1s", unless targetValue allows for that)");
  } else if (window < granularity) {
    warn(rate["window"],
         fmt::format("{} is less than one bucket of a second", Quote(rate["window"].string())),
         R"(use a longer one, such as "1m")");
  }
  if (granularity >= kSecond && window / granularity > kMaxBuckets) {
    warn(rate["window"],
         fmt::format("{} takes {} buckets of the shared scaler's memory", Quote(rate["window"].string()),
                     window / granularity),
         "use a shorter window");
  }
}

void CheckTargets(const Subject& subject, Report& report) {
  const Field metric = subject.spec()["scalingMetric"];
  const int metrics =
      static_cast<int>(metric["concurrency"].present()) + static_cast<int>(metric["requestRate"].present());
  if (subject.kind() == Kind::kHttpScaledObject && metrics == 2) {
    report.Add(kInvalidHttpMetric, metric, "concurrency and requestRate are mutually exclusive",
               "keep one of them");
  } else if (subject.kind() == Kind::kInterceptorRoute && metrics == 0 &&
             !HoldsUnknownField(subject, metric)) {
    report.Add(kInvalidHttpMetric, metric, "there is no metric to scale on",
               "set concurrency, requestRate or both");
  }
  const auto check = [&](const Field& target) {
    // The ScaledObject beside an object that only routes may not use its target.
    if (!subject.OnlyRoutes() || target.integer() != 0)
      CheckRange(kInvalidHttpMetric, target, 1, INT64_MAX, report);
  };
  check(metric["concurrency"]["targetValue"]);
  check(metric["requestRate"]["targetValue"]);
  if (metrics == 0) check(subject.spec()["targetPendingRequests"]);
}

void Check(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  CheckTargets(input.subject, report);
  const Field rate = spec["scalingMetric"]["requestRate"];
  for (const char* key : {"window", "granularity"}) CheckDuration(rate[key], report);
  for (const char* key : {"conditionWait", "readiness", "request", "responseHeader"})
    CheckDuration(spec["timeouts"][key], report);
  CheckBuckets(rate, report);
}

constexpr const Rule* kRules[] = {&kInvalidHttpMetric, &kInvalidHttpDuration, &kHttpRateBuckets};

}  // namespace

constexpr RuleSet kHttpMetricRules = {.title = "HTTP metrics and timeouts",
                                      .kinds = {Kind::kHttpScaledObject, Kind::kInterceptorRoute},
                                      .rules = kRules,
                                      .check = Check};

}  // namespace scalegate::validation
