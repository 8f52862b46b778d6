#include "cluster/client/event_loop.h"

#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <nss.h>

namespace scalegate::cluster {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// Naming the executor spares every operation the code for a polymorphic one.
using Executor = asio::io_context::executor_type;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;
using TcpSocket = tcp::socket::rebind_executor<Executor>::other;
using Resolver = tcp::resolver::rebind_executor<Executor>::other;

// A static binary cannot safely load the modules that nsswitch.conf may name. These two are built in.
void UseBuiltInResolvers() {
  static std::once_flag once;
  std::call_once(once, [] { __nss_configure_lookup("hosts", "files dns"); });
}

// One handler type for reads and writes.
struct ReportTransfer {
  void operator()(error_code error, size_t bytes) const {
    if (!error) return done({bytes});
    done({bytes, error.message(), error == asio::error::eof || error == asio::ssl::error::stream_truncated});
  }
  Socket::Callback done;
};

}  // namespace

struct EventLoop::State {
  asio::io_context io{1};
  asio::executor_work_guard<Executor> keep_running{io.get_executor()};
  std::map<TimerId, Timer> timers;
  TimerId last_timer = 0;
  bool stopping = false;
  std::thread helper;

  std::mutex mutex;
  bool accepting = true;  // Guarded by mutex.
  std::once_flag stopped;
  std::thread thread;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {
  UseBuiltInResolvers();
  state_->thread = std::thread([this] { state_->io.run(); });
}

EventLoop::~EventLoop() { Stop(); }

bool EventLoop::Post(std::function<void()> work) {
  const std::lock_guard lock(state_->mutex);
  if (state_->accepting) asio::post(state_->io, std::move(work));
  return state_->accepting;
}

void EventLoop::Stop() {
  std::call_once(state_->stopped, [this] {
    Post([this] {
      state_->stopping = true;
      for (auto& entry : state_->timers) entry.second.cancel();
      const std::lock_guard lock(state_->mutex);
      state_->accepting = false;
      state_->keep_running.reset();
    });
    state_->thread.join();
    if (state_->helper.joinable()) state_->helper.join();
  });
}

bool EventLoop::stopping() const { return state_->stopping; }

EventLoop::TimerId EventLoop::At(Deadline time, std::function<void(bool)> done) {
  const TimerId id = ++state_->last_timer;
  Timer& timer = state_->timers.try_emplace(id, state_->io, stopping() ? Deadline() : time).first->second;
  timer.async_wait([this, id, done = std::move(done)](error_code error) {
    state_->timers.erase(id);
    done(!error && !stopping());
  });
  return id;
}

void EventLoop::Cancel(TimerId timer) {
  if (const auto found = state_->timers.find(timer); found != state_->timers.end()) found->second.cancel();
}

void EventLoop::RunBlocking(std::function<void()> work, std::function<void()> done) {
  // The new thread joins its predecessor, so that the loop never waits for one.
  state_->helper =
      std::thread([previous = std::move(state_->helper), busy = asio::make_work_guard(state_->io),
                   work = std::move(work), done = std::move(done)]() mutable {
        if (previous.joinable()) previous.join();
        work();
        asio::post(busy.get_executor(), std::move(done));
        busy.reset();
      });
}

struct Socket::State {
  State(asio::io_context& io, ssl_st* session) : resolver(io), socket(io) {
    if (session != nullptr) tls.emplace(socket, session);
  }

  void Dial(const Resolver::results_type& addresses, Callback done) {
    asio::async_connect(
        socket, addresses, [this, done = std::move(done)](error_code error, const tcp::endpoint&) {
          if (!error) socket.set_option(tcp::no_delay(true), error);
          if (error || !tls) return done({0, error ? error.message() : ""});
          tls->async_handshake(asio::ssl::stream_base::client, [this, done](error_code failure) {
            done({0, DescribeHandshake(failure)});
          });
        });
  }

  std::string DescribeHandshake(error_code error) {
    if (!error) return "";
    const long verdict = SSL_get_verify_result(tls->native_handle());
    if (verdict == X509_V_OK) return "TLS handshake: " + error.message();
    return std::string("the server's certificate is not trusted: ") + X509_verify_cert_error_string(verdict);
  }

  Resolver resolver;
  TcpSocket socket;
  std::optional<asio::ssl::stream<TcpSocket&>> tls;
  bool closed = false;
};

Socket::Socket(EventLoop& loop, ssl_st* tls) : state_(std::make_unique<State>(loop.state_->io, tls)) {}

Socket::~Socket() = default;

void Socket::Connect(const std::string& host, const std::string& port, Callback done) {
  state_->resolver.async_resolve(
      host, port, Resolver::numeric_service,
      [this, done = std::move(done)](error_code error, const Resolver::results_type& addresses) {
        if (state_->closed) error = asio::error::operation_aborted;
        if (error) return done({0, error.message()});
        state_->Dial(addresses, done);
      });
}

void Socket::Write(std::string_view bytes, Callback done) {
  const asio::const_buffer buffer(bytes.data(), bytes.size());
  if (state_->tls) return asio::async_write(*state_->tls, buffer, ReportTransfer{std::move(done)});
  asio::async_write(state_->socket, buffer, ReportTransfer{std::move(done)});
}

void Socket::ReadSome(std::span<char> buffer, Callback done) {
  const asio::mutable_buffer target(buffer.data(), buffer.size());
  if (state_->tls) return state_->tls->async_read_some(target, ReportTransfer{std::move(done)});
  state_->socket.async_read_some(target, ReportTransfer{std::move(done)});
}

void Socket::Close() {
  state_->closed = true;
  state_->resolver.cancel();
  error_code ignored;
  state_->socket.close(ignored);
}

}  // namespace scalegate::cluster
