#include "certs/managed_certificate.h"

#include <algorithm>

#include <fmt/core.h>

#include "certs/authority_secret.h"
#include "certs/ca_bundle.h"
#include "cluster/client/blocking_client.h"

// A new CA takes over in three steps, so that the API server trusts every leaf that is being served:
//   1. It is added to the bundles, beside whatever they hold.
//   2. After kPropagationDelay, each replica signs its leaf with it.
//   3. After the overlap, the other CAs are dropped.
// Each replica times these from what it saw itself, so there is no leader. The API server verifies the
// certificates, so its clock counts, and one replica's wrong clock cannot rotate the CA of all.
namespace scalegate::certs {
namespace {

using namespace std::chrono_literals;

// For every API server to see a changed configuration.
constexpr std::chrono::seconds kPropagationDelay = 5s;
constexpr std::chrono::seconds kLongestOverlap = 10min;
constexpr std::chrono::seconds kRequestTimeout = 5s;
// A reply's Date is only good to a few seconds, which must not disturb the steps above.
constexpr std::chrono::seconds kClockTolerance = 1min;
// Shorter lives would end before the steps above, or before the next refresh.
constexpr std::chrono::seconds kShortestCaLifetime = 2min;
constexpr std::chrono::seconds kShortestLeafLifetime = 10s;
// A century, which keeps every date within what X.509 can write.
constexpr std::chrono::seconds kLongestLifetime = std::chrono::days(36500);

std::string BundleEntry(const KeyPair& authority) { return SplitCertificates(authority.certificate).front(); }

std::vector<std::string> Hosts(const ManagedCertificateOptions& options) {
  std::vector<std::string> hosts = {fmt::format("{}.{}.svc", options.service_name, options.ns)};
  hosts.insert(hosts.end(), options.extra_hosts.begin(), options.extra_hosts.end());
  return hosts;
}

class Managed final : public CertificateSource {
 public:
  Managed(std::unique_ptr<cluster::BlockingClient> client, ManagedCertificateOptions options)
      : client_(std::move(client)), options_(std::move(options)) {}

  std::optional<Error> Refresh(CertificateTime local_time) override {
    steady_ = false;
    // The bundles come first. Read after the Secret, they could hold a newer CA, which we would then drop.
    const Result<CaBundles> bundles = CaBundles::Read(*client_, options_.webhook_configuration);
    const std::chrono::seconds offset = client_->ClockOffset();
    clock_correction_ = std::chrono::abs(offset) > kClockTolerance ? offset : 0s;
    const CertificateTime now = local_time + clock_correction_;
    const std::optional<Error> authority_error = bundles ? FollowAuthority(*bundles, now) : bundles.error();
    // This needs no API server, so an outage does not let the leaf expire.
    const std::optional<Error> leaf_error = RenewLeaf(now);
    return authority_error ? authority_error : leaf_error;
  }

  std::shared_ptr<const KeyPair> pair() const override { return leaf_; }

  std::chrono::seconds clock_correction() const override { return clock_correction_; }

  std::chrono::milliseconds interval() const override {
    return steady_ ? std::min({5s, options_.leaf_lifetime / 10, options_.ca_lifetime / 60}) : 1s;
  }

 private:
  std::optional<Error> FollowAuthority(const CaBundles& bundles, CertificateTime now) {
    const Result<KeyPair> authority = CurrentAuthority(
        *client_, {.api_version = "v1", .plural = "secrets", .ns = options_.ns, .name = options_.ca_secret},
        now, options_.ca_lifetime);
    if (!authority) return KeepSignerTrusted(bundles).value_or(authority.error());

    const std::string entry = BundleEntry(*authority);
    if (entry != published_ || !bundles.AllTrust(entry)) published_.clear();
    published_since_ = std::min(published_since_, now);  // The clock may have been set back.
    const bool overlapping = published_.empty() || now - published_since_ < Overlap();
    CertificateSet wanted = overlapping ? bundles.Trusted() : CertificateSet();
    wanted.insert(entry);
    if (signer_) wanted.insert(BundleEntry(*signer_));

    const Result<CaBundles::Outcome> outcome = bundles.Publish(*client_, wanted);
    if (!outcome) return outcome.error();
    if (*outcome == CaBundles::Outcome::kChangedMeanwhile) return std::nullopt;
    if (published_.empty()) {
      published_ = entry;
      published_since_ = now;
    }

    // With no other CA in use, waiting would protect no request.
    const bool may_sign = now - published_since_ > kPropagationDelay || wanted.size() == 1;
    if (may_sign && authority->IsValidAt(now) && signer_ != *authority) {
      signer_ = *authority;
      renew_at_ = now;
    }
    steady_ = bundles.HasValidatingConfiguration() && signer_ == *authority;
    return std::nullopt;
  }

  // While the Secret is unusable, a blanked bundle can still be restored from memory.
  std::optional<Error> KeepSignerTrusted(const CaBundles& bundles) const {
    if (!signer_ || bundles.AllTrust(BundleEntry(*signer_))) return std::nullopt;
    CertificateSet wanted = bundles.Trusted();
    wanted.insert(BundleEntry(*signer_));
    const Result<CaBundles::Outcome> outcome = bundles.Publish(*client_, wanted);
    return outcome ? std::nullopt : std::optional(outcome.error());
  }

  std::optional<Error> RenewLeaf(CertificateTime now) {
    if (!signer_ || (now < renew_at_ && leaf_ && leaf_->IsValidAt(now))) return std::nullopt;
    if (!signer_->IsValidAt(now))
      return Error{now < signer_->not_before ? "the CA is not valid yet" : "the CA has expired"};
    Result<KeyPair> leaf = IssueLeaf(*signer_, Hosts(options_), now, options_.leaf_lifetime);
    if (!leaf) return leaf.error();
    leaf_ = std::make_shared<const KeyPair>(std::move(*leaf));
    renew_at_ = now + options_.leaf_lifetime / 2;
    return std::nullopt;
  }

  std::chrono::seconds Overlap() const { return std::min(kLongestOverlap, options_.ca_lifetime / 6); }

  std::unique_ptr<cluster::BlockingClient> client_;
  ManagedCertificateOptions options_;

  std::string published_;  // The Secret's CA, once every bundle has it.
  CertificateTime published_since_;
  bool steady_ = false;
  std::chrono::seconds clock_correction_{};

  std::optional<KeyPair> signer_;
  std::shared_ptr<const KeyPair> leaf_;
  CertificateTime renew_at_;
};

std::optional<Error> CheckLifetime(std::string_view whose, std::chrono::seconds lifetime,
                                   std::chrono::seconds shortest) {
  if (lifetime >= shortest && lifetime <= kLongestLifetime) return std::nullopt;
  return Error{fmt::format("the {} lifetime must be from {}s to 100 years, not {}s", whose, shortest.count(),
                           lifetime.count())};
}

}  // namespace

Result<std::unique_ptr<CertificateSource>> ManagedCertificate(const cluster::Config& cluster,
                                                              ManagedCertificateOptions options) {
  if (auto error = CheckLifetime("CA's", options.ca_lifetime, kShortestCaLifetime)) return *error;
  if (auto error = CheckLifetime("certificate's", options.leaf_lifetime, kShortestLeafLifetime))
    return *error;
  // A trial, so that a bad host stops the start and not the first renewal.
  const Result<KeyPair> trial = IssueSelfSigned(Hosts(options), CertificateTimeNow(), options.leaf_lifetime);
  if (!trial) return trial.error();

  Result<std::unique_ptr<cluster::BlockingClient>> client =
      cluster::BlockingClient::Create(cluster, kRequestTimeout);
  if (!client) return client.error();
  return std::unique_ptr<CertificateSource>(
      std::make_unique<Managed>(std::move(*client), std::move(options)));
}

}  // namespace scalegate::certs
