#include "webhook/http/server.h"

#include <algorithm>
#include <csignal>
#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "webhook/http/connection.h"

namespace scalegate::http {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = Connection::Clock;
using Phase = Connection::Phase;
using namespace std::chrono_literals;

constexpr auto kSweepInterval = 200ms;
constexpr auto kPauseAfterAcceptError = 50ms;
// When the server stops, a connection that was opened or used just now may have a request on its way.
constexpr auto kShutdownGrace = 1s;

// A thread and its connections.
class Worker {
 public:
  explicit Worker(ServerContext& server) : server_(server), sweep_timer_(io_) {
    Sweep();
    thread_ = std::thread([this] { io_.run(); });
  }

  asio::io_context& io() { return io_; }
  size_t load() const { return load_; }

  // The socket must be of this worker's io(). Thread-safe, as is Finish.
  void Adopt(tcp::socket socket) {
    ++load_;
    asio::post(io_, [this, socket = std::move(socket)]() mutable { Open(std::move(socket)); });
  }

  // Lets the thread end when its connections have, which they must by `deadline`.
  void Finish(Clock::time_point deadline) {
    asio::post(io_, [this, deadline] {
      deadline_ = deadline;
      sweep_timer_.cancel();
    });
  }

  void Join() { thread_.join(); }

 private:
  void Open(tcp::socket socket) {
    const TlsContext tls = server_.options.tls ? server_.options.tls() : nullptr;
    if (server_.options.tls && !tls) {
      server_.incidents.DroppedConnection("handshake", "there is no certificate yet", "unknown");
      --load_;
      return;
    }
    const Limits& limits = server_.options.limits;
    MakeRoom(limits.handshakes, [](Phase phase) { return phase == Phase::kHandshake; });
    const bool has_room = MakeRoom(limits.connections, [](Phase phase) { return phase != Phase::kClosed; });
    const auto connection =
        connections_.emplace(connections_.end(), io_, std::move(socket), tls, server_, connections_);
    if (!has_room) connection->Evict();
    // An exception, such as from a socket that was reset at once, ends only this connection.
    asio::co_spawn(io_, connection->Run(), [this, connection](const std::exception_ptr&) {
      connections_.erase(connection);
      --load_;
      if (deadline_ && connections_.empty()) sweep_timer_.cancel();
    });
  }

  // Makes room for one more connection in the phases that count, within this worker's share of `limit`.
  // False if every one of them is being served.
  bool MakeRoom(size_t limit, bool (*counts)(Phase)) {
    size_t count = 0;
    Connection* oldest = nullptr;
    for (Connection& connection : connections_) {
      if (!counts(connection.phase())) continue;
      ++count;
      if (connection.phase() == Phase::kServing) continue;
      if (oldest == nullptr || connection.phase_start() < oldest->phase_start()) oldest = &connection;
    }
    const bool full = count * server_.options.threads >= limit;
    if (full && oldest != nullptr) oldest->Evict();
    return !full || oldest != nullptr;
  }

  void Sweep() {
    const Clock::time_point now = Clock::now();
    for (Connection& connection : connections_) {
      connection.Expire(now);
      if (deadline_ && (now >= *deadline_ || IsIdleAtShutdown(connection, now))) connection.Close();
    }
    if (deadline_ && connections_.empty()) return;
    sweep_timer_.expires_after(kSweepInterval);
    sweep_timer_.async_wait([this](error_code) { Sweep(); });
  }

  static bool IsIdleAtShutdown(const Connection& connection, Clock::time_point now) {
    const Phase phase = connection.phase();
    const bool has_request =
        phase == Phase::kReceiving || phase == Phase::kServing || phase == Phase::kSending;
    return !has_request && now - connection.phase_start() > kShutdownGrace;
  }

  ServerContext& server_;
  asio::io_context io_{1};
  std::list<Connection> connections_;
  std::atomic<size_t> load_ = 0;
  asio::steady_timer sweep_timer_;
  std::optional<Clock::time_point> deadline_;
  std::thread thread_;
};

Result<std::vector<tcp::endpoint>> Resolve(std::string_view address) {
  const size_t colon = address.rfind(':');
  const auto number =
      colon != std::string_view::npos ? ParseInteger(address.substr(colon + 1)) : std::nullopt;
  if (!number || *number < 0 || *number > UINT16_MAX)
    return Error{"write HOST:PORT, such as 127.0.0.1:9443 or :9443"};
  const auto port = static_cast<uint16_t>(*number);
  std::string_view host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty()) return std::vector<tcp::endpoint>{{tcp::v6(), port}, {tcp::v4(), port}};
  // Names are not looked up: a static binary cannot load the C library's resolver.
  error_code error;
  const asio::ip::address ip = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, error);
  if (error) return Error{"the host must be an IP address, localhost or empty"};
  return std::vector<tcp::endpoint>{{ip, port}};
}

error_code Listen(tcp::acceptor& acceptor, const tcp::endpoint& endpoint) {
  error_code error;
  acceptor.close(error);
  acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
  if (!error && endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
  if (!error) acceptor.non_blocking(true, error);
  return error;
}

}  // namespace

// The first worker also accepts, and hands each connection to the worker that has fewest.
class Server::Running {
 public:
  Running(ServerOptions options, Service& service, telemetry::Metrics& metrics)
      : context_(std::move(options), service, metrics),
        workers_(MakeWorkers(context_)),
        acceptor_(workers_.front().io()),
        pause_(workers_.front().io()) {}

  ~Running() { Stop(0ms); }

  std::optional<Error> Start() {
    const Result<std::vector<tcp::endpoint>> endpoints = Resolve(context_.options.address);
    if (!endpoints) return endpoints.error();
    error_code error;
    for (const tcp::endpoint& endpoint : *endpoints) {
      error = Listen(acceptor_, endpoint);
      if (!error) break;
    }
    if (error) return Error{Lower(error.message())};
    endpoint_ = acceptor_.local_endpoint();
    asio::post(acceptor_.get_executor(), [this] { Accept(); });
    return std::nullopt;
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }
  void Drain() { context_.draining = true; }

  void Stop(std::chrono::milliseconds timeout) {
    if (std::exchange(stopped_, true)) return;
    Drain();
    asio::post(acceptor_.get_executor(), [this, deadline = Clock::now() + timeout] {
      // The kernel has completed these connections, and closing the listener would reset them.
      error_code error;
      for (int count = 0; count < tcp::acceptor::max_listen_connections && !error; ++count)
        error = AcceptOne();
      acceptor_.close(error);
      for (Worker& worker : workers_) worker.Finish(deadline);
    });
    for (Worker& worker : workers_) worker.Join();
    context_.large_requests.join();
  }

 private:
  static std::deque<Worker> MakeWorkers(ServerContext& context) {
    std::deque<Worker> workers;
    while (workers.size() < std::max<size_t>(context.options.threads, 1)) workers.emplace_back(context);
    return workers;
  }

  void Accept() {
    if (!acceptor_.is_open()) return;
    const error_code error = AcceptOne();
    if (!error || error == asio::error::would_block || error == asio::error::connection_aborted) {
      acceptor_.async_wait(tcp::acceptor::wait_read, [this](error_code) { Accept(); });
      return;
    }
    // Out of descriptors, most likely. Trying again at once would spin.
    context_.incidents.DroppedConnection("accept", error.message(), "unknown");
    pause_.expires_after(kPauseAfterAcceptError);
    pause_.async_wait([this](error_code) { Accept(); });
  }

  error_code AcceptOne() {
    Worker& worker = *std::ranges::min_element(workers_, {}, &Worker::load);
    error_code error;
    tcp::socket socket = acceptor_.accept(worker.io(), error);
    if (!error) worker.Adopt(std::move(socket));
    return error;
  }

  ServerContext context_;
  std::deque<Worker> workers_;
  tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  tcp::endpoint endpoint_;
  bool stopped_ = false;
};

Result<std::unique_ptr<Server>> Server::Start(ServerOptions options, Service& service,
                                              telemetry::Metrics& metrics) {
  std::signal(SIGPIPE, SIG_IGN);  // OpenSSL writes with write(), which raises it once a client has gone.
  const std::string address = Quote(options.address);
  auto running = std::make_unique<Running>(std::move(options), service, metrics);
  if (const std::optional<Error> error = running->Start()) {
    return Error{fmt::format("cannot listen on {}: {}", address, error->message)};
  }
  return std::unique_ptr<Server>(new Server(std::move(running)));
}

Server::Server(std::unique_ptr<Running> running) : running_(std::move(running)) {}
Server::~Server() = default;

uint16_t Server::port() const { return running_->endpoint().port(); }

std::string Server::address() const {
  const asio::ip::address ip = running_->endpoint().address();
  return ip.is_v6() ? fmt::format("[{}]:{}", ip.to_string(), port())
                    : fmt::format("{}:{}", ip.to_string(), port());
}

void Server::Drain() { running_->Drain(); }
void Server::Stop(std::chrono::milliseconds timeout) { running_->Stop(timeout); }

}  // namespace scalegate::http
