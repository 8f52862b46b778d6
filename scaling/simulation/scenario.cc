#include "scaling/simulation/scenario.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/go_values.h"
#include "base/quantity.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "base/wording.h"

namespace scalegate::scaling {
namespace {

constexpr std::string_view kLoadForm = "write it like orders=0s:0,1m:500,5m:error";
constexpr double kLargestValue = 1e15;
constexpr int64_t kMostReplicas = 1'000'000;

// A number, or a quantity such as 500m or 2Gi.
Result<double> ParseAmount(std::string_view text) {
  std::optional<double> number = ParseGoFloat(text);
  if (const auto quantity = Quantity::Parse(text);
      !number && quantity && text.find_first_of("0123456789") != text.npos)
    number = quantity->ToDouble();
  if (number >= 0 && number <= kLargestValue) return *number;
  return Error{Quote(text) + " is not a number from 0 to 1e15, such as 500, 0.5 or 2Gi"};
}

Result<double> ParsePositive(std::string_view text) {
  const Result<double> number = ParseAmount(text);
  return number && *number >= 0.001 ? number : Error{Quote(text) + " is not a number of at least 0.001"};
}

Result<int64_t> ParseCount(std::string_view text, int64_t least) {
  if (const auto count = ParseInteger(text); count >= least && count <= kMostReplicas) return *count;
  return Error{fmt::format("{} is not a whole number from {} to {}", Quote(text), least, kMostReplicas)};
}

Result<Seconds> ParseStart(std::string_view text) {
  const std::optional<Instant> time = ParseInstant(text);
  if (time && time->seconds.time_since_epoch().count() >= 0) return time->seconds.time_since_epoch().count();
  return Error{Quote(text) + " is not a time such as 2030-01-07T08:00:00Z"};
}

Result<Series> ParseSteps(std::string_view text) {
  Series steps;
  for (const std::string_view piece : Split(text, ',')) {
    const std::vector<std::string_view> parts = Split(piece, ':');
    if (parts.size() != 2) return Error{Quote(piece) + " is not TIME:VALUE"};
    const Result<Seconds> at = ParseSpan(Trim(parts[0]));
    if (!at) return at.error();
    if (!steps.empty() && *at <= steps.back().at)
      return Error{Quote(piece) + " is out of order, since each time must be later than the one before"};
    if (steps.empty() && *at > 0) steps.push_back({0, 0});
    steps.push_back({*at});
    if (Trim(parts[1]) == "error") continue;
    const Result<double> value = ParseAmount(Trim(parts[1]));
    if (!value) return value.error();
    steps.back().value = *value;
  }
  return steps;
}

template <typename T>
std::optional<Error> Append(std::string_view text, Result<T> (*parse)(std::string_view),
                            std::string_view form, std::vector<ForTrigger<T>>& list) {
  const size_t equals = text.rfind('=');
  if (equals == 0 || equals == text.npos)
    return Error{fmt::format("{} names no trigger; {}", Quote(text), form)};
  Result<T> value = parse(text.substr(equals + 1));
  if (!value) return Error{fmt::format("{}; {}", value.error().message, form)};
  list.push_back({std::string(Trim(text.substr(0, equals))), *std::move(value)});
  return std::nullopt;
}

template <typename T, typename Member>
std::optional<Error> Store(const Result<T>& value, Member& member) {
  if (!value) return value.error();
  member = *value;
  return std::nullopt;
}

using Text = std::string_view;

constexpr ScenarioOption kOptions[] = {
    {"load", "load", "TRIGGER=STEPS",
     "A trigger's values over time, as in orders=0s:0,1m:500,5m:error. For cpu and memory, the total of all "
     "pods (repeatable)",
     [](Text text, Scenario& into) { return Append(text, ParseSteps, kLoadForm, into.loads); }},
    {"per-replica", "perReplica", "RATE",
     "Treat loads as arrivals a second at a queue, of which each replica takes this many",
     [](Text text, Scenario& into) { return Store(ParsePositive(text), into.per_replica); }},
    {"replicas", "replicas", "COUNT", "The count at the start (default: what it is without load)",
     [](Text text, Scenario& into) { return Store(ParseCount(text, 0), into.replicas); }},
    {"for", "for", "DURATION", "How long to run, up to 35d (default: until the count settles)",
     [](Text text, Scenario& into) { return Store(ParsePositiveSpan(text), into.span); }},
    {"start", "start", "TIME", "When to start, in RFC 3339, for cron triggers (default: now)",
     [](Text text, Scenario& into) { return Store(ParseStart(text), into.start); }},
    {"pod-startup", "podStartup", "DURATION", "How long a new pod takes to be ready (default: 0s)",
     [](Text text, Scenario& into) { return Store(ParseSpan(text), into.pod_startup); }},
    {"job-duration", "jobDuration", "DURATION", "How long each Job of a ScaledJob runs (default: 100s)",
     [](Text text, Scenario& into) { return Store(ParsePositiveSpan(text), into.job_duration); }},
    {"partitions", "partitions", "COUNT", "The partitions of a Kafka trigger's topics, which cap the count",
     [](Text text, Scenario& into) { return Store(ParseCount(text, 1), into.partitions); }},
    {"target", "target", "TRIGGER=VALUE",
     "A trigger's target, where the manifest does not have it (repeatable)",
     [](Text text, Scenario& into) {
       return Append(text, ParsePositive, "write it like orders=10", into.targets);
     }},
};

}  // namespace

std::span<const ScenarioOption> ScenarioOptions() { return kOptions; }

Result<Seconds> ParseSpan(std::string_view text) {
  constexpr int64_t kNanos = 1'000'000'000;
  const std::optional<int64_t> nanos = ParseGoDuration(text, true);
  if (!nanos || *nanos < 0 || *nanos % kNanos != 0)
    return Error{Quote(text) + " is not a time in whole seconds, such as 90s, 5m or 1h30m"};
  if (*nanos / kNanos > kLongestSpan)
    return Error{fmt::format("{} is past the limit of {}d", Quote(text), kLongestSpan / kDay)};
  return *nanos / kNanos;
}

Result<Seconds> ParsePositiveSpan(std::string_view text) {
  const Result<Seconds> span = ParseSpan(text);
  return span && *span == 0 ? Error{"it must be at least 1s"} : span;
}

Result<size_t> FindTrigger(const Autoscaler& scaler, std::string_view name) {
  std::vector<std::string_view> names;
  std::vector<size_t> of_type;
  for (size_t index = 0; index < scaler.TriggerCount(); ++index) {
    if (scaler.metrics[index].name == name) return index;
    if (scaler.metrics[index].type == name) of_type.push_back(index);
    names.push_back(scaler.metrics[index].name);
  }
  if (of_type.size() == 1) return of_type.front();
  return Error{fmt::format("{} has {} {}; {}", scaler.key.ToString(),
                           of_type.empty() ? "no trigger" : "several triggers of type", Quote(name),
                           of_type.empty() ? SuggestChoice(name, names) : "use " + QuoteList(names))};
}

}  // namespace scalegate::scaling
