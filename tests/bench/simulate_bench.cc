// Measures a simulated week in CPU time.

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include <fmt/core.h>

#include "document/yaml/yaml.h"
#include "lint/simulation/model.h"
#include "scaling/simulation/simulation.h"

namespace scalegate::scaling {
namespace {

constexpr double kMaxMilliseconds = 100;

constexpr std::string_view kScaler = R"(apiVersion: keda.sh/v1alpha1
kind: ScaledObject
spec:
  fallback: {failureThreshold: 3, replicas: 4}
  advanced:
    horizontalPodAutoscalerConfig: {behavior: {scaleDown: {policies: [{type: Pods, value: 2, periodSeconds: 60}]}}}
    scalingModifiers: {formula: "max(a, b / 2) + office * 10", target: "10"}
  triggers:
    - {type: prometheus, name: a, metadata: {threshold: "10"}}
    - {type: prometheus, name: b, metadata: {threshold: "10"}}
    - type: cron
      name: office
      metadata: {timezone: Europe/Paris, start: 0 8 * * 1-5, end: 0 18 * * 1-5, desiredReplicas: "4"}
)";

// A new value every 15 s, as a history from Prometheus has.
Series Wave(double period) {
  Series steps;
  for (Seconds at = 0; at < 7 * kDay; at += 15)
    steps.push_back({at, 300 + 300 * std::sin(static_cast<double>(at) / period)});
  return steps;
}

bool MeetsTarget() {
  const Value object = ParseYaml(kScaler)->front();
  const Autoscaler scaler =
      *lint::ReadModel({KeyOf(object), &object}, {}, triggers::ScalerCatalog::BuiltIn(), kDefaultRelease);
  const Scenario scenario = {.loads = {{"a", Wave(700)}, {"b", Wave(90)}},
                             .span = 7 * kDay,
                             .start = 1'900'000'000,
                             .pod_startup = 20};
  std::array<double, 9> times{};
  int64_t changes = 0;
  for (double& time : times) {
    const std::clock_t start = std::clock();
    changes = Simulate(scaler, scenario)->summary.changes;
    time = static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC;
  }
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  fmt::print("simulate, a week with {} changes: {:.0f} ms of CPU; target (under {} ms): {}\n", changes,
             median, kMaxMilliseconds, median < kMaxMilliseconds ? "met" : "missed");
  return median < kMaxMilliseconds;
}

}  // namespace
}  // namespace scalegate::scaling

int main() { return scalegate::scaling::MeetsTarget() ? 0 : 1; }
