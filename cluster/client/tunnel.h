#pragma once

#include <memory>
#include <string>

#include "cluster/client/kubeconfig.h"
#include "cluster/client/stream.h"

namespace scalegate::cluster {

// A connection to `server`, made by the proxy that `transport` leads to, with CONNECT or SOCKS 5. The proxy
// resolves the server's name.
std::unique_ptr<Stream> TunnelStream(std::unique_ptr<Stream> transport, Proxy proxy, ServerUrl server);

// The header line with the credentials for an HTTP proxy. Empty if there are none.
std::string ProxyAuthorization(const Proxy& proxy);

}  // namespace scalegate::cluster
