#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "cluster/client/kubeconfig.h"

// Which proxy leads to an API server. The rules are those of kubectl, which has them from Go.
namespace scalegate::cluster {

// `proxy_url` if it is set, else what HTTPS_PROXY (HTTP_PROXY for plain HTTP) and NO_PROXY say of the server.
// No error quotes a URL, which may hold a password.
Result<std::optional<Proxy>> FindProxy(std::string_view proxy_url, const ServerUrl& server);

}  // namespace scalegate::cluster
