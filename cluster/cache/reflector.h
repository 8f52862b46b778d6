#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "cluster/client/api.h"
#include "cluster/client/watched_kinds.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// Where a reflector keeps its kind.
class ObjectStore {
 public:
  virtual ~ObjectStore() = default;

  // What is not put between these two has gone. A list that fails has no end.
  virtual void BeginList() = 0;
  virtual void EndList() = 0;
  virtual void Put(const ObjectKey& key, const Value& object) = 0;
  virtual void Erase(const ObjectKey& key) = 0;
};

// Logs and counts a change that is lost to an exception.
void ReportCacheError(telemetry::Metrics& metrics, const KindInfo& kind, const std::exception& error);

// Keeps a store equal to one kind in the cluster, by list and watch. Used on the API's thread.
class Reflector {
 public:
  // `on_progress` is called when anything below may have changed.
  Reflector(Api& api, const KindInfo& kind, ObjectStore& store, telemetry::Metrics& metrics,
            std::function<void()> on_progress);

  // Returns when the program stops.
  awaitable<void> Run();

  const KindInfo& kind() const { return kind_; }
  // When the store was last known to be complete. Nothing before the first list.
  std::optional<Deadline> confirmed_at() const { return confirmed_at_; }
  // The last resourceVersion seen. Empty while there is no list to go on from.
  const std::string& version() const { return version_; }
  // Why the last request failed. Empty if it did not.
  const std::string& error() const { return error_; }

 private:
  using Pause = std::chrono::milliseconds;

  // Each returns how long to wait before the next.
  awaitable<Pause> List();
  awaitable<Pause> CheckVersion();
  awaitable<Pause> Watch();

  // Returns the failure that the event reports, if it does.
  std::optional<ApiReply> Apply(const Value& event);
  // Changes the store. If that throws, the change is lost and the rest of the kind is still followed.
  void ChangeStore(const std::function<void()>& change);
  void ClearStore();
  void ClearFailure();
  void RecordFailure(const ApiReply& reply);
  Pause BackOff(Pause longest);

  Api& api_;
  const KindInfo& kind_;
  ObjectStore& store_;
  const std::function<void()> on_progress_;
  const std::string resource_;
  telemetry::Metrics& metrics_;
  telemetry::Counter& lists_;
  telemetry::Counter& errors_;
  telemetry::Gauge& forbidden_;

  std::optional<Deadline> confirmed_at_;
  std::string version_;
  std::string error_;
  std::optional<int> logged_status_;  // Of the failure that was logged, until it is over.
  bool installed_ = true;
  bool was_cut_off_ = false;  // The last watch did not run to its end.
  Pause backoff_{0};
};

}  // namespace scalegate::cluster
