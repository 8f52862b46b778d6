#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <string>
#include <utility>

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
  ServerContext(ServerOptions options, Service& service, telemetry::Metrics& metrics);

  const ServerOptions options;
  Service& service;
  Incidents incidents;
  telemetry::Gauge& open_connections;
  telemetry::Gauge& buffered_bytes;
  std::atomic<size_t> pool_used = 0;
  std::atomic<bool> draining = false;
  boost::asio::io_context large_request_tasks;  // Run by the one thread of large_requests.
  boost::asio::thread_pool large_requests{1};
};

// One client, from the handshake to the close. It belongs to one thread.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;
  enum class Phase { kHandshake, kIdle, kReceiving, kServing, kSending, kLingering, kClosed };

  // `siblings` are the connections of its thread, whose memory it may take.
  Connection(boost::asio::io_context& io, boost::asio::ip::tcp::socket socket, const TlsContext& tls,
             ServerContext& server, std::list<Connection>& siblings);
  ~Connection();

  // Serves requests until the connection ends.
  awaitable<void> Run();

  Phase phase() const { return phase_; }
  Clock::time_point phase_start() const { return phase_start_; }

  // Ends a phase that has outlasted its timeout. A sweep calls it, which spares each request its own timers.
  void Expire(Clock::time_point now);
  void Evict();
  void Close();

 private:
  awaitable<bool> Handshake();
  awaitable<bool> Receive();
  awaitable<void> Screen();
  awaitable<bool> Send(std::string_view bytes);
  awaitable<void> DiscardBody();
  awaitable<void> Linger();
  // The response to the request that was received.
  awaitable<Response> Dispatch();
  awaitable<Response> Serve();
  awaitable<Response> ServeAlone();
  awaitable<bool> WaitFor(Channel::Step step);

  void Enter(Phase phase);
  Channel::Step ReadSome();

  void Refuse(Response refusal);
  void RefuseForMemory();

  // Accounts for the memory of the request at hand. False if there is none to be had.
  bool ReserveMemory(size_t bytes);
  bool RefuseLargestOther(size_t wanted);

  void ReportDrop(std::string_view reason, std::string_view detail);

  boost::asio::io_context& io_;
  boost::asio::ip::tcp::socket socket_;
  const std::string peer_;
  ServerContext& server_;
  const Limits& limits_;
  std::list<Connection>& siblings_;
  Channel channel_;
  RequestReader reader_;
  Phase phase_ = Phase::kHandshake;
  Clock::time_point phase_start_ = Clock::now();
  Clock::time_point last_read_;
  size_t pool_share_ = 0;
  Screening screening_{.valid_until = Clock::time_point::min()};
};

}  // namespace scalegate::http
