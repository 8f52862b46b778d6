// Measures `scalegate check` on 10,000 manifests and on ten times as many, in CPU time.
#include <ctime>
#include <sstream>

#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/usage/command_line.h"

namespace scalegate {
namespace {

constexpr double kMaxSeconds = 2;
constexpr double kMaxGrowth = 13;

// Deployments and their ScaledObjects in one namespace. One scaler in ten is faulty.
std::string Manifests(int count) {
  std::string text;
  for (int index = 0; index < count / 2; ++index) {
    text += fmt::format(R"(---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-{0}
  namespace: shop
spec:
  selector:
    matchLabels:
      app: app-{0}
  template:
    metadata:
      labels:
        app: app-{0}
    spec:
      containers:
        - name: app
          image: example.com/app:1.0
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: app-{0}
  namespace: shop
spec:
  scaleTargetRef:
    name: app-{0}
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: kafka.data.svc:9092
        consumerGroup: app-{0}
        topic: orders
        lagThreshold: "{1}"
    - type: cpu
      metricType: Utilization
      metadata:
        value: "60"
)",
                        index, index % 10 == 0 ? "many" : "50");
  }
  return text;
}

// Negative if `check` did not deny exactly the faulty scalers.
double Measure(int count) {
  std::istringstream in(Manifests(count));
  std::ostringstream out;
  const std::clock_t start = std::clock();
  cli::RunCommandLine({cli::CheckCommand()}, std::vector<std::string>{"check", "-"}, {in, out, out});
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  fmt::print("check, {:>6} manifests ({:.1f} MB): {:.2f} s of CPU\n", count,
             static_cast<double>(in.view().size()) / 1e6, seconds);
  return out.view().find(fmt::format("; {} would be denied", count / 20)) != std::string_view::npos ? seconds
                                                                                                    : -1;
}

}  // namespace
}  // namespace scalegate

int main() {
  using scalegate::kMaxGrowth;
  using scalegate::kMaxSeconds;
  const double small = scalegate::Measure(10'000);
  const double large = scalegate::Measure(100'000);
  if (small < 0 || large < 0) {
    fmt::print("check gave the wrong verdicts\n");
    return 1;
  }
  const bool met = small < kMaxSeconds && large / small < kMaxGrowth;
  fmt::print("growth {:.1f}x; targets (under {} s, under {}x): {}\n", large / small, kMaxSeconds, kMaxGrowth,
             met ? "met" : "missed");
  return met ? 0 : 1;
}
