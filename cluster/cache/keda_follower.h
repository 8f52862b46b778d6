#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>

#include "cluster/client/api.h"
#include "cluster/client/detected_keda.h"

namespace scalegate::cluster {

// Follows KEDA's release through installs and upgrades. It polls, since a watch would need the permission to
// list every CRD. While the API server does not answer, the last release stands.
class KedaFollower {
 public:
  using Listener = std::function<void(const DetectedKeda&)>;

  // Passes on the first answer and each change, until the program stops. With no listener it asks nothing.
  awaitable<void> Run(Api& api, Listener listener);

  // These are thread-safe. It is ready once the listener has had an answer, even if that is "unknown".
  bool ready() const { return ready_; }
  std::string WhyNotReady() const;

 private:
  std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  std::string error_;  // Guarded by mutex_. Of the last attempt.
};

}  // namespace scalegate::cluster
