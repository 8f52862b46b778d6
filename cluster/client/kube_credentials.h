#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "base/result.h"
#include "cluster/client/kubeconfig.h"
#include "cluster/client/stream.h"

struct ssl_ctx_st;

namespace scalegate::cluster {

// The trusted CAs and the client's token or certificate, as loaded at one moment. Immutable.
class Credentials {
 public:
  // Reads files and runs the plug-in, so it may block. Shares `previous`'s TLS set-up if that is unchanged.
  static Result<Credentials> Load(const Config& config, const Credentials* previous);

  // Empty if there is none, and always for plain HTTP.
  const std::string& bearer_token() const { return token_; }
  // When to load them again, unless the server refuses them sooner.
  std::chrono::system_clock::time_point renew_at() const { return renew_at_; }
  // Whether a connection made with one is as good as a connection made with the other.
  bool SharesTlsWith(const Credentials& other) const { return tls_ == other.tls_; }

  // A session with the API server, or with an HTTPS proxy, that verifies the peer's name.
  Result<TlsSession> NewSession(const std::string& name) const;

 private:
  struct Pem {
    std::string authority;
    std::string certificate;
    std::string key;
    bool operator==(const Pem&) const = default;
  };

  static Result<std::shared_ptr<ssl_ctx_st>> MakeContext(const Pem& pem, bool verify);

  std::string token_;
  Pem pem_;
  std::shared_ptr<ssl_ctx_st> tls_;
  std::chrono::system_clock::time_point renew_at_;
};

}  // namespace scalegate::cluster
