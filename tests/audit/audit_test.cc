// What `audit` does without a cluster. tests/e2e has the rest.

#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "policy/rule_table.h"
#include "report/policy_reports.h"
#include "tests/cli/run.h"

namespace scalegate::cli {
namespace {

void Add(report::PolicyReports& reports, const std::string& ns, Severity severity,
         const std::string& text = "text") {
  const Finding finding{policy::AllRules()[0], severity, FieldPath{{text}}, text, text};
  reports.Add({"keda.sh", "ScaledObject", ns, std::string(253, 'n')},
              Object{{"apiVersion", "keda.sh/v1alpha1"}}, {&finding, 1});
}

TEST(PolicyReports, KeepFailuresFirstAndCountWhatTheyOmit) {
  report::PolicyReports reports({.results_per_report = 2, .total_bytes = SIZE_MAX});
  for (const Severity severity : {Severity::kWarn, Severity::kAudit, Severity::kWarn, Severity::kDeny})
    Add(reports, "shop", severity);
  const Value report = reports.Render(report::kOpenReportsApi, "shop", 1234);
  EXPECT_EQ(report["kind"].string(), "Report");
  EXPECT_EQ(ToJson(report["summary"]), R"({"pass":0,"fail":1,"warn":3,"error":0,"skip":0})");
  ASSERT_EQ(report["results"].items().size(), 2);
  EXPECT_EQ(report["results"].At(0)["result"].string(), "fail");
  EXPECT_EQ(ToJson(report["results"].At(1)["timestamp"]), R"({"seconds":1234,"nanos":0})");
  EXPECT_EQ(report["metadata"]["annotations"]["scalegate.dev/omitted-results"].string(), "2");
}

TEST(PolicyReports, TheLargestFitsInEtcd) {
  report::PolicyReports reports(report::PolicyReports::kStorable);
  // No character grows more on its way into JSON than a control character.
  for (int count = 0; count < 250; ++count) Add(reports, "shop", Severity::kDeny, std::string(1000, '\x01'));
  const Value report = reports.Render(report::kPolicyReportApi, "shop", 0);
  EXPECT_EQ(report["results"].items().size(), 200);
  EXPECT_LT(ToJson(report).size(), 1'500'000);
}

TEST(PolicyReports, ShareTheirMemoryAmongNamespaces) {
  constexpr size_t kBytes = 50'000;
  std::minstd_rand random(1);
  report::PolicyReports reports({.results_per_report = 200, .total_bytes = kBytes});
  for (int count = 0; count < 500; ++count)
    Add(reports, fmt::format("team-{}", count / 50), random() % 2 == 0 ? Severity::kDeny : Severity::kWarn);
  size_t bytes = 0;
  int64_t counted = 0;
  for (const std::string& ns : reports.Namespaces()) {
    Value report = reports.Render(report::kPolicyReportApi, ns, 0);
    EXPECT_FALSE(report["results"].items().empty()) << ns;
    counted += report["summary"]["fail"].integer().value() + report["summary"]["warn"].integer().value();
    for (Value& result : report.FindMutable("results")->mutable_items()) {
      result.Erase("timestamp");
      bytes += ToJson(result).size();
    }
  }
  EXPECT_EQ(counted, 500);
  EXPECT_LE(bytes, kBytes);
}

TEST(Audit, NamesAMistakeBeforeItReachesForACluster) {
  const std::string policy =
      "{apiVersion: scalegate.dev/v1alpha1, kind: ScalingPolicy, metadata: {name: cap}, ";
  const struct {
    std::vector<std::string> flags;
    std::string input;
    std::string_view says;
  } cases[] = {
      {{"--interval=5"}, "", "a duration from 1s"},
      {{"--interval=10ms"}, "", "a duration from 1s"},
      {{"--publish=openreports.io"}, "", "--publish needs --interval"},
      {{"--interval=1m", "--publish=openreport.io"}, "", "did you mean \"openreports.io\""},
      {{"--admin-listen=127.0.0.1:0"}, "", "--admin-listen needs --interval"},
      {{"--interval=1m", "--output=json"}, "", "cannot be used with --interval"},
      {{"--interval=1m", "--policy=-"}, "", "--policy cannot be used with --interval"},
      {{"--policy=absent.yaml"}, "", "cannot read --policy \"absent.yaml\""},
      {{"--policy=-"}, "{apiVersion: v1, kind: Namespace, metadata: {name: a}}", "holds no ScalingPolicy"},
      {{"--policy=-"}, policy + "spec: {limits: {maxReplica: 5}}}", "maxReplicas"},
      {{"--policy=-"},
       policy + "spec: {validations: [{name: a, expression: '1 +'}]}}",
       "cannot be previewed"},
  };
  for (const auto& [flags, input, says] : cases) {
    std::vector<std::string> words = {"audit", "--kubeconfig=absent-kubeconfig"};
    words.insert(words.end(), flags.begin(), flags.end());
    const e2e::Output output = Cli(words, input);
    EXPECT_EQ(output.status, 2) << says;
    EXPECT_HAS(output.err, says);
    EXPECT_LACKS(output.err, "absent-kubeconfig");
  }
}

}  // namespace
}  // namespace scalegate::cli
