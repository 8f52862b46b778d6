#include "tests/e2e/load.h"

#include <fmt/core.h>

namespace scalegate::e2e {
namespace {

constexpr int kWriters = 3;

std::string Function(const std::string& name, int max) {
  return fmt::format(R"(
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata: {{name: {}}}
spec: {{runtime: go, deployer: keda, scale: {{max: {}}}}})",
                     name, max);
}

std::string ScaledObject(const std::string& name, const std::string& target) {
  return fmt::format(R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{name: {}}}
spec:
  scaleTargetRef: {{name: {}}}
  triggers:
  - {{type: cron, metadata: {{timezone: UTC, start: 0 8 * * *, end: 0 18 * * *, desiredReplicas: "2"}}}})",
                     name, target);
}

}  // namespace

Load::Load(const ControlPlane& cluster) : cluster_(cluster), ns_(cluster.NewNamespace()) {
  for (int i = 0; i < kWriters; ++i) {
    writers_.emplace_back([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        if (Round(started_++)) ++completed_;
        // Leaves the servers some CPU to restart with.
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
      }
    });
  }
}

void Load::AwaitRounds(int rounds) const {
  const int goal = completed_ + rounds;
  Await("requests to be answered", [&] { return completed_ >= goal; });
}

Load::Report Load::Stop() {
  writers_.clear();
  return report_;
}

bool Load::Round(int number) {
  const std::string name = fmt::format("load-{}", number);
  return Expect(Expected::kDenied, Function(name + "-f", 0)) &&
         Expect(Expected::kDefaulted, Function(name + "-f", 5)) &&
         Expect(Expected::kStored, ScaledObject(name, name)) &&
         Expect(Expected::kDenied, ScaledObject(name + "-second", name));
}

bool Load::Expect(Expected expected, const std::string& manifest) {
  const HttpReply reply = cluster_.Create(Yaml(manifest), ns_);
  const auto says = [&](const char* text) { return reply.message().find(text) != std::string::npos; };
  const bool denied = reply.status == 403 && says("denied the request");
  const bool defaulted = reply.json["spec"]["scale"]["min"] == Value(1);
  if (expected == Expected::kDenied ? denied : reply.ok() && (expected == Expected::kStored || defaulted))
    return true;

  const bool is_verdict = reply.ok() || (denied && !says("retry"));
  const std::lock_guard lock(mutex_);
  (is_verdict ? report_.wrong : report_.failed).push_back(fmt::format("{} {}", reply.status, reply.body));
  return false;
}

}  // namespace scalegate::e2e
