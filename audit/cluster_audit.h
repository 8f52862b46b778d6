#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cluster/client/blocking_client.h"
#include "resources/finding.h"
#include "resources/keda_release.h"
#include "resources/kinds.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::audit {

struct AuditOptions {
  const triggers::ScalerCatalog& catalog;
  std::string ns{};                   // Empty for all namespaces, and for cluster-scoped objects.
  std::optional<KedaRelease> keda{};  // In place of the cluster's release.
  bool preview_upgrade = false;       // If `keda` is later than the cluster's, find only what it would break.
  std::span<const Value> policies{};  // Taken as applied, over stored ones of the same name.
};

// These are called one at a time, but not always on the caller's thread.
struct AuditListener {
  std::function<void(const ObjectKey& key, const Value& object, std::vector<Finding> findings)> on_object;
  // What the audit left out or assumed.
  std::function<void(std::string_view note)> on_note;
  std::function<void(std::string_view text)> on_progress = [](std::string_view) {};
};

struct AuditSummary {
  size_t objects = 0;
  size_t forbidden_resources = 0;
};

// Judges every stored object once. It lists the cluster into summaries, then lists the judged kinds again and
// judges each object as it arrives, so it never holds more than one whole object.
Result<AuditSummary> AuditCluster(cluster::BlockingClient& client, const AuditOptions& options,
                                  const AuditListener& listener);

}  // namespace scalegate::audit
