#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

struct ssl_ctx_st;

namespace scalegate::http {

// Whom a server lets in. With no authorities, anyone.
struct ClientAuthentication {
  std::string authorities_pem{};
  std::vector<std::string> names{};  // If any, the common name or a DNS name must be one of them.
};

// A server's certificate and TLS settings. Immutable, so threads share it; a connection keeps the one it
// began with.
using TlsContext = std::shared_ptr<ssl_ctx_st>;

// TLS 1.2 or later, with forward secrecy and authenticated encryption only.
Result<TlsContext> MakeTlsContext(std::string_view chain_pem, std::string_view key_pem,
                                  const ClientAuthentication& clients = {});

// The reason for this thread's first OpenSSL error, or nothing. Clears them all.
std::string_view TakeTlsError();

}  // namespace scalegate::http
