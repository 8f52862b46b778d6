#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "document/value.h"

namespace scalegate::cluster {

using Deadline = std::chrono::steady_clock::time_point;

// A collection, an object or a subresource: `{"v1", "secrets", "scalegate-system", "scalegate-ca"}`.
struct ResourcePath {
  std::string api_version{};
  std::string plural{};  // Empty for the version's discovery document.
  std::string ns{};      // Empty for a cluster-scoped kind, or for all namespaces.
  std::string name{};    // Empty for the collection.
  std::string subresource{};
  bool lists_groups = false;  // It is `/apis`, and has no other part.

  // False if a part would be taken for another path, as ".." or "a/b" would. No object has such a name.
  bool IsAddressable() const;
  // The path of the URL, escaped.
  std::string ToString() const;
  // As RBAC and kubectl name it: `deployments.apps`, `rollouts.argoproj.io/scale`.
  std::string ResourceName() const;
};

// Percent-encodes all but unreserved characters.
std::string EscapeForUrl(std::string_view text);

struct ApiReply {
  int status = 0;       // 0 if there was no usable answer.
  Value body{};         // Without managedFields, unless it is a built-in workload.
  std::string error{};  // Unless ok(): the server's message, or why there is none. One printable line.
  bool was_sent = true;
  bool interrupted = false;  // A shutdown cut the request short, which is no failure to report.

  bool ok() const { return status >= 200 && status < 300; }
  bool forbidden() const { return status == 403; }
  bool not_found() const { return status == 404; }
  // The object exists already, or has changed since it was read.
  bool conflict() const { return status == 409; }
  // A write has failed, but may have been stored or may yet be.
  bool in_doubt() const { return was_sent && (status == 0 || status >= 500); }
};

}  // namespace scalegate::cluster
