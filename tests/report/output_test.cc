#include <gtest/gtest.h>

#include "base/text.h"
#include "report/results.h"
#include "tests/cli/run.h"

namespace scalegate::cli {
namespace {

TEST(Output, NoFileNameStartsALineAsAWorkflowCommand) {
  for (const char* name : {"::error::a.yaml", " \u00a0::error::a.yaml", "##[error]a.yaml", "a\n::error::b"}) {
    const report::InputError error{{name, {1, 5}}, "broken"};
    std::ostringstream out;
    report::WriteErrors({&error, 1}, out);
    const std::string text = out.str();
    EXPECT_HAS(text, ":1:5: error: broken");
    for (const std::string_view line : Split(text, '\n'))
      EXPECT_FALSE(Trim(line).starts_with("::") || Trim(line).starts_with("##")) << line;
  }
}

TEST(Output, StarsNothingForACredentialThatIsMissing) {
  const e2e::Output output = Cli({"check", "-"}, R"(apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}
spec:
  scaleTargetRef: {name: orders}
  triggers:
  - type: prometheus
    metadata: {serverAddress: "https://example.com", query: up, threshold: "1", authModes: bearer}
)");
  EXPECT_HAS(output.out, "7 |   - type: prometheus");
}

TEST(Output, NamesACommentInJson) {
  const std::pair<const char*, const char*> kCases[] = {
      {"{\n  // The scaler.\n  \"kind\": \"ScaledObject\"}", "2:3"},
      {"{\"apiVersion\": \"keda.sh/v1alpha1\", \"kind\": \"ScaledObject\", \"a\": 1 /* one */}", "1:67"},
      {"// The scaler.\n{\"kind\": \"ScaledObject\"}", "1:1"},
      {"{\"kind\": \"ScaledObject\"}\n// End.\n", "2:1"}};
  for (const auto& [text, place] : kCases)
    EXPECT_HAS(Cli({"check", "-"}, text).err, std::string(place) + ": error: JSON cannot hold a comment");
}

// GitHub's code scanning refuses a result that has no file and line.
TEST(Output, SarifPlacesAClustersObjectInAPathThatNamesIt) {
  constexpr Rule kRule{"a-rule", Severity::kDeny, "What.", "Why.", "", ""};
  const report::ObjectResult scaler({"keda.sh", "ScaledObject", "shop", "orders"}, Value(), {{&kRule}});
  const report::ObjectResult policy({"scalegate.dev", "ScalingPolicy", "", "caps"}, Value(), {{&kRule}});
  const Value results = report::SarifReport({.objects = {scaler, policy}})["runs"].At(0)["results"];
  EXPECT_EQ(ToJson(results.At(0)["locations"].At(0)["physicalLocation"]),
            R"({"artifactLocation":{"uri":"namespaces/shop/ScaledObject/orders"},)"
            R"("region":{"startLine":1,"startColumn":1}})");
  EXPECT_HAS(ToJson(results.At(1)["locations"]), R"("uri":"cluster/ScalingPolicy/caps")");
  EXPECT_FALSE(results.At(0)["partialFingerprints"] == results.At(1)["partialFingerprints"]);
}

}  // namespace
}  // namespace scalegate::cli
