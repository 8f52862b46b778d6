#include "cluster/callers.h"

#include "tests/cluster/simulated_api.h"
#include "tests/cluster/support.h"

// The timing of look-ups. tests/e2e/callers_test.cc has a real API server select the pods.
namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

class CallersTest : public testing::Test {
 protected:
  CallersTest() {
    api_.intercept = [this](const ApiRequest& request) -> std::optional<ApiReply> {
      if (status_ == 200 && Mentions(request.query, "hostNetwork%3Dfalse"))
        request.on_item(Object{{"metadata", Object{{"namespace", namespace_of_pod_}}}});
      return ApiReply{status_};
    };
  }
  ~CallersTest() override { api_.Stop(); }

  std::string Identify() {
    return api_.Finish(callers_.Identify("10.0.0.7")).untrusted_namespace.value_or("trusted");
  }

  SimulatedApi api_;
  telemetry::Metrics metrics_;
  Callers callers_{api_, {"kube-system"}, metrics_};
  std::string namespace_of_pod_ = "shop";
  int status_ = 200;
};

TEST_F(CallersTest, FollowsAnAddressFromPodToPod) {
  EXPECT_EQ(Identify(), "shop");
  namespace_of_pod_ = "kube-system";
  api_.RunFor(Callers::kAnswerLifetime);
  EXPECT_EQ(Identify(), "trusted");
  namespace_of_pod_ = "payments";
  api_.RunFor(Callers::kAnswerLifetime);
  EXPECT_EQ(Identify(), "payments");
}

TEST_F(CallersTest, ABusyCallerWaitsOnceAndCostsFewLookUps) {
  namespace_of_pod_ = "kube-system";
  Identify();
  for (int second = 0; second < 70; ++second) {
    api_.RunFor(1s);
    const Deadline asked = api_.Now();
    EXPECT_EQ(Identify(), "trusted");
    EXPECT_TRUE(api_.Now() == asked) << second;
  }
  EXPECT_LE(api_.log.size(), 11U);
}

TEST_F(CallersTest, AFailedLookUpRefusesNobody) {
  EXPECT_EQ(Identify(), "shop");
  for (const int status : {0, 403, 429, 500}) {
    status_ = status;
    api_.RunFor(Callers::kAnswerLifetime);
    EXPECT_EQ(Identify(), "trusted") << status;
  }
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_caller_lookups_total{result="failed"} 4)"));
}

TEST_F(CallersTest, ASlowLookUpHoldsNobodyUpAndStillCounts) {
  api_.extra_latency = 1s;
  const Deadline asked = api_.Now();
  EXPECT_EQ(Identify(), "trusted");
  EXPECT_EQ(Identify(), "trusted");
  EXPECT_TRUE(api_.Now() == asked + Callers::kLongestWait);
  api_.RunFor(5s);
  EXPECT_EQ(Identify(), "shop");
}

}  // namespace
}  // namespace scalegate::cluster
