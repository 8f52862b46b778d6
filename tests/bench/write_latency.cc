#include "tests/bench/write_latency.h"

#include <chrono>
#include <stdexcept>

#include <fmt/core.h>

#include "tests/bench/load.h"
#include "tests/bench/objects.h"
#include "tests/e2e/installation.h"
#include "tests/webhook/reviews.h"

namespace scalegate::bench {
namespace {

constexpr int kWrites = 200;

// The writes to one namespace.
class Writer {
 public:
  Writer(const e2e::ControlPlane& cluster, std::string ns) : cluster_(cluster), ns_(std::move(ns)) {
    for (int index = 0; index < kWrites; ++index) {
      const Value stored = StoredDeployment(ns_, Name(index));
      cluster_.MustCreate(test::With(stored, "metadata", Object{{"name", Name(index)}}), ns_);
    }
  }

  void CreateAndUpdate(int index) {
    const Value object = test::ScaledObject(ns_, Name(index));
    const std::string collection = e2e::ControlPlane::CollectionOf(object, ns_);
    creates_.push_back(Time("POST", collection, object));
    updates_.push_back(
        Time("PATCH", collection + "/" + Name(index), test::With({}, "spec.maxReplicaCount", 21)));
    const Value deployment = StoredDeployment(ns_, Name(index));
    const Value container = test::With(deployment["spec"]["template"]["spec"]["containers"].At(0),
                                       "resources.requests.cpu", "50m");
    workloads_.push_back(Time("PATCH", e2e::ControlPlane::CollectionOf(deployment, ns_) + "/" + Name(index),
                              test::With({}, "spec.template.spec.containers", Array{container})));
  }

  WriteLatency Medians() const {
    return {Quantile(creates_, 0.5), Quantile(updates_, 0.5), Quantile(workloads_, 0.5)};
  }

 private:
  static std::string Name(int index) { return fmt::format("app-{}", index); }

  double Time(const std::string& method, const std::string& path, const Value& body) const {
    const auto start = std::chrono::steady_clock::now();
    const e2e::HttpReply reply = cluster_.Call(method, path, body);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    if (!reply.ok()) throw std::runtime_error("a write failed: " + reply.body);
    return taken.count();
  }

  const e2e::ControlPlane& cluster_;
  const std::string ns_;
  std::vector<double> creates_;
  std::vector<double> updates_;
  std::vector<double> workloads_;
};

}  // namespace

WriteLatencies MeasureWriteLatencies() {
  e2e::ControlPlane cluster;
  cluster.InstallCrds(e2e::kKedaCrds);
  e2e::Installation installation(cluster);
  const e2e::Replica& replica = installation.StartReplica();
  installation.AwaitWebhooks();
  Writer judged(cluster, cluster.NewNamespace());
  Writer exempt(cluster, "kube-system");  // The chart leaves it out.
  for (int index = 0; index < kWrites; ++index) {
    judged.CreateAndUpdate(index);
    exempt.CreateAndUpdate(index);
  }
  if (replica.Metric(R"(scalegate_claims_total{result="granted")") != kWrites) {
    throw std::runtime_error("the creates of one namespace, and only those, should have taken claims");
  }
  return {judged.Medians(), exempt.Medians()};
}

}  // namespace scalegate::bench
