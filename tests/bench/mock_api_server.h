#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "webhook/http/message.h"

namespace scalegate::bench {

struct ClusterShape {
  size_t workloads = 10'000;  // Each is a Deployment and its ScaledObject.
  size_t per_namespace = 20;
  size_t policies = 0;
  bool policy_per_namespace = false;  // Or else each policy selects everything.
  bool broken = false;                // Every ScaledObject has a fault.
};

// Enough of an API server to fill the cache: paged lists and silent watches, in plain HTTP on loopback. It
// makes its objects up as they are listed, where a real one would need many minutes to store 200,000.
class MockApiServer {
 public:
  explicit MockApiServer(ClusterShape shape);
  ~MockApiServer();

  std::string Kubeconfig() const;
  // Ends the open watches with 410 Gone, so that everything is listed again.
  void ExpireWatches() { ++generation_; }
  // The last request for anything but a list, a watch or a check at start. A measured review must cause none.
  std::string UnexpectedRequest() const;

 private:
  void Accept();
  void Serve(int socket);
  void Watch(int socket, const http::Request& request) const;
  http::Response Answer(const http::Request& request);
  std::string List(std::string_view plural, const http::Request& request) const;

  const ClusterShape shape_;
  const std::string deployment_;  // JSON, with placeholders for the names.
  const std::string scaled_object_;
  int listener_;
  int port_ = 0;
  std::atomic<bool> stopping_ = false;
  std::atomic<int> generation_ = 0;
  mutable std::mutex mutex_;
  std::string unexpected_request_;  // Guarded by mutex_.
  std::jthread acceptor_;
};

}  // namespace scalegate::bench
