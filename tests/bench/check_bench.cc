// Measures `scalegate check` in CPU time: on many manifests, on many policies, on unrelated files, and
// beside the renderers that it runs.
#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/usage/command_line.h"

namespace scalegate {
namespace {

constexpr double kMaxSeconds = 2;
constexpr double kMaxGrowth = 13;
constexpr double kMinMegabytesPerSecond = 200;
constexpr double kMaxOwnShare = 0.2;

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

// Namespaces that each have a policy of their own, and ten ScaledObjects, of which one is over its cap.
std::string Tenants(int count) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += fmt::format(R"(---
{{apiVersion: v1, kind: Namespace, metadata: {{name: team-{0}, labels: {{team: t{0}}}}}}}
---
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata: {{name: team-{0}}}
spec: {{namespaceSelector: {{matchLabels: {{team: t{0}}}}}, limits: {{maxReplicas: 9}}}}
)",
                        index);
    for (int max = 1; max <= 10; ++max) {
      text += fmt::format(R"(---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{name: app-{1}, namespace: team-{0}}}
spec:
  scaleTargetRef: {{name: app-{1}}}
  minReplicaCount: 1
  maxReplicaCount: {1}
  triggers: [{{type: cpu, metricType: Utilization, metadata: {{value: "60"}}}}]
)",
                          index, max);
    }
  }
  return text;
}

// Throws unless `check` prints `summary`.
double CpuSeconds(const std::string& path, const std::string& input, const std::string& summary) {
  std::istringstream in(input);
  std::ostringstream out;
  const std::clock_t start = std::clock();
  cli::RunCommandLine({cli::CheckCommand()}, std::vector<std::string>{"check", path}, {in, out, out});
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  if (out.view().find(summary) == std::string_view::npos)
    throw std::runtime_error("check gave the wrong verdicts");
  return seconds;
}

// The cheapest of three runs, which a busy host disturbs least.
double Measure(const std::string& what, const std::string& input, int denied) {
  const auto run = [&] { return CpuSeconds("-", input, fmt::format("; {} would be denied", denied)); };
  const double seconds = std::min({run(), run(), run()});
  fmt::print("check, {} ({:.1f} MB): {:.2f} s of CPU\n", what, static_cast<double>(input.size()) / 1e6,
             seconds);
  return seconds;
}

// In MB for each second of CPU. The files are the benchmark's manifests, turned into kinds of another
// project.
double MeasurePassingOver() {
  constexpr int kFiles = 1000;
  const auto folder = std::filesystem::temp_directory_path() / fmt::format("check-bench-{}", getpid());
  std::filesystem::create_directory(folder);
  std::string text = Manifests(340);
  for (const std::string word : {"Deployment", "ScaledObject", "keda"}) {
    for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at)) text[at] = 'X';
  }
  for (int index = 0; index < kFiles; ++index) std::ofstream(folder / fmt::format("{}.yaml", index)) << text;
  const double megabytes = static_cast<double>(text.size()) * kFiles / 1e6;
  const double rate = megabytes / CpuSeconds(folder, "", "Checked 0 objects: no findings.");
  std::filesystem::remove_all(folder);
  fmt::print("check, {} unrelated files ({:.0f} MB): {:.0f} MB for each second of CPU\n", kFiles, megabytes,
             rate);
  return rate;
}

double CpuSecondsOfChildren() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// scalegate's part of all CPU time. Each overlay and each set of values yields 40 manifests.
double MeasureRendering() {
  constexpr int kEnvironments = 20;
  const auto folder = std::filesystem::temp_directory_path() / fmt::format("check-bench-{}", getpid());
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
  };
  write("base/kustomization.yaml", "resources: [all.yaml]");
  write("base/all.yaml", Manifests(40));
  write("chart/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
  write("chart/templates/all.yaml", Manifests(40));
  for (int index = 0; index < kEnvironments; ++index) {
    write(fmt::format("env-{}/kustomization.yaml", index),
          fmt::format("{{resources: [../base], namespace: env-{}}}", index));
    if (index > 0) write(fmt::format("chart/values-{}.yaml", index), fmt::format("environment: {}", index));
  }
  const double before = CpuSecondsOfChildren();
  const double own = CpuSeconds(
      folder, "", fmt::format("Rendered {0} kustomizations and 1 chart with {0} sets", kEnvironments));
  const double renderers = CpuSecondsOfChildren() - before;
  std::filesystem::remove_all(folder);
  const double share = own / (own + renderers);
  fmt::print(
      "check, {0} overlays and {0} sets of values: {1:.2f} s of CPU, and {2:.2f} s in the renderers; own "
      "share {3:.1f}%\n",
      kEnvironments, own, renderers, share * 100);
  return share;
}

bool MeetsTargets() {
  const double small = Measure("10,000 manifests", Manifests(10'000), 500);
  const double growth = Measure("100,000 manifests", Manifests(100'000), 5000) / small;
  const double few = Measure("300 policies and namespaces", Tenants(300), 300);
  const double policy_growth = Measure("3,000 policies and namespaces", Tenants(3000), 3000) / few;
  const double rate = MeasurePassingOver();
  const double share = MeasureRendering();
  const bool met = small < kMaxSeconds && growth < kMaxGrowth && policy_growth < kMaxGrowth &&
                   rate > kMinMegabytesPerSecond && share < kMaxOwnShare;
  fmt::print(
      "growth {:.1f}x and {:.1f}x; targets (under {} s, under {}x, over {} MB/s, own share under {:.0f}%): "
      "{}\n",
      growth, policy_growth, kMaxSeconds, kMaxGrowth, kMinMegabytesPerSecond, kMaxOwnShare * 100,
      met ? "met" : "missed");
  return met;
}

}  // namespace
}  // namespace scalegate

int main() { return scalegate::MeetsTargets() ? 0 : 1; }
