#include "cluster/client/keda_detection.h"

#include "base/text.h"
#include "cluster/cache/keda_follower.h"
#include "tests/cluster/simulated_api.h"
#include "tests/cluster/support.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

constexpr const char* kCrds = "customresourcedefinitions";

void AddField(Value& schema, std::string_view path, const Array& choices = {}) {
  Value* field = &schema;
  for (const std::string_view name : Split(path, '.')) {
    for (const std::string_view key : {std::string_view("properties"), name}) {
      field = field->FindMutable(key) != nullptr ? field->FindMutable(key) : &field->Set(key, Object());
    }
  }
  if (!choices.empty()) field->Set("enum", choices);
}

class KedaDetectionTest : public testing::Test {
 protected:
  ~KedaDetectionTest() override { api_.Stop(); }

  void Store(const std::string& name, const Value& schema, const std::string& label = "") {
    Value metadata = Object{{"name", name}};
    if (!label.empty()) metadata.Set("labels", {}).Set("app.kubernetes.io/version", label);
    Value crd = Object{{"metadata", metadata}};
    crd.Set("spec", {}).Set("versions", {}).Append(Object{{"schema", Object{{"openAPIV3Schema", schema}}}});
    api_.Store(kCrds, crd);
  }

  // CRDs with what KEDA had added by 2.`minor`.
  void Install(int minor, const std::string& label = "") {
    Value scaled_object;
    AddField(scaled_object, "spec.fallback.replicas");
    AddField(scaled_object, "spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleUp.policies");
    if (minor >= 14) AddField(scaled_object, "spec.initialCooldownPeriod");
    if (minor >= 17) AddField(scaled_object, "spec.fallback.behavior", {"static"});
    if (minor >= 18)
      AddField(scaled_object, "spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleUp.tolerance");
    if (minor >= 19) AddField(scaled_object, "status.triggersActivity");
    if (minor >= 20) AddField(scaled_object, "spec.fallback.behavior", {"static", "scalingModifiers"});
    Store("scaledobjects.keda.sh", scaled_object, label);
    Value authentication;
    AddField(authentication, "spec.podIdentity.provider");
    if (minor >= 14)
      AddField(authentication, "spec.podIdentity.provider", {"aws", minor >= 15 ? "gcp" : "aws-kiam"});
    if (minor >= 21) AddField(authentication, "spec.azureServicePrincipal");
    Store("triggerauthentications.keda.sh", authentication);
    if (minor >= 16) Store("clustercloudeventsources.eventing.keda.sh", {});
  }

  static std::string Describe(const DetectedKeda& keda) {
    return keda.version.ToString() + " " + std::string(keda.source);
  }
  std::string Detect() { return Describe(*api_.Finish(DetectKeda(api_, Deadline::max()))); }
  void AnswerAll(int status) {
    api_.intercept = [status](const ApiRequest&) { return ApiReply{.status = status, .error = "refused"}; };
  }

  SimulatedApi api_;
  KedaFollower follower_;
};

TEST_F(KedaDetectionTest, TellsEachReleaseFromItsSchema) {
  EXPECT_EQ(Detect(), "unknown none");
  Install(13);
  EXPECT_EQ(Detect(), "unknown none");
  for (int minor = 14; minor <= 21; ++minor) {
    Install(minor);
    EXPECT_EQ(Detect(), "2." + std::to_string(minor) + " schema");
  }
}

TEST_F(KedaDetectionTest, PrefersALabelThatIsAVersion) {
  const std::pair<const char*, const char*> cases[] = {{"2.21.0", "2.21 label"},
                                                       {"v2.16.1-3", "2.16 label"},
                                                       {"2.30.0", "newer label"},
                                                       {"2.9.3", "unknown label"},
                                                       {"main", "2.17 schema"}};
  for (const auto& [label, expected] : cases) {
    Install(17, label);
    EXPECT_EQ(Detect(), expected);
  }
}

TEST_F(KedaDetectionTest, WaitsForAnAnswerAndKeepsItThroughAnOutage) {
  std::vector<std::string> seen;
  Install(16);
  AnswerAll(500);
  api_.Start(follower_.Run(api_, [&](const DetectedKeda& keda) { seen.push_back(Describe(keda)); }));
  api_.RunFor(10s);
  EXPECT_TRUE(Mentions(follower_.WhyNotReady(), "scaledobjects.keda.sh: refused"));
  for (const int minor : {16, 18}) {
    Install(minor);
    api_.intercept = nullptr;
    api_.RunFor(20s);
    AnswerAll(500);
    api_.RunFor(20s);
    EXPECT_TRUE(follower_.ready());
  }
  AnswerAll(403);
  api_.RunFor(20s);
  EXPECT_EQ(seen, (std::vector<std::string>{"2.16 schema", "2.18 schema", "unknown none"}));
}

}  // namespace
}  // namespace scalegate::cluster
