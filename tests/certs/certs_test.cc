#include <atomic>
#include <filesystem>
#include <random>

#include <gtest/gtest.h>
#include <openssl/evp.h>

#include "base/base64.h"
#include "certs/certificate_keeper.h"
#include "certs/managed_certificate.h"
#include "document/json/json.h"
#include "tests/certs/verify.h"
#include "tests/cluster/scripted_server.h"
#include "tests/e2e/process.h"

namespace scalegate::certs {
namespace {

using namespace std::chrono_literals;
using e2e::Await;

const CertificateTime kNow = CertificateTimeNow();

KeyPair SelfSigned(CertificateTime now = kNow) { return *IssueSelfSigned({"localhost"}, now, 24h); }

TEST(Base64, AgreesWithOpenSslAndRoundTrips) {
  std::mt19937 random(1);
  for (int size = 0; size < 200; ++size) {
    std::vector<unsigned char> bytes(size);
    for (unsigned char& byte : bytes) byte = random();
    std::vector<unsigned char> expected(2 * size + 5);
    expected.resize(EVP_EncodeBlock(expected.data(), bytes.data(), size));
    const std::string input(bytes.begin(), bytes.end());
    EXPECT_EQ(EncodeBase64(input), std::string(expected.begin(), expected.end()));
    EXPECT_EQ(DecodeBase64(EncodeBase64(input) + "\r\n"), input);
  }
  for (const char* bad : {"Y", "YQ", "YQ=", "Y===", "YQ==YQ==", "YWJj=", "YW j", "YW-j"}) {
    EXPECT_FALSE(DecodeBase64(bad)) << bad;
  }
}

TEST(X509, ALeafIsTrustedForItsHostsAndItsTimeOnly) {
  const KeyPair authority = *IssueAuthority(kNow, 100h);
  const KeyPair leaf = *IssueLeaf(authority, {"scalegate.system.svc", "127.0.0.1", "::1"}, kNow, 24h);
  EXPECT_TRUE(authority.is_authority);
  EXPECT_FALSE(leaf.is_authority);
  for (const char* host : {"scalegate.system.svc", "127.0.0.1", "::1"}) {
    EXPECT_EQ(Verify(leaf.certificate, authority.certificate, host, kNow), "ok") << host;
  }
  EXPECT_EQ(Verify(leaf.certificate, authority.certificate, "::1", kNow - 30min), "ok");
  EXPECT_EQ(Verify(leaf.certificate, authority.certificate, "::1", kNow + 25h), "certificate has expired");
  EXPECT_EQ(Verify(leaf.certificate, authority.certificate, "other.svc", kNow), "hostname mismatch");
  EXPECT_NE(Verify(leaf.certificate, IssueAuthority(kNow, 100h)->certificate, "::1", kNow), "ok");
  EXPECT_EQ(IssueLeaf(authority, {"a"}, kNow + 90h, 24h)->not_after, authority.not_after);
}

TEST(X509, AHostCannotAddOtherNames) {
  for (const char* host : {"a,DNS:b", "", "a b", "@section", "1.2.3.4 ,DNS:b"}) {
    EXPECT_FALSE(IssueSelfSigned({host}, kNow, 1h)) << host;
  }
}

TEST(X509, SaysWhatIsWrongWithAPair) {
  const KeyPair pair = SelfSigned();
  const auto error = [](const std::string& certificate, const std::string& key) {
    return ReadKeyPair(certificate, key).error().message;
  };
  EXPECT_EQ(error("", pair.key), "the certificate is not a PEM certificate");
  EXPECT_EQ(error(pair.certificate, "text"), "the key is not an unencrypted PEM private key");
  EXPECT_EQ(error(pair.certificate, SelfSigned().key), "the key does not belong to the certificate");
  EXPECT_EQ(error(pair.certificate + pair.certificate.substr(0, 200), pair.key),
            "the certificate chain is cut off or damaged");
  EXPECT_TRUE(ReadKeyPair(pair.certificate + SelfSigned().certificate, pair.key));
}

TEST(X509, SplitsABundleAndSkipsAllElse) {
  const KeyPair first = SelfSigned();
  const KeyPair second = SelfSigned();
  EXPECT_EQ(SplitCertificates("# comment\n" + first.certificate + first.key + second.certificate),
            (std::vector{first.certificate, second.certificate}));
}

TEST(GeneratedCertificate, IsItsOwnAuthority) {
  const auto pair = (*GeneratedCertificate({"127.0.0.1"}))->pair();
  EXPECT_EQ(Verify(pair->certificate, pair->certificate, "127.0.0.1", kNow), "ok");
}

TEST(ManagedCertificate, RefusesBadOptionsAtStart) {
  const auto error = [](const ManagedCertificateOptions& options) {
    return ManagedCertificate({}, options).error().message;
  };
  EXPECT_EQ(error({.ns = "a", .ca_lifetime = 1min}),
            "the CA's lifetime must be from 120s to 100 years, not 60s");
  EXPECT_EQ(error({.ns = "a", .leaf_lifetime = 0s}),
            "the certificate's lifetime must be from 10s to 100 years, not 0s");
  EXPECT_EQ(error({.ns = "a", .extra_hosts = {"a/b"}}), "\"a/b\" is neither a DNS name nor an IP address");
}

class SecretVolume : public testing::Test {
 protected:
  SecretVolume() {
    for (const std::string name : {"tls.crt", "tls.key"}) {
      std::filesystem::create_symlink("..data/" + name, folder_ / name);
    }
  }

  // As the kubelet does it.
  void Swap(const std::string& certificate, const std::string& key) {
    const std::string version = ".." + std::to_string(++versions_);
    std::filesystem::create_directory(folder_ / version);
    e2e::WriteText(folder_ / version + "/tls.crt", certificate);
    e2e::WriteText(folder_ / version + "/tls.key", key);
    std::filesystem::create_symlink(version, folder_ / "..data_tmp");
    std::filesystem::rename(folder_ / "..data_tmp", folder_ / "..data");
    std::filesystem::remove_all(folder_ / (".." + std::to_string(versions_ - 1)));
  }
  void Swap(const KeyPair& pair) { Swap(pair.certificate, pair.key); }

  e2e::TemporaryFolder folder_;
  int versions_ = 0;
};

TEST(ManagedCertificate, FollowsTheClockOfTheApiServer) {
  using cluster::ScriptedServer;
  const CertificateTime server_time = std::chrono::sys_days(std::chrono::year(2020) / 3 / 14) + 15h;
  const KeyPair authority = *IssueAuthority(server_time, std::chrono::days(365));
  const std::string secret = ToJson(Object{{"data", Object{{"tls.crt", EncodeBase64(authority.certificate)},
                                                           {"tls.key", EncodeBase64(authority.key)}}}});
  const ScriptedServer server([&](const ScriptedServer::Request& request) {
    return ScriptedServer::Reply(request.target.ends_with("/scalegate-ca") ? 200 : 404, secret,
                                 "Date: Sat, 14 Mar 2020 15:00:00 GMT");
  });
  telemetry::Metrics metrics;
  const CertificateKeeper keeper(*ManagedCertificate(server.config(), {.ns = "system"}), metrics);
  Await("a certificate", [&] { return keeper.ready(); });
  EXPECT_EQ(Verify(keeper.current()->certificate, authority.certificate, "scalegate.system.svc", server_time),
            "ok");
  for (const ScriptedServer::Request& request : server.requests()) EXPECT_EQ(request.method, "GET");
}

TEST_F(SecretVolume, MustHoldAPairAtStart) {
  EXPECT_NE(MountedCertificate(folder_.path()).error().message.find("tls.crt"), std::string::npos);
  Swap(SelfSigned(kNow - 48h));
  EXPECT_EQ(MountedCertificate(folder_.path()).error().message, folder_ / "tls.crt has expired");
}

TEST_F(SecretVolume, KeepsTheLastGoodPair) {
  const KeyPair good = SelfSigned();
  Swap(good);
  const auto source = *MountedCertificate(folder_.path());
  const auto first = source->pair();
  EXPECT_FALSE(source->Refresh(kNow));

  KeyPair mismatched = SelfSigned();
  mismatched.key = good.key;
  for (const KeyPair& bad : {mismatched, KeyPair{}, SelfSigned(kNow - 48h), SelfSigned(kNow + 48h)}) {
    Swap(bad);
    EXPECT_TRUE(source->Refresh(kNow));
    EXPECT_EQ(source->pair(), first);
  }

  const KeyPair next = SelfSigned();
  Swap(next);
  EXPECT_FALSE(source->Refresh(kNow));
  EXPECT_EQ(*source->pair(), next);
}

TEST_F(SecretVolume, TheKeeperIsNotReadyWithACertificateThatIsNotValidYet) {
  Swap(SelfSigned(kNow + 48h));
  telemetry::Metrics metrics;
  EXPECT_FALSE(CertificateKeeper(*MountedCertificate(folder_.path()), metrics).ready());
}

TEST_F(SecretVolume, TheKeeperFollowsItAndReportsExpiryAndFailures) {
  Swap(SelfSigned());
  telemetry::Metrics metrics;
  std::atomic<int> changes = 0;
  const CertificateKeeper keeper(*MountedCertificate(folder_.path()), metrics,
                                 [&](const KeyPair&) { ++changes; });
  EXPECT_EQ(changes, 1);

  Swap("cut", "off");
  const telemetry::Counter& failures = metrics.GetCounter("scalegate_certificate_refresh_failures_total", "");
  Await("a failure", [&] { return failures.value() > 0; });
  EXPECT_TRUE(keeper.ready());

  const KeyPair next = SelfSigned(kNow + 1min);
  Swap(next);
  Await("the new pair", [&] { return *keeper.current() == next; });
  EXPECT_EQ(changes, 2);
  EXPECT_EQ(metrics.GetGauge("scalegate_certificate_expiry_timestamp_seconds", "").value(),
            next.not_after.time_since_epoch().count());
}

}  // namespace
}  // namespace scalegate::certs
