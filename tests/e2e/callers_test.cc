// Who may call the webhook. Pods have addresses on loopback, from which the tests call.

#include <fmt/core.h>

#include "document/json/json.h"
#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

using testing::IsSubstring;

class CallersTest : public InstalledTest {
 protected:
  void AddPod(const std::string& ns, const std::string& address, const std::string& phase = "Running",
              bool host_network = false) const {
    const Value pod = cluster_.MustCreate(Yaml(fmt::format(R"(
apiVersion: v1
kind: Pod
metadata: {{generateName: caller-}}
spec: {{hostNetwork: {}, containers: [{{name: app, image: app}}]}})",
                                                           host_network)),
                                          ns);
    const std::string pods = ControlPlane::CollectionOf(pod, ns);
    const std::string name(pod["metadata"]["name"].string());
    const HttpReply reply = cluster_.Call(
        "PATCH", fmt::format("{}/{}/status", pods, name),
        Yaml(fmt::format("status: {{phase: {0}, podIP: {1}, podIPs: [{{ip: {1}}}]}}", phase, address)));
    ASSERT_TRUE(reply.ok()) << reply.body;
    Await("the API server's cache", [&] {
      const std::string query =
          fmt::format("?resourceVersion=0&fieldSelector=status.podIP={},metadata.name={}", address, name);
      return !cluster_.Call("GET", pods + query).json["items"].items().empty();
    });
  }

  HttpReply CallFrom(const std::string& address, const std::string& user_agent = "curl",
                     const std::string& kind = "HorizontalPodAutoscaler") const {
    return Send({.method = "POST",
                 .port = replica_.port(),
                 .path = "/validate",
                 .body = fmt::format(
                     R"({{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{{)"
                     R"("uid":"1","kind":{{"group":"autoscaling","kind":"{}"}},"operation":"DELETE"}}}})",
                     kind),
                 .source = address,
                 .user_agent = user_agent});
  }

  // A caller is served while its look-up is slow, so this waits for the answer.
  HttpReply CallOnceLookedUp(const std::string& address) const {
    const std::string series = "scalegate_caller_lookups_total";
    const double before = replica_.Metric(series);
    CallFrom(address);
    Await("a look-up", [&] { return replica_.Metric(series) > before; });
    return CallFrom(address);
  }

  Replica& replica_ = installation_.replicas().front();
};

TEST_F(CallersTest, ATenantsPodIsRefusedAndCounted) {
  AddPod(ns_, "127.0.1.1");
  AddPod("kube-system", "127.0.1.1", "Succeeded");
  AddPod(ns_, "127.0.1.2", "Pending");
  for (const char* address : {"127.0.1.1", "127.0.1.2"}) {
    HttpReply reply;
    Await("a refusal", [&] { return (reply = CallFrom(address)).status == 403; });
    EXPECT_PRED_FORMAT2(IsSubstring, ns_, reply.body);
    EXPECT_PRED_FORMAT2(IsSubstring, "webhook.trustedNamespaces", reply.body);
  }
  EXPECT_GE(replica_.Metric(R"(scalegate_refused_requests_total{reason="untrusted_caller"})"), 2);
}

TEST_F(CallersTest, WhoeverMayBeTheApiServerIsServed) {
  AddPod(ns_, "127.0.2.2", "Running", true);
  AddPod(ns_, "127.0.2.3", "Failed");
  for (const char* shared : {"127.0.2.4", "127.0.2.5", "127.0.2.6"}) AddPod(ns_, shared);
  AddPod("kube-system", "127.0.2.4");
  AddPod(kSystemNamespace, "127.0.2.5");
  AddPod(ns_, "127.0.2.6", "Running", true);
  for (int host = 1; host <= 6; ++host)
    EXPECT_EQ(CallOnceLookedUp(fmt::format("127.0.2.{}", host)).status, 200) << host;
  EXPECT_EQ(replica_.Metric(R"(scalegate_caller_lookups_total{result="failed"})"), 0) << replica_.Log();
}

TEST_F(CallersTest, ARefusedApiServerGetsADenialForAnHpaInsteadOfAnErrorThatItWouldIgnore) {
  AddPod(ns_, "127.0.3.1");
  Await("a refusal", [&] { return CallFrom("127.0.3.1").status == 403; });
  const Value response = CallFrom("127.0.3.1", "kube-apiserver-admission").json["response"];
  EXPECT_EQ(response["uid"], Value("1"));
  EXPECT_EQ(response["allowed"], Value(false));
  EXPECT_PRED_FORMAT2(IsSubstring, "webhook.trustedNamespaces", ToJson(response));
  EXPECT_EQ(CallFrom("127.0.3.1", "kube-apiserver-admission", "Other").status, 403);
}

}  // namespace
}  // namespace scalegate::e2e
