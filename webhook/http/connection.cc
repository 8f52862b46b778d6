#include "webhook/http/connection.h"

#include <array>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/core.h>

namespace scalegate::http {
namespace {

namespace asio = boost::asio;

using asio::ip::tcp;
using Step = Channel::Step;

constexpr size_t kTlsRecordBytes = 16 << 10;

std::string PeerAddress(const tcp::socket& socket) {
  boost::system::error_code error;
  const tcp::endpoint peer = socket.remote_endpoint(error);
  if (error) return "";
  // A listener on every address sees an IPv4 client as ::ffff:a.b.c.d.
  const asio::ip::address address = peer.address();
  const bool is_mapped = address.is_v6() && address.to_v6().is_v4_mapped();
  return is_mapped ? make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string() : address.to_string();
}

}  // namespace

ServerContext::ServerContext(ServerOptions options, Service& service, telemetry::Metrics& metrics)
    : options(std::move(options)),
      service(service),
      incidents(metrics),
      open_connections(metrics.GetGauge("scalegate_open_connections", "Open connections to the webhook.")),
      buffered_bytes(metrics.GetGauge("scalegate_buffered_bytes",
                                      "Memory that requests have taken from their shared pool.")) {}

Connection::Connection(asio::io_context& io, tcp::socket socket, const TlsContext& tls, ServerContext& server,
                       std::list<Connection>& siblings)
    : io_(io),
      socket_(std::move(socket)),
      peer_(PeerAddress(socket_)),
      server_(server),
      limits_(server.options.limits),
      siblings_(siblings),
      channel_(socket_.native_handle(), tls),
      reader_(limits_) {
  server_.open_connections.Add(1);
}

Connection::~Connection() {
  ReserveMemory(0);
  server_.open_connections.Add(-1);
}

awaitable<void> Connection::Run() {
  if (peer_.empty()) co_return;  // The client has gone, and could not be screened.
  socket_.non_blocking(true);
  socket_.set_option(tcp::no_delay(true));
  if (!co_await Handshake()) co_return;
  while (co_await Receive()) {
    Framing framing{.close = !reader_.keep_alive(), .head_only = reader_.request().method == "HEAD"};
    Response response = co_await Dispatch();
    if (!response.refusal.empty()) server_.incidents.RefusedRequest(response.refusal, response.body, peer_);
    // On a new connection, the next try may reach another replica.
    framing.close |=
        response.is_temporary() || server_.draining || reader_.state() == RequestReader::State::kRefused;
    const std::string reply = Serialize(response, framing);
    std::string().swap(response.body);  // Only the reply counts against the pool.
    if (!framing.close) reader_.Next();
    Enter(Phase::kSending);
    if (!ReserveMemory(reply.size())) {
      co_return ReportDrop("evicted", "there is no memory left for a reply this large");
    }
    if (response.status == Status::kOk && reader_.has_unread_body()) {
      co_await DiscardBody();
    }
    if (!co_await Send(reply)) co_return;
    ReserveMemory(0);
    if (framing.close) {
      co_return co_await Linger();
    }
  }
}

awaitable<bool> Connection::Handshake() {
  // Waiting first means that a client which says nothing costs no TLS buffers.
  for (Step step = Step::kWantRead; step != Step::kDone; step = channel_.Handshake()) {
    if (co_await WaitFor(step)) continue;
    if (!channel_.failure().empty()) ReportDrop("handshake", channel_.failure());
    co_return false;
  }
  co_return true;
}

// True if there is something to answer: a request, or the reason why there is none.
awaitable<bool> Connection::Receive() {
  Enter(reader_.state() == RequestReader::State::kEmpty ? Phase::kIdle : Phase::kReceiving);
  Step step = channel_.has_buffered() ? Step::kDone : Step::kWantRead;
  for (bool screened = false;;) {
    if (reader_.state() != RequestReader::State::kEmpty && !std::exchange(screened, true) &&
        Clock::now() >= screening_.valid_until) {
      co_await Screen();
    }
    // The service may word the refusal by the body's start. Expire does not wait long for that.
    if (screening_.refusal && (!reader_.wants_more() || reader_.request().body.size() >= kRequestStartBytes))
      Refuse(*screening_.refusal);
    if (!reader_.wants_more()) co_return true;
    if (reader_.TakeContinue()) {
      if (!co_await Send("HTTP/1.1 100 Continue\r\n\r\n")) co_return false;
    }
    if (!co_await WaitFor(step)) co_return false;
    step = ReadSome();
  }
}

awaitable<void> Connection::Screen() {
  // Nothing refuses or evicts a connection that is being served, and the wait is not the client's.
  const Phase phase = phase_;
  Enter(Phase::kServing);
  screening_ = co_await server_.service.Screen(peer_);
  Enter(phase);
}

awaitable<bool> Connection::Send(std::string_view bytes) {
  while (socket_.is_open()) {
    const Step step = channel_.Write(bytes);
    if (step == Step::kDone) co_return true;
    if (!co_await WaitFor(step)) break;
  }
  co_return false;
}

// A verdict must not overtake its request. A proxy may pass our close on as a reset while the API server is
// still sending, and the call would then count as failed.
awaitable<void> Connection::DiscardBody() {
  Step step = channel_.has_buffered() ? Step::kDone : Step::kWantRead;
  while (reader_.has_unread_body()) {
    if (!co_await WaitFor(step)) break;
    step = ReadSome();
  }
}

// Closing a socket with unread input resets it, and the client would lose the reply that says why.
awaitable<void> Connection::Linger() {
  Enter(Phase::kLingering);
  reader_.Refuse({});
  channel_.FinishWriting();
  Step step = Step::kWantRead;
  while (co_await WaitFor(step)) step = ReadSome();
}

// False if the connection has ended. It may also return early, after Refuse.
awaitable<bool> Connection::WaitFor(Step step) {
  if (step == Step::kDone) {
    co_await asio::post(io_, asio::use_awaitable);  // A client that never pauses must not keep the thread.
  } else if (step != Step::kClosed) {
    const auto readiness = step == Step::kWantRead ? tcp::socket::wait_read : tcp::socket::wait_write;
    boost::system::error_code error;
    co_await socket_.async_wait(readiness, asio::redirect_error(asio::use_awaitable, error));
    if (error && error != asio::error::operation_aborted) co_return false;
  }
  co_return step != Step::kClosed&& socket_.is_open();
}

void Connection::Enter(Phase phase) {
  if (phase_ == Phase::kClosed) return;
  phase_ = phase;
  phase_start_ = Clock::now();
}

// Returns what to wait for before the next read.
Step Connection::ReadSome() {
  std::array<char, kTlsRecordBytes> buffer;
  std::string_view received;
  const Step step = channel_.Read(buffer, received);
  if (step != Step::kDone) return step;
  last_read_ = Clock::now();
  reader_.Feed(received);
  if (reader_.state() == RequestReader::State::kPartial && phase_ == Phase::kIdle) Enter(Phase::kReceiving);
  if (!ReserveMemory(reader_.memory())) RefuseForMemory();
  return channel_.has_buffered() ? Step::kDone : Step::kWantRead;
}

awaitable<Response> Connection::Dispatch() {
  Enter(Phase::kServing);
  const size_t needed = reader_.memory() + server_.service.WorkingMemory(reader_.request());
  const bool large = needed > limits_.large_request_bytes;
  // Large requests are served one at a time, which bounds their working memory without the pool.
  if (!large && !ReserveMemory(needed)) RefuseForMemory();
  if (reader_.state() == RequestReader::State::kRefused) {
    co_return server_.service.Refuse(reader_.request(), reader_.refusal());
  }
  if (large) {
    co_return co_await ServeAlone();
  }
  co_return co_await Serve();
}

awaitable<Response> Connection::Serve() {
  try {
    co_return co_await server_.service.Serve(std::move(reader_.request()));
  } catch (const std::exception& error) {
    co_return Refusal(Status::kInternalError, "internal_error",
                      fmt::format("scalegate failed: {}", error.what()));
  }
}

// Holds the thread of large requests until the response is ready, so that no other starts while this one
// waits.
awaitable<Response> Connection::ServeAlone() {
  Response response;
  asio::steady_timer answered(io_, Clock::time_point::max());
  const Clock::time_point too_late = Clock::now() + limits_.queue_time;
  asio::post(server_.large_requests, [&] {
    if (Clock::now() < too_late) {
      asio::io_context& tasks = server_.large_request_tasks;
      asio::co_spawn(tasks, Serve(),
                     [&](const std::exception_ptr&, Response given) { response = std::move(given); });
      tasks.restart();
      tasks.run();
    } else {
      response = server_.service.Refuse(
          std::exchange(reader_.request(), {}),
          Refusal(Status::kTooManyRequests, "overloaded", "other large requests are waiting; try again"));
    }
    asio::post(io_, [&] { answered.cancel(); });
  });
  boost::system::error_code cancelled;
  co_await answered.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
  co_return response;
}

void Connection::Refuse(Response refusal) {
  reader_.Refuse(std::move(refusal));
  ReserveMemory(0);
  Enter(Phase::kSending);
  boost::system::error_code ignored;
  socket_.cancel(ignored);
}

void Connection::RefuseForMemory() {
  Refuse(
      Refusal(Status::kTooManyRequests, "overloaded",
              fmt::format("requests under way have taken the limit of {} that scalegate buffers; try again",
                          ByteSizeText(limits_.pool_bytes))));
}

bool Connection::ReserveMemory(size_t bytes) {
  const size_t share = bytes - std::min(bytes, limits_.allowance_bytes);
  if (share == pool_share_) return true;
  const size_t ceiling =
      bytes > limits_.large_request_bytes ? limits_.pool_bytes / 4 * 3 : limits_.pool_bytes;
  size_t used = server_.pool_used;
  do {
    while (share > pool_share_ && used - pool_share_ + share > ceiling) {
      if (!RefuseLargestOther(share)) return false;
      used = server_.pool_used;
    }
  } while (!server_.pool_used.compare_exchange_weak(used, used - pool_share_ + share));
  server_.buffered_bytes.Add(static_cast<double>(share) - static_cast<double>(pool_share_));
  pool_share_ = share;
  return true;
}

// Refuses the largest request that is still arriving, if it is stalled or takes over twice what is wanted.
bool Connection::RefuseLargestOther(size_t wanted) {
  const Clock::time_point stalled_before = Clock::now() - limits_.stall_time;
  Connection* largest = nullptr;
  for (Connection& other : siblings_) {
    if (&other == this || other.phase_ != Phase::kReceiving) continue;
    if (other.phase_start_ > stalled_before && other.pool_share_ <= 2 * wanted) continue;
    if (other.pool_share_ > (largest != nullptr ? largest->pool_share_ : 0)) largest = &other;
  }
  if (largest != nullptr) largest->RefuseForMemory();
  return largest != nullptr;
}

void Connection::Expire(Clock::time_point now) {
  const auto waited = now - phase_start_;
  if (phase_ == Phase::kHandshake && waited > limits_.handshake_timeout) {
    ReportDrop("timeout", "the handshake did not finish");
    Close();
  } else if (phase_ == Phase::kReceiving && waited > limits_.stall_time && screening_.refusal) {
    Refuse(*screening_.refusal);
  } else if (now - last_read_ > limits_.stall_time && reader_.PendingRefusal()) {
    Refuse(*reader_.PendingRefusal());
  } else if (phase_ == Phase::kReceiving && waited > limits_.transfer_timeout) {
    const std::chrono::duration<double> limit = limits_.transfer_timeout;
    Refuse(Refusal(Status::kRequestTimeout, "timeout",
                   fmt::format("the request did not arrive within the limit of {} s", limit.count())));
  } else if (phase_ == Phase::kSending && waited > limits_.transfer_timeout) {
    ReportDrop("timeout", "the client did not read the reply");
    Close();
  } else if ((phase_ == Phase::kIdle && waited > limits_.idle_timeout) ||
             (phase_ == Phase::kLingering && waited > limits_.transfer_timeout)) {
    Close();
  }
}

void Connection::Evict() {
  ReportDrop("evicted", "there are too many connections, and this one had waited longest");
  Close();
}

void Connection::Close() {
  if (phase_ == Phase::kIdle) channel_.FinishWriting();
  phase_ = Phase::kClosed;
  boost::system::error_code ignored;
  socket_.close(ignored);
}

void Connection::ReportDrop(std::string_view reason, std::string_view detail) {
  server_.incidents.DroppedConnection(reason, detail, peer_);
}

}  // namespace scalegate::http
