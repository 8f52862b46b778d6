#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cluster/client/api.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

struct Caller {
  // Set if the caller is certainly not the API server: the namespace of the pod that it is.
  std::optional<std::string> untrusted_namespace{};
  Deadline ask_again_at{};
};

// Tells tenants' pods from the API server, which sends no credential, by their address. The API server calls
// from a node, a gateway, or a tunnel's pod in a trusted namespace. Used on the API's thread.
class Callers {
 public:
  // An answer is used for this long. Pods come and go, and their addresses are reused.
  static constexpr std::chrono::seconds kAnswerLifetime{10};
  // A look-up that takes longer goes on, and its caller is served meanwhile.
  static constexpr std::chrono::milliseconds kLongestWait{500};

  Callers(Api& api, std::vector<std::string> trusted_namespaces, telemetry::Metrics& metrics);

  // `address` is written as in a pod's status. If it cannot be looked up, the caller is trusted.
  awaitable<Caller> Identify(std::string address);

 private:
  struct Address;
  struct Finder;

  Api& api_;
  // The look-ups share these two, since they may outlive this object.
  const std::shared_ptr<Finder> finder_;
  std::map<std::string, std::shared_ptr<Address>> addresses_;
  Deadline next_purge_{};
};

}  // namespace scalegate::cluster
