#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "resources/finding.h"
#include "resources/kinds.h"

namespace scalegate::report {

// An API for policy reports. Both take the same content.
struct ReportApi {
  struct Resource {
    std::string_view kind;
    std::string_view plural;
  };

  std::string_view api_version;
  Resource namespaced;
  Resource cluster_scoped;
};

inline constexpr ReportApi kPolicyReportApi = {"wgpolicyk8s.io/v1alpha2",
                                               {"PolicyReport", "policyreports"},
                                               {"ClusterPolicyReport", "clusterpolicyreports"}};
inline constexpr ReportApi kOpenReportsApi = {
    "openreports.io/v1alpha1", {"Report", "reports"}, {"ClusterReport", "clusterreports"}};

// The name of every report. The chart's RBAC permits no other.
inline constexpr std::string_view kReportName = "scalegate";

// Collects findings into a report for each namespace, and one under the empty namespace for cluster-scoped
// objects. Past a limit it drops warnings before failures. A report's summary still counts them.
class PolicyReports {
 public:
  struct Limits {
    size_t results_per_report;
    size_t total_bytes;  // Past this, results_per_report is halved, so that every namespace keeps a share.
  };

  static constexpr Limits kUnlimited = {SIZE_MAX, SIZE_MAX};
  // That many results of the greatest length stay under etcd's limit of 1.5 MiB.
  static constexpr Limits kStorable = {200, 16 << 20};

  explicit PolicyReports(Limits limits) : limits_(limits) {}

  void Add(const ObjectKey& key, const Value& object, std::span<const Finding> findings);

  // Those that have a report, in order.
  std::vector<std::string> Namespaces() const;
  bool Has(const std::string& ns) const { return namespaces_.contains(ns); }
  // `ns` must have a report. `unix_time` is the timestamp of its results.
  Value Render(const ReportApi& api, const std::string& ns, int64_t unix_time) const;

 private:
  struct Results {
    int64_t count = 0;
    std::vector<std::string> kept;  // As JSON, which takes a fraction of a Value's memory.
  };
  struct Tally {
    int64_t passed = 0;
    Results failures;
    Results warnings;
  };

  void Trim(Tally& tally);

  Limits limits_;
  size_t bytes_ = 0;
  std::map<std::string, Tally> namespaces_;
};

}  // namespace scalegate::report
