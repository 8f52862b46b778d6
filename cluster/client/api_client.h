#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cluster/client/api.h"
#include "cluster/client/credentials.h"
#include "cluster/client/event_loop.h"
#include "cluster/client/kubeconfig.h"

namespace scalegate::cluster {

// The real API server, over pooled HTTP/1.1 connections. It renews credentials when they are due or refused,
// and obeys Retry-After. It has a thread of its own, on which all but Post and Stop must be called.
class ApiClient final : public Api {
 public:
  // Loads the credentials, but does not connect yet.
  static Result<std::unique_ptr<ApiClient>> Create(const ClusterConfig& config);
  ~ApiClient() override;

  // Runs `work` on the client's thread. False if the client has stopped.
  bool Post(std::function<void()> work) { return loop_.Post(std::move(work)); }
  // Fails every request and sleep, and waits until the tasks that awaited them have ended.
  void Stop() { loop_.Stop(); }

  Task<ApiReply> Send(ApiRequest request) override;
  Task<bool> Sleep(std::chrono::milliseconds duration) override;
  Deadline Now() const override { return std::chrono::steady_clock::now(); }
  WallTime WallNow() const override { return std::chrono::system_clock::now(); }

 private:
  struct Exchange;
  struct Attempt;
  struct IdleConnection {
    std::unique_ptr<Socket> socket;
    Deadline since;
  };

  ApiClient(ClusterConfig config, Credentials credentials);

  Task<> Run(std::shared_ptr<Exchange> exchange);
  Task<ApiReply> SendWithRetries(Exchange& exchange);
  Task<Attempt> SendOnce(Exchange& exchange, const Credentials& credentials);
  Task<Attempt> RoundTrip(Exchange& exchange, const Credentials& credentials);
  Task<> RenewCredentials();
  Task<> AwaitTurn();
  void EndTurn();
  std::unique_ptr<Socket> TakeIdleConnection();

  const ClusterConfig config_;
  std::shared_ptr<const Credentials> credentials_;
  Deadline next_renewal_;  // None is tried before this.
  std::string renewal_error_;
  std::vector<Completion<>*> awaiting_renewal_;

  size_t in_flight_ = 0;
  std::deque<Completion<>*> awaiting_turn_;

  EventLoop loop_;
  std::deque<IdleConnection> idle_;  // Oldest first. After loop_, which sockets must not outlive.
};

}  // namespace scalegate::cluster
