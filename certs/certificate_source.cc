#include "certs/certificate_source.h"

#include <fmt/core.h>

#include "cluster/client/kubeconfig.h"

namespace scalegate::certs {
namespace {

using namespace std::chrono_literals;

// Polls and compares contents: the kubelet swaps a symbolic link above the files, and never touches them.
class Mounted final : public CertificateSource {
 public:
  explicit Mounted(std::string directory) : directory_(std::move(directory)) {}

  std::optional<Error> Refresh(CertificateTime now) override {
    // Two reads can straddle a swap, which is no fault.
    if (!Reload(now)) return std::nullopt;
    return Reload(now);
  }
  std::shared_ptr<const KeyPair> pair() const override { return pair_; }
  std::chrono::milliseconds interval() const override { return 1s; }

 private:
  std::optional<Error> Reload(CertificateTime now) {
    Result<std::string> certificate = cluster::InlineOrFile{.file = directory_ + "/tls.crt"}.Load();
    if (!certificate) return certificate.error();
    Result<std::string> key = cluster::InlineOrFile{.file = directory_ + "/tls.key"}.Load();
    if (!key) return key.error();

    std::shared_ptr<const KeyPair> found = pair_;
    if (!pair_ || pair_->certificate != *certificate || pair_->key != *key) {
      Result<KeyPair> read = ReadKeyPair(std::move(*certificate), std::move(*key));
      if (!read) return Error{fmt::format("tls.crt and tls.key in {}: {}", directory_, read.error().message)};
      found = std::make_shared<const KeyPair>(std::move(*read));
    }
    if (now >= found->not_after) return Error{fmt::format("{}/tls.crt has expired", directory_)};
    if (now < found->not_before && pair_ && found != pair_) {
      return Error{fmt::format("{}/tls.crt is not valid yet", directory_)};
    }
    pair_ = std::move(found);
    return std::nullopt;
  }

  std::string directory_;
  std::shared_ptr<const KeyPair> pair_;
};

class Fixed final : public CertificateSource {
 public:
  explicit Fixed(KeyPair pair) : pair_(std::make_shared<const KeyPair>(std::move(pair))) {}

  std::optional<Error> Refresh(CertificateTime) override { return std::nullopt; }
  std::shared_ptr<const KeyPair> pair() const override { return pair_; }
  std::chrono::milliseconds interval() const override { return 24h; }

 private:
  std::shared_ptr<const KeyPair> pair_;
};

}  // namespace

Result<std::unique_ptr<CertificateSource>> MountedCertificate(const std::string& directory) {
  std::unique_ptr<CertificateSource> source = std::make_unique<Mounted>(directory);
  if (std::optional<Error> error = source->Refresh(CertificateTimeNow())) return std::move(*error);
  return source;
}

Result<std::unique_ptr<CertificateSource>> GeneratedCertificate(const std::vector<std::string>& hosts) {
  Result<KeyPair> pair = IssueSelfSigned(hosts, CertificateTimeNow(), std::chrono::days(365));
  if (!pair) return pair.error();
  return std::unique_ptr<CertificateSource>(std::make_unique<Fixed>(std::move(*pair)));
}

}  // namespace scalegate::certs
