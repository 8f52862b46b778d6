#pragma once

#include <string_view>

#include "resources/finding.h"

// The addresses at which KEDA reaches the servers that triggers measure.
namespace scalegate::triggers {

class Trigger;

extern const Rule kTriggerAddress;
// These belong to kTriggerRules. Other sets report them too.
extern const Rule kBareServiceName;
extern const Rule kLoopbackAddress;

// Reports the addresses that the scaler's client library cannot use.
void CheckAddresses(Trigger& trigger);

// Warns of the first bare Service name or loopback host in each address parameter.
void CheckServiceNames(Trigger& trigger);
// The same for a comma-separated list of addresses that stands at `field`, in an object of namespace `ns`.
void CheckServiceNames(const Field& field, std::string_view addresses, std::string_view ns, Report& report);
// The same for an HTTP URL. `ns` is empty for a cluster-scoped object.
void CheckUrlHost(const Field& url, std::string_view ns, Report& report);

}  // namespace scalegate::triggers
