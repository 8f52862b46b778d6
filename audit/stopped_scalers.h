#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "audit/diagnosis/cause.h"
#include "cluster/client/blocking_client.h"

namespace scalegate::audit {

// The audit's use of the diagnosis. It looks at each scaler by itself, as the listing passes, and keeps only
// those that are broken. Not thread-safe.
class StoppedScalers {
 public:
  struct Outage {
    Value api_service;
    Finding finding;
  };

  explicit StoppedScalers(cluster::BlockingClient& client) : client_(client) {}

  // For every object of the listing. It makes no request.
  void Inspect(const ObjectKey& key, const Value& object);
  // After the listing: reads the metrics APIServices, and the events of the first few broken scalers. False
  // if events are forbidden. Without the APIServices, the HPAs' own messages show an outage.
  bool ReadDetails();

  // Those of KEDA's HPAs are on their ScaledObjects.
  std::vector<Finding> FindingsOn(const ObjectKey& key) const;
  // One for each metrics API that is down.
  std::vector<Outage> Outages() const;

 private:
  struct Suspect {
    std::vector<Cause> faults;
    std::unique_ptr<Evidence> evidence;  // Only if events may tell more.
  };
  struct DownApi {
    Cause cause;
    Value api_service{};  // Null unless it could be read, and says so itself.
    int64_t blind_hpas = 0;
    Seconds last_blinded = 0;
  };

  bool IsLasting(const Cause& fault) const;

  cluster::BlockingClient& client_;
  std::optional<Seconds> start_;  // Of the listing, so that a long one makes nothing look older than it was.
  std::multimap<ObjectKey, Suspect> suspects_;
  std::map<std::string_view, DownApi> down_apis_;
  size_t kept_ = 0;
};

}  // namespace scalegate::audit
