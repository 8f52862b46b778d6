#pragma once

#include <memory>

#include "cluster/client/api.h"
#include "cluster/client/kubeconfig.h"

namespace scalegate::cluster {

// The real API server, over pooled HTTP/1.1 connections. It renews credentials when they are due or refused,
// and obeys Retry-After. It has a thread of its own, and its destructor waits for the tasks on that thread.
class ApiClient : public Api {
 public:
  // Loads the credentials, but does not connect yet.
  static Result<std::unique_ptr<ApiClient>> Create(const Config& config);

  // Where the methods of Api must be called.
  virtual Executor executor() = 0;
  // How far the API server's clock is ahead of ours, by the Date of its last reply. Thread-safe.
  virtual std::chrono::seconds ClockOffset() const = 0;
  // Fails every request and sleep, now and later. Thread-safe.
  virtual void Stop() = 0;
};

}  // namespace scalegate::cluster
