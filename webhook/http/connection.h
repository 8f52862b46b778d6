#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "webhook/http/channel.h"
#include "webhook/http/incidents.h"
#include "webhook/http/request_reader.h"
#include "webhook/http/server.h"

namespace scalegate::http {

// What the threads of one server share. Thread-safe.
struct ServerContext {
  ServerContext(ServerOptions options, HttpService& service, telemetry::Metrics& metrics);

  const ServerOptions options;
  HttpService& service;
  Incidents incidents;
  telemetry::Gauge& open_connections;
  telemetry::Gauge& buffered_bytes;
  std::atomic<size_t> pool_used = 0;
  std::atomic<bool> draining = false;
  boost::asio::io_context large_request_tasks;  // Run by the one thread of large_requests.
  boost::asio::thread_pool large_requests{1};
};

// One client, from the handshake to the close. It belongs to one thread.
class Connection : private Exchange {
 public:
  using Clock = std::chrono::steady_clock;
  enum class Phase { kHandshake, kIdle, kReceiving, kServing, kSending, kLingering, kClosed };

  // `neighbours` are the connections of its thread, which it may ask for memory.
  Connection(boost::asio::io_context& io, boost::asio::ip::tcp::socket socket, const TlsContext& tls,
             ServerContext& server, std::list<Connection>& neighbours);
  ~Connection() override;

  // Serves requests until the connection ends.
  boost::asio::awaitable<void> Run();

  Phase phase() const { return phase_; }
  Clock::time_point phase_start() const { return phase_start_; }

  // Ends a phase that has outlasted its timeout. A sweep calls it, which spares each request its own timers.
  void Expire(Clock::time_point now);
  void Evict();
  void Close();

 private:
  boost::asio::awaitable<bool> Handshake();
  boost::asio::awaitable<bool> Receive();
  boost::asio::awaitable<bool> Send(std::string_view bytes);
  boost::asio::awaitable<void> Linger();
  boost::asio::awaitable<bool> WaitFor(Channel::Step step);

  void Enter(Phase phase);
  Channel::Step ReadSome();
  // Sees to it that `response_` is set, now or later.
  void Dispatch();
  void Serve(Exchange& exchange);
  void Respond(HttpResponse response) override;
  void Post(std::function<void()> task) override;
  void Refuse(HttpResponse refusal);
  void RefuseForMemory();

  // Accounts for the memory of the request at hand. False if there is none to be had.
  bool ReserveMemory(size_t bytes);
  bool ShedNeighbour(size_t wanted);

  void ReportDrop(std::string_view reason, std::string_view detail);
  std::string Peer() const;

  boost::asio::io_context& io_;
  boost::asio::ip::tcp::socket socket_;
  ServerContext& server_;
  const HttpLimits& limits_;
  std::list<Connection>& neighbours_;
  Channel channel_;
  RequestReader reader_;
  Phase phase_ = Phase::kHandshake;
  Clock::time_point phase_start_ = Clock::now();
  size_t pool_share_ = 0;
  std::optional<HttpResponse> response_;
  boost::asio::steady_timer response_signal_;  // Never expires: cancelling it wakes the coroutine.
};

}  // namespace scalegate::http
