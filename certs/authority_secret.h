#pragma once

#include <chrono>

#include "base/result.h"
#include "certs/x509.h"
#include "cluster/client/blocking_client.h"

namespace scalegate::certs {

// The CA in the Secret's tls.crt and tls.key. Stores a new one first if there is none, or if two thirds of
// its life have passed; of replicas that try at once, one wins and all get its CA. Content that is not a CA
// is an error, and is left as it is.
Result<KeyPair> CurrentAuthority(cluster::BlockingClient& client, const cluster::ResourcePath& secret,
                                 CertificateTime now, std::chrono::seconds lifetime);

}  // namespace scalegate::certs
