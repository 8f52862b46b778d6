#pragma once

#include <string>

#include <fmt/core.h>

#include "tests/cluster/support.h"
#include "tests/e2e/harness.h"

// Valid objects for the tests of claims and the cache.
namespace scalegate::e2e {

inline Value DeploymentNamed(const std::string& name) {
  return Yaml(fmt::format(R"(
apiVersion: apps/v1
kind: Deployment
metadata: {{name: {0}}}
spec:
  selector: {{matchLabels: {{app: {0}}}}}
  template:
    metadata: {{labels: {{app: {0}}}}}
    spec: {{containers: [{{name: app, image: app, resources: {{requests: {{cpu: 100m}}}}}}]}})",
                          name));
}

inline Value ScaledObjectFor(const std::string& name, const std::string& target,
                             const std::string& kind = "Deployment",
                             const std::string& api_version = "apps/v1") {
  return Yaml(fmt::format(R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{name: {}}}
spec:
  scaleTargetRef: {{name: {}, kind: {}, apiVersion: {}}}
  minReplicaCount: 1
  triggers: [{{type: cpu, metricType: Utilization, metadata: {{value: "70"}}}}])",
                          name, target, kind, api_version));
}

inline Value HpaFor(const std::string& name, const std::string& target) {
  return Yaml(fmt::format(R"(
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{name: {}}}
spec: {{scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: {}}}, maxReplicas: 5}})",
                          name, target));
}

inline Value HttpScaledObjectFor(const std::string& name, const std::string& target) {
  return Yaml(fmt::format(R"(
apiVersion: http.keda.sh/v1alpha1
kind: HTTPScaledObject
metadata: {{name: {0}}}
spec:
  hosts: [{0}.example.com]
  scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: {1}, service: app, port: 80}})",
                          name, target));
}

// The status, the message and the warnings.
inline testing::AssertionResult Answers(const HttpReply& reply, int status, const std::string& words = "") {
  std::string said = reply.message();
  for (const std::string& warning : reply.warnings) said += warning + "\n";
  const bool as_expected =
      words.empty() ? said.empty() || !reply.ok() : said.find(words) != std::string::npos;
  if (reply.status == status && as_expected) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "HTTP " << reply.status << ": " << said;
}

}  // namespace scalegate::e2e
