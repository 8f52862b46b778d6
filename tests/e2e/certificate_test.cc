// The shared CA against a real API server, under the chart's RBAC. Time is the test's own.

#include <deque>
#include <random>
#include <set>
#include <thread>

#include <fmt/core.h>

#include "base/base64.h"
#include "certs/managed_certificate.h"
#include "tests/certs/verify.h"
#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

using namespace std::chrono_literals;
using testing::IsSubstring;
using Source = std::unique_ptr<certs::CertificateSource>;

class CertificateTest : public testing::Test {
 protected:
  static void SetUpTestSuite() { installation_.emplace(ControlPlane::Shared()); }
  static void TearDownTestSuite() { installation_.reset(); }

  CertificateTest() {
    cluster_.Call("DELETE", kCaSecret);
    BlankBundles();
  }

  Source NewSource(const std::string& secret = "scalegate-ca") const {
    const cluster::Config config =
        *cluster::LoadKubeconfig({.kubeconfig = cluster_.WriteKubeconfig(installation_->token())});
    return *certs::ManagedCertificate(
        config, {.ns = kSystemNamespace, .ca_secret = secret, .ca_lifetime = 120s, .leaf_lifetime = 30s});
  }

  Source ServingSource() const {
    Source source = NewSource();
    Await("a certificate", [&] { return !source->Refresh(now_) && source->pair(); });
    return source;
  }

  void BlankBundles() const {
    for (const char* path : kWebhookConfigurations) {
      Value configuration = cluster_.Call("GET", path).json;
      for (Value& webhook : configuration.FindMutable("webhooks")->mutable_items()) {
        webhook.FindMutable("clientConfig")->Erase("caBundle");
      }
      ASSERT_EQ(cluster_.Call("PUT", path, configuration).status, 200);
    }
  }

  void ExpectTrusted(const Source& source, const std::vector<std::string>& bundles) const {
    ASSERT_EQ(bundles.size(), kWebhookCount);
    for (const std::string& bundle : bundles) {
      EXPECT_EQ(certs::Verify(source->pair()->certificate, bundle, kServiceHost, now_), "ok");
    }
  }

  static inline std::optional<Installation> installation_;
  ControlPlane& cluster_ = ControlPlane::Shared();
  certs::CertificateTime now_ = certs::CertificateTimeNow();
};

TEST_F(CertificateTest, ReplicasThatStartTogetherAgreeOnOneAuthority) {
  std::array<Source, 8> sources;
  {
    std::vector<std::jthread> threads;
    for (Source& source : sources) threads.emplace_back([&] { source = ServingSource(); });
  }
  const Value data = cluster_.Call("GET", kCaSecret).json["data"];
  ASSERT_EQ(data.members().size(), 2);
  const certs::KeyPair stored =
      *certs::ReadKeyPair(*DecodeBase64(data["tls.crt"].string()), *DecodeBase64(data["tls.key"].string()));
  EXPECT_EQ(installation_->CaBundles(), std::vector(kWebhookCount, stored.certificate));
  for (const Source& source : sources) ExpectTrusted(source, installation_->CaBundles());
}

// Replicas refresh at random moments and restart, the CA comes of age, and its Secret is deleted.
TEST_F(CertificateTest, EveryLeafIsTrustedAtEveryMomentEvenByALaggingApiServer) {
  std::mt19937 random(1);
  std::array<Source, 3> sources = {ServingSource(), ServingSource(), ServingSource()};
  std::deque<std::vector<std::string>> views = {installation_->CaBundles()};
  std::set<std::string> authorities;
  for (int step = 1; step <= 80 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    now_ += 2s;
    if (step == 50 || step == 52) cluster_.Call("DELETE", kCaSecret);
    if (step < 65 && random() % 4 == 0) sources.at(random() % sources.size()) = NewSource();
    for (const Source& source : sources) {
      if (step % 2 == 0 || random() % 2 == 0) source->Refresh(now_);
    }
    views.push_back(installation_->CaBundles());
    if (views.size() > 3) views.pop_front();
    for (const Source& source : sources) {
      if (!source->pair()) continue;
      ExpectTrusted(source, views.front());
      ExpectTrusted(source, views.back());
    }
    for (const std::string& authority : certs::SplitCertificates(views.back()[0]))
      authorities.insert(authority);
  }
  EXPECT_EQ(authorities.size(), 4);
  EXPECT_EQ(certs::SplitCertificates(views.back()[0]).size(), 1);
  for (const Source& source : sources) EXPECT_TRUE(source->pair());
}

TEST_F(CertificateTest, ABlankedBundleIsRestored) {
  const Source source = ServingSource();
  BlankBundles();
  EXPECT_FALSE(source->Refresh(now_));
  ExpectTrusted(source, installation_->CaBundles());
}

TEST_F(CertificateTest, ADamagedSecretIsReportedAndLeftAloneWhileServingGoesOn) {
  const Source source = ServingSource();
  const Value damaged = cluster_.Call("PATCH", kCaSecret, Yaml("stringData: {tls.key: damaged}")).json;
  BlankBundles();
  now_ += 40s;
  EXPECT_PRED_FORMAT2(IsSubstring, "the key is not an unencrypted PEM private key; delete the Secret",
                      source->Refresh(now_).value().message);
  EXPECT_EQ(cluster_.Call("GET", kCaSecret).json, damaged);
  ExpectTrusted(source, installation_->CaBundles());
}

TEST_F(CertificateTest, AnExpiredAuthorityIsReplaced) {
  ServingSource();
  now_ += 24h;
  const Source source = NewSource();
  EXPECT_FALSE(source->Refresh(now_));
  now_ += 6s;
  EXPECT_FALSE(source->Refresh(now_));
  ASSERT_TRUE(source->pair());
  ExpectTrusted(source, installation_->CaBundles());
}

// The correction by the API server's clock does not apply to simulated time, so these jumps get through.
TEST_F(CertificateTest, BothReplicasRecoverFromAClockThatWasAhead) {
  const auto start = [&] {
    const cluster::Config config =
        *cluster::LoadKubeconfig({.kubeconfig = cluster_.WriteKubeconfig(installation_->token())});
    return *certs::ManagedCertificate(config, {.ns = kSystemNamespace});
  };
  std::array<Source, 2> sources = {start(), start()};
  const auto run = [&](std::chrono::seconds error_of_first) {
    for (int step = 0; step < 4; ++step) {
      now_ += 3s;
      sources[0]->Refresh(now_ + error_of_first);
      sources[1]->Refresh(now_);
    }
  };
  run(0s);
  for (const std::chrono::days error : {std::chrono::days(1), std::chrono::days(365)}) {
    SCOPED_TRACE(error.count());
    run(error);
    ExpectTrusted(sources[1], installation_->CaBundles());
    run(0s);
    for (const Source& source : sources) ExpectTrusted(source, installation_->CaBundles());
  }

  // Alone, a replica gets as far as signing with a CA of next year.
  for (const auto time : {now_ + std::chrono::days(365), now_ + std::chrono::days(365) + 6s})
    sources[0]->Refresh(time);
  ASSERT_FALSE(sources[0]->pair()->IsValidAt(now_));
  sources[1] = start();
  run(0s);
  for (const Source& source : sources) ExpectTrusted(source, installation_->CaBundles());
}

TEST_F(CertificateTest, AMissingPermissionIsNamed) {
  const Source source = NewSource("other");
  EXPECT_PRED_FORMAT2(IsSubstring, "cannot get resource \"secrets\"", source->Refresh(now_).value().message);
  EXPECT_FALSE(source->pair());
}

}  // namespace
}  // namespace scalegate::e2e
