#include "cluster/cache/keda_follower.h"

#include "cluster/client/keda_detection.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 5s;
constexpr auto kRetryBeforeReady = 1s;
constexpr auto kTimeout = 10s;

}  // namespace

awaitable<void> KedaFollower::Run(Api& api, Listener listener) {
  ready_ = !listener;
  DetectedKeda last;
  for (bool running = !ready_; running;) {
    const Result<DetectedKeda> detected = co_await DetectKeda(api, api.Now() + kTimeout);
    if (!detected) {
      const std::lock_guard lock(mutex_);
      error_ = detected.error().message;
    } else if (!ready_ || *detected != last) {
      listener(last = *detected);
      ready_ = true;
    }
    running = co_await api.Sleep(Jitter(ready_ ? kPollInterval : kRetryBeforeReady));
  }
}

std::string KedaFollower::WhyNotReady() const {
  const std::lock_guard lock(mutex_);
  return ready_ ? "" : "KEDA's release has not been read yet" + (error_.empty() ? "" : ": " + error_);
}

}  // namespace scalegate::cluster
