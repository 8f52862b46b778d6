// Measures the built server beside the baseline, and prints a Markdown table. docs/performance.md has the
// method. Usage, from the root of the checkout: bench [SECTION...]
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <thread>

#include <fmt/core.h>

#include "certs/x509.h"
#include "tests/bench/load.h"
#include "tests/bench/mock_api_server.h"
#include "tests/bench/objects.h"
#include "tests/bench/write_latency.h"

namespace scalegate::bench {
namespace {

using namespace std::chrono_literals;

constexpr int kRelists = 3;

struct Certificate {
  Certificate() {
    const certs::KeyPair pair = *certs::IssueSelfSigned({"127.0.0.1"}, certs::CertificateTimeNow(), 24h);
    e2e::WriteText(folder / "tls.crt", pair.certificate);
    e2e::WriteText(folder / "tls.key", pair.key);
  }

  e2e::TemporaryFolder folder;
};

class Baseline : private Certificate {
 public:
  const test::ServedProcess server{
      {std::filesystem::read_symlink("/proc/self/exe").replace_filename("baseline"), folder / "tls.crt",
       folder / "tls.key"}};
};

// scalegate with a filled cache. It has one worker, as the baseline has, which leaves a core to the load.
class Scalegate : private Certificate {
 public:
  explicit Scalegate(ClusterShape shape) : api_(shape), server_(Command()) {
    while (!server_.IsReady()) {
      if (!server_.process().Running()) throw std::runtime_error(server_.Log());
      std::this_thread::sleep_for(5ms);
    }
    seconds_to_ready_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (server_.Metric(R"(scalegate_policies{state="active"})") != static_cast<double>(shape.policies)) {
      throw std::runtime_error("the policies are not in force: " + server_.Log());
    }
  }

  const test::ServedProcess& server() const { return server_; }
  double seconds_to_ready() const { return seconds_to_ready_; }

  Comparison Beside(const test::ServedProcess& reference, const std::string& request) const {
    const Comparison comparison = CompareCpu(server_, reference, request);
    const std::string call = api_.UnexpectedRequest();
    if (!call.empty()) throw std::runtime_error("a review may have called the API server: " + call);
    return comparison;
  }

  double PeakAfterRelists() {
    const auto lists = [&](std::string_view resource) {
      return server_.Metric(fmt::format(R"(scalegate_cache_lists_total{{resource="{}"}})", resource));
    };
    for (int round = 1; round <= kRelists; ++round) {
      std::this_thread::sleep_for(500ms);  // For the watches to open.
      api_.ExpireWatches();
      e2e::Await("a relist",
                 [&] { return lists("deployments.apps") > round && lists("scaledobjects.keda.sh") > round; });
    }
    return server_.PeakMib();
  }

 private:
  e2e::Arguments Command() const {
    e2e::WriteText(folder / "kubeconfig", api_.Kubeconfig());
    return test::Serve(
        {"--kubeconfig=" + folder / "kubeconfig", "--cert-dir=" + folder.path(), "--threads=1"});
  }

  MockApiServer api_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  test::ServedProcess server_;
  double seconds_to_ready_ = 0;
};

class Table {
 public:
  Table() { fmt::print("| Measure | Result | Against | Target | |\n|---|---|---|---|---|\n"); }

  void Report(std::string_view measure, std::string_view result, std::string_view against = "") {
    Print(measure, result, against, "", "");
  }

  void Check(std::string_view measure, std::string_view result, std::string_view against,
             std::string_view target, bool met) {
    all_met_ = all_met_ && met;
    Print(measure, result, against, target, met ? "met" : "**missed**");
  }

  void CheckRatio(std::string_view measure, const Comparison& cost, double most,
                  std::string_view reference = "baseline") {
    std::string result = fmt::format("{:.1f} µs, {:.2f}×", cost.subject_us, cost.ratio());
    if (cost.median_ratio != cost.ratio()) result += fmt::format(" (median {:.2f}×)", cost.median_ratio);
    Check(measure, result, fmt::format("{:.1f} µs {}", cost.reference_us, reference),
          fmt::format("at most {:g}×", most), cost.ratio() <= most);
  }

  bool all_met() const { return all_met_; }

 private:
  static void Print(std::string_view measure, std::string_view result, std::string_view against,
                    std::string_view target, std::string_view status) {
    fmt::print("| {} | {} | {} | {} | {} |\n", measure, result, against, target, status);
    std::fflush(stdout);
  }

  bool all_met_ = true;
};

void Cpu(Table& table) {
  const Baseline baseline;
  const Scalegate scalegate({});
  table.CheckRatio("CPU, `/validate` of a changed ScaledObject",
                   scalegate.Beside(baseline.server, ValidateChangedScaledObject()), 1.55);
  table.CheckRatio("CPU, `/mutate` of a Function", scalegate.Beside(baseline.server, MutateNewFunction()),
                   1.2);
  table.CheckRatio("CPU, `/impact` of a Deployment that has no scaler",
                   scalegate.Beside(baseline.server, ImpactOfUnscaledDeployment()), 1.1);
  table.CheckRatio("p99 of `/validate` at 16 connections",
                   CompareP99(scalegate.server(), baseline.server, ValidateChangedScaledObject()), 3);
}

void Policies(Table& table) {
  const Baseline baseline;
  const Scalegate few({.policies = 10});
  table.CheckRatio("CPU, `/validate` with 10 CEL policies",
                   few.Beside(baseline.server, ValidateChangedScaledObject()), 1.75);
  table.CheckRatio("CPU, `/mutate` with 10 CEL policies", few.Beside(baseline.server, MutateNewFunction()),
                   1.4);
  const Scalegate many({.policies = 500, .policy_per_namespace = true});
  table.CheckRatio("CPU, `/validate` with 500 policies, of which one matches",
                   many.Beside(baseline.server, ValidateChangedScaledObject()), 1.65);
}

void Scale(Table& table) {
  const std::string request = ValidateChangedScaledObject();
  const ClusterShape usual;
  Scalegate reference(usual);
  RunLoad(reference.server(), request, 10'000);
  const double usual_mib = reference.PeakAfterRelists();
  table.Check("Peak memory, 10,000 workloads", fmt::format("{:.1f} MiB", usual_mib), "", "16 MiB",
              usual_mib <= 16);
  table.Report("Start to ready, 10,000 workloads", fmt::format("{:.2f} s", reference.seconds_to_ready()));

  const std::pair<std::string_view, ClusterShape> kShapes[] = {
      {"100,000 workloads", {.workloads = 100'000}},
      {"60,000 workloads in one namespace", {.workloads = 60'000, .per_namespace = 60'000}}};
  for (const auto& [name, shape] : kShapes) {
    Scalegate larger(shape);
    const auto cost = larger.Beside(reference.server(), request);
    const double mib = larger.PeakAfterRelists();
    const double kib_each = (mib - usual_mib) * 1024 / static_cast<double>(shape.workloads - usual.workloads);
    table.Check(fmt::format("Peak memory, {}", name),
                fmt::format("{:.1f} MiB, {:.2f} KiB for each added", mib, kib_each), "", "under 1.5 KiB",
                kib_each < 1.5);
    table.CheckRatio(fmt::format("CPU, `/validate` with {}", name), cost, 1.2, "with 10,000");
    table.Report(fmt::format("Start to ready, {}", name), fmt::format("{:.2f} s", larger.seconds_to_ready()));
  }
}

// Every scaler adds to the metrics and the reports. A second run shows whether the first one's memory is
// reused.
void Audit(Table& table) {
  const ClusterShape shape{.workloads = 100'000, .broken = true};
  const MockApiServer api(shape);
  const e2e::TemporaryFolder folder;
  e2e::WriteText(folder / "kubeconfig", api.Kubeconfig());
  const test::ServedProcess audit({e2e::ScalegateBinary(), "audit", "-A", "--interval=1s",
                                   "--publish=openreports.io", "--kubeconfig=" + folder / "kubeconfig",
                                   "--admin-listen=127.0.0.1:0"});
  e2e::Await(
      "two audits",
      [&] {
        const std::string log = audit.Log();
        if (log.find(R"("level":"error")") != std::string::npos) throw std::runtime_error(log);
        return log.find("audited") != log.rfind("audited");
      },
      30min);
  if (audit.Metric("scalegate_audit_objects") != static_cast<double>(shape.workloads) ||
      audit.Metric(R"(scalegate_audit_findings{namespace="team-0",rule="min-above-max",severity="deny"})") !=
          static_cast<double>(shape.per_namespace)) {
    throw std::runtime_error("the audit missed some scalers: " + audit.Log());
  }
  table.Check("Peak memory of the audit, 100,000 broken scalers", fmt::format("{:.1f} MiB", audit.PeakMib()),
              "", "192 MiB", audit.PeakMib() <= 192);
  table.Report("One run of that audit",
               fmt::format("{:.1f} s", audit.Metric("scalegate_audit_duration_seconds")));
}

void Soak(Table& table) {
  const Scalegate scalegate({});
  const auto run = [&](size_t reviews) {
    RunLoad(scalegate.server(), ValidateChangedScaledObject(), reviews / 2);
    RunLoad(scalegate.server(), MutateNewFunction(), reviews / 2);
    return scalegate.server().ResidentMib();
  };
  const double before = run(20'000);
  const double after = run(1'000'000);
  // The least that a review could leak is 32 bytes, which would come to 30 MiB.
  table.Check("Memory after a million reviews", fmt::format("{:.1f} MiB", after),
              fmt::format("{:.1f} MiB before", before), "flat, within 1 MiB", after - before <= 1);
}

void Size(Table& table) {
  const Scalegate scalegate({});
  const double few = CpuOfOneMs(scalegate.server(), ValidateTriggers(1'000));
  const double many = CpuOfOneMs(scalegate.server(), ValidateTriggers(10'000));
  table.Report("CPU, `/validate` of 10,000 triggers", fmt::format("{:.1f} ms, {:.1f}×", many, many / few),
               fmt::format("{:.1f} ms for 1,000", few));
}

void Writes(Table& table) {
  const auto [with, without] = MeasureWriteLatencies();
  table.Report("Added to a create, which takes a claim",
               fmt::format("{:.1f} ms", with.create_ms - without.create_ms),
               fmt::format("{:.1f} ms without", without.create_ms));
  table.Report("Added to an update", fmt::format("{:.1f} ms", with.update_ms - without.update_ms),
               fmt::format("{:.1f} ms without", without.update_ms));
  table.Report("Added to a change of a scaled Deployment's requests",
               fmt::format("{:.1f} ms", with.workload_ms - without.workload_ms),
               fmt::format("{:.1f} ms without", without.workload_ms));
}

struct Section {
  std::string_view name;
  void (*run)(Table&);
};
constexpr Section kSections[] = {{"cpu", Cpu},   {"policies", Policies}, {"scale", Scale},  {"audit", Audit},
                                 {"soak", Soak}, {"size", Size},         {"writes", Writes}};

int Run(const std::vector<std::string_view>& chosen) {
  for (const std::string_view name : chosen) {
    if (std::ranges::count(kSections, name, &Section::name) > 0) continue;
    fmt::print(stderr, "usage: bench [cpu] [policies] [scale] [audit] [soak] [size] [writes]\n");
    return 2;
  }
  Table table;
  for (const Section& section : kSections) {
    if (chosen.empty() || std::ranges::count(chosen, section.name) > 0) section.run(table);
  }
  return table.all_met() ? 0 : 1;
}

}  // namespace
}  // namespace scalegate::bench

int main(int argc, char** argv) {
  try {
    return scalegate::bench::Run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench: {}\n", error.what());
    return 2;
  }
}
