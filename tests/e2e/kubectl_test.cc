// What a kubectl user sees.

#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

std::string Function(const std::string& spec) {
  return "{apiVersion: scalegate.dev/v1alpha1, kind: Function, metadata: {name: orders}, spec: {runtime: "
         "go, " +
         spec + "}}";
}

class KubectlTest : public InstalledTest {
 protected:
  // kubectl takes a manifest that starts with a brace for JSON.
  Output ApplyFunction(const std::string& spec, Arguments flags = {}) const {
    flags.insert(flags.begin(), {"apply", "-f", "-"});
    return Kubectl(flags, "---\n" + Function(spec));
  }
  Value Stored() const {
    return cluster_.Call("GET", "/apis/scalegate.dev/v1alpha1/namespaces/" + ns_ + "/functions/orders").json;
  }
};

TEST_F(KubectlTest, DefaultsAreStoredAndCauseNoDrift) {
  const Output applied = ApplyFunction("deployer: keda");
  ASSERT_EQ(applied.status, 0) << applied.err;
  EXPECT_EQ(applied.err, "");
  const Value stored = Stored();
  EXPECT_EQ(stored["spec"]["scale"], Yaml("{min: 1, max: 10, keda: {triggers: [{type: http}]}}"));

  Must(ApplyFunction("deployer: keda"));
  EXPECT_EQ(Stored()["metadata"]["resourceVersion"], stored["metadata"]["resourceVersion"]);
}

TEST_F(KubectlTest, DefaultsAreTakenBackUnderServerSideApply) {
  Must(ApplyFunction("deployer: keda", {"--server-side"}));
  EXPECT_EQ(Stored()["spec"]["scale"]["max"], Value(10));
  Must(ApplyFunction("deployer: knative", {"--server-side"}));
  EXPECT_TRUE(Stored()["spec"]["scale"]["keda"].is_null());
}

TEST_F(KubectlTest, ALegacyLayoutIsMigratedWithAWarning) {
  const Output applied = ApplyFunction("deploy: {options: {scale: {max: 4}}}");
  EXPECT_EQ(applied.status, 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "Warning: Function \"orders\": spec.deploy.options.scale: ", applied.err);
  EXPECT_EQ(Stored()["spec"]["scale"]["max"], Value(4));
}

TEST_F(KubectlTest, OneRejectionListsEveryProblem) {
  const Output applied = ApplyFunction("expose: rout, scale: {min: -1}");
  EXPECT_EQ(applied.status, 1);
  for (const char* expected :
       {"Error from server (Forbidden)", "\"validate.scalegate.dev\" denied the request",
        "Function \"orders\" has 2 problems",
        "\n  spec.scale.min: ", "\n  spec.expose: ", "did you mean \"route\""}) {
    EXPECT_PRED_FORMAT2(IsSubstring, expected, applied.err);
  }
  EXPECT_EQ(Stored()["reason"].string(), "NotFound");
}

TEST_F(KubectlTest, ARejectedForcedApplyLeavesTheLiveObject) {
  Must(ApplyFunction("scale: {min: 1}"));
  const Value before = Stored();
  EXPECT_EQ(ApplyFunction("scale: {min: -1}", {"--force"}).status, 1);
  EXPECT_EQ(Stored(), before);
}

TEST_F(KubectlTest, TheExamplesShowADefaultAndARejection) {
  Must(Kubectl({"apply", "-f", "examples/function.yaml"}));
  const std::string table = Must(Kubectl({"get", "sgfn"}));
  EXPECT_PRED_FORMAT2(IsSubstring, "TRIGGER", table);
  EXPECT_PRED_FORMAT2(IsSubstring, "http", table);

  const Output rejected = Kubectl({"apply", "-f", "examples/broken-scaledobject.yaml"});
  EXPECT_EQ(rejected.status, 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "denied the request: ScaledObject", rejected.err);
}

TEST_F(KubectlTest, ExplainDescribesAFunction) {
  Output explained;
  Await("the schema to be published", [&] {
    explained = Kubectl({"explain", "sgfn.spec.scale.keda.triggers", "--cache-dir="});
    return explained.status == 0;
  });
  EXPECT_PRED_FORMAT2(IsSubstring, "unread messages for each replica", explained.out);
  EXPECT_PRED_FORMAT2(IsNotSubstring, "<no description>", explained.out);
}

}  // namespace
}  // namespace scalegate::e2e
