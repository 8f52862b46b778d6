#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "validation/triggers/grammars/grammar.h"

namespace scalegate::triggers {

// What a scaler's client library takes for the address of a server.
enum class AddressForm : uint8_t {
  kUrl,       // Go's HTTP client: http or https, and a host.
  kAnyUrl,    // A library with schemes of its own.
  kHost,      // No scheme. The port is optional, or another parameter.
  kHostPort,  // Go's net.Dial.
  kGrpc,      // A gRPC target, whose schemes name resolvers.
  kAny,
};

// Nothing unless the client is sure to refuse the address.
std::optional<Flaw> DiagnoseAddress(std::string_view address, AddressForm form);

// Of a URL, a gRPC target or host:port. Empty if it has none, or if it cannot be told from a password.
std::string_view HostOf(std::string_view address);

// Whether the host is one DNS label, which only the client's own search path can complete.
bool IsBareName(std::string_view host);

bool IsLoopback(std::string_view host);

}  // namespace scalegate::triggers
