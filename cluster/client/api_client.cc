#include "cluster/client/api_client.h"

#include <atomic>
#include <deque>
#include <map>
#include <set>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "cluster/client/kube_credentials.h"
#include "cluster/client/response_reader.h"
#include "cluster/client/tunnel.h"
#include "document/json/json.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

// Each needs a connection, at about 100 KiB. Watches are not counted, since they would never give way.
constexpr size_t kMaxInFlight = 16;
// Shorter than the idle timeouts of the load balancers that stand before API servers.
constexpr auto kMaxIdle = 45s;
constexpr int kMaxAttempts = 10;
constexpr auto kRenewalPause = 1s;
constexpr size_t kReadSize = 8 << 10;
// Replies and events larger than this arrive one at a time, since each may take several megabytes.
constexpr size_t kLargePiece = 256 << 10;
constexpr size_t kMaxErrorLength = 400;

// An HTTP proxy takes plain requests as they are, with the whole URL as their target.
bool IsForwarded(const Config& config) { return config.proxy && !config.proxy->socks && !config.server.tls; }

std::string Serialize(const ApiRequest& request, const Config& config, const std::string& token) {
  const ServerUrl& server = config.server;
  std::string text = fmt::format(
      "{} {}{}{}{}{} HTTP/1.1\r\nHost: {}\r\nUser-Agent: scalegate\r\nAccept: application/json{}\r\n",
      request.method, IsForwarded(config) ? "http://" + server.Authority() : "", server.path_prefix,
      request.path.ToString(), request.query.empty() ? "" : "?", request.query, server.Authority(),
      request.metadata_only ? ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1" : "");
  if (IsForwarded(config)) text += ProxyAuthorization(*config.proxy);
  if (!token.empty()) text += fmt::format("Authorization: Bearer {}\r\n", token);
  if (!request.body.empty()) {
    text +=
        fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", request.content_type, request.body.size());
  }
  return text.append("\r\n").append(request.body);
}

// managedFields are often half of an object, and only a workload's are read: they show who sets its replicas.
Result<JsonDocument> Decode(const ApiRequest& request, std::string text) {
  const bool is_workload = request.path.api_version == "apps/v1";
  PruneDeepJson(text, kMaxNesting - 1);
  Result<JsonDocument> value = JsonDocument::Parse(std::move(text), {.drop_managed_fields = !is_workload});
  if (value) return value;
  return Error{"the reply is not JSON: " + value.error().message};
}

// Hands an object, a list's item or a watch's event to the caller. True if more are wanted.
Result<bool> Deliver(const ApiRequest& request, std::string text) {
  try {
    Result<JsonDocument> piece = Decode(request, std::move(text));
    if (!piece) return piece.error();
    if (request.on_event) return request.on_event(piece->root());
    (request.on_item ? request.on_item : request.on_object)(piece->root());
    return true;
  } catch (const std::exception& error) {
    return Error{InternalError(error)};
  }
}

ApiReply MakeReply(const ApiRequest& request, int status, std::string text) {
  ApiReply reply{status};
  if (reply.ok()) {
    if (request.on_event) return reply;
    if (request.on_object) {
      const Result<bool> delivered = Deliver(request, std::move(text));
      return delivered ? reply : ApiReply{.error = delivered.error().message};
    }
    const Result<JsonDocument> body = Decode(request, std::move(text));
    if (!body) return {.error = body.error().message};
    reply.body = body->root();
    return reply;
  }
  if (const Result<JsonDocument> body = Decode(request, text)) reply.body = body->root();
  const std::string_view message =
      reply.body["message"].is_string() ? reply.body["message"].string() : Trim(text);
  reply.error =
      fmt::format("HTTP {}{}{}", status, message.empty() ? "" : ": ", Printable(message, kMaxErrorLength));
  return reply;
}

awaitable<void> Call(std::function<void()> work) { co_return work(); }

// A request, shared by the task that awaits its reply and the task that works on it. So the reply comes by
// the deadline even while the work is stuck in a name look-up or a credential plug-in.
struct Exchange {
  ApiRequest request;
  asio::steady_timer timer;  // Expires at the deadline, or when there is a reply.
  std::optional<ApiReply> reply{};
  std::unique_ptr<Stream> stream{};
  bool was_sent = false;
  bool abandoned = false;  // The caller has gone, and with it what the request's callbacks refer to.
};

struct Attempt {
  ApiReply reply{};
  std::optional<std::chrono::seconds> retry_after{};
  bool unanswered = false;  // Not one byte came back.
};

class PooledClient final : public ApiClient {
 public:
  PooledClient(Config config, Credentials credentials)
      : config_(std::move(config)), credentials_(std::make_shared<Credentials>(std::move(credentials))) {}

  ~PooledClient() override {
    Stop();
    keep_running_.reset();
    thread_.join();
  }

  Executor executor() override { return io_.get_executor(); }
  Deadline Now() const override { return std::chrono::steady_clock::now(); }
  WallTime WallNow() const override { return std::chrono::system_clock::now(); }

  std::chrono::seconds ClockOffset() const override { return clock_offset_; }

  void Stop() override {
    asio::post(io_, [this] {
      stopping_ = true;
      for (asio::steady_timer* timer : timers_) timer->cancel();
    });
  }

  awaitable<bool> Sleep(std::chrono::milliseconds duration) override {
    asio::steady_timer timer(io_, duration);
    co_await Wait(timer);
    co_return !stopping_;
  }

  awaitable<void> RunBlocking(std::function<void()> work) override {
    return RunOn(blocking_.get_executor(), Call(std::move(work)));
  }

  awaitable<ApiReply> Send(ApiRequest request) override {
    if (!request.path.IsAddressable())
      co_return ApiReply{.status = 404, .error = "nothing can have such a name"};
    const Deadline deadline = request.deadline;
    const auto exchange =
        std::make_shared<Exchange>(Exchange{std::move(request), asio::steady_timer(io_, deadline)});
    if (!stopping_ && Now() < deadline) Spawn(executor(), Run(exchange));
    co_await Wait(exchange->timer);
    if (!exchange->reply) {
      exchange->abandoned = true;
      if (exchange->stream) {
        exchange->stream->Close();
        idle_.clear();  // Whatever silenced this connection may have silenced those.
      }
      exchange->reply = {.error = stopping_ ? "scalegate is stopping" : route_ + " did not answer in time",
                         .interrupted = stopping_};
    }
    exchange->reply->was_sent = exchange->was_sent;
    co_return *std::move(exchange->reply);
  }

 private:
  struct IdleConnection {
    std::unique_ptr<Stream> stream;
    Deadline since;
  };

  // Returns when the timer expires or the client stops.
  awaitable<void> Wait(asio::steady_timer& timer) {
    if (stopping_) timer.expires_at(Deadline());
    timers_.insert(&timer);
    boost::system::error_code cancelled;
    co_await timer.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
    timers_.erase(&timer);
  }

  awaitable<void> Run(std::shared_ptr<Exchange> exchange) {
    exchange->reply = co_await SendWithRetries(*exchange);
    exchange->timer.expires_at(Deadline());
  }

  awaitable<ApiReply> SendWithRetries(Exchange& exchange) {
    const bool takes_turns = !exchange.request.on_event;
    bool refused_before = false;
    for (int attempts = 1;; ++attempts) {
      if (WallNow() >= credentials_->renew_at()) {
        co_await RenewCredentials();
      }
      if (takes_turns) {
        co_await AwaitTurn(exchange.request.deadline);
      }
      const std::shared_ptr<const Credentials> used = credentials_;
      Attempt attempt = co_await SendOnce(exchange, *used);
      if (takes_turns) EndTurn();

      const int status = attempt.reply.status;
      if (exchange.abandoned || attempts == kMaxAttempts) co_return std::move(attempt.reply);
      if (status == 401 && !std::exchange(refused_before, true)) {
        if (used == credentials_) {
          co_await RenewCredentials();
        }
        if (used != credentials_) continue;
        if (!renewal_error_.empty()) attempt.reply.error += "; " + renewal_error_;
      }
      const std::chrono::seconds pause = attempt.retry_after.value_or(1s);
      const bool may_retry = status == 429 || (status >= 500 && attempt.retry_after);
      if (!may_retry || Now() + pause >= exchange.request.deadline) co_return std::move(attempt.reply);
      const bool running = co_await Sleep(pause);
      if (!running) co_return std::move(attempt.reply);
    }
  }

  awaitable<Attempt> SendOnce(Exchange& exchange, const Credentials& credentials) {
    if (exchange.abandoned) co_return Attempt();
    exchange.stream = TakeIdleConnection();
    if (exchange.stream) {
      Attempt attempt = co_await RoundTrip(exchange, credentials);
      // The server may have closed the connection while it was idle. If it did act on the request, a repeat
      // is harmless: creates are named, and other writes are conditional or idempotent.
      if (!attempt.unanswered || exchange.abandoned) co_return attempt;
      idle_.clear();
    }

    Result<std::unique_ptr<Stream>> stream = NewStream(credentials);
    if (!stream) co_return Attempt{.reply = {.error = stream.error().message}};
    exchange.stream = *std::move(stream);
    const std::optional<Error> error = co_await exchange.stream->Open();
    if (!error) {
      co_return co_await RoundTrip(exchange, credentials);
    }
    co_return Attempt{.reply = {.error = fmt::format("cannot reach {}: {}", route_, error->message)}};
  }

  // As in kubectl, an HTTPS proxy is verified by the cluster's certificate authority.
  Result<std::unique_ptr<Stream>> NewStream(const Credentials& credentials) {
    const std::optional<Proxy>& proxy = config_.proxy;
    const ServerUrl& server = config_.server;
    const ServerUrl& first_hop = proxy ? proxy->address : server;
    std::unique_ptr<Stream> stream = TcpStream(executor(), first_hop.host, first_hop.port);
    if (proxy && first_hop.tls) {
      Result<TlsSession> session = credentials.NewSession(first_hop.host);
      if (!session) return session.error();
      stream = TlsStream(std::move(stream), *std::move(session));
    }
    if (proxy && !IsForwarded(config_)) stream = TunnelStream(std::move(stream), *proxy, server);
    if (!server.tls) return stream;
    Result<TlsSession> session =
        credentials.NewSession(config_.tls_server_name.empty() ? server.host : config_.tls_server_name);
    if (!session) return session.error();
    return TlsStream(std::move(stream), *std::move(session));
  }

  awaitable<Attempt> RoundTrip(Exchange& exchange, const Credentials& credentials) {
    const ApiRequest& request = exchange.request;
    std::optional<Error> failure;
    const auto deliver = [&](std::string piece) {
      const Result<bool> wants_more = Deliver(request, std::move(piece));
      if (!wants_more) failure = wants_more.error();
      return wants_more && *wants_more;
    };
    using Pieces = ResponseReader::Pieces;
    ResponseReader reader(request.on_event || request.on_item ? ResponseReader::Sink(deliver) : nullptr,
                          request.on_event ? Pieces::kLines : Pieces::kListItems);

    std::string buffer = Serialize(request, config_, credentials.bearer_token());
    exchange.was_sent = true;
    failure = co_await exchange.stream->Write(buffer);
    buffer.resize(kReadSize);
    bool answered = false;
    bool has_large_turn = false;
    while (!failure && !reader.done() && !exchange.abandoned) {
      if (reader.buffered() <= kLargePiece) {
        if (std::exchange(has_large_turn, false)) EndLargeTurn();
      } else if (!std::exchange(has_large_turn, true)) {
        co_await AwaitLargeTurn();
        continue;
      }
      const Result<size_t> size = co_await exchange.stream->ReadSome(buffer);
      if (exchange.abandoned) break;
      answered = answered || (size && *size > 0);
      const std::optional<Error> error = !size        ? size.error()
                                         : *size == 0 ? reader.FeedEnd()
                                                      : reader.Feed({buffer.data(), *size});
      if (error) failure = error;
    }

    if (has_large_turn) EndLargeTurn();

    std::unique_ptr<Stream> stream = std::move(exchange.stream);
    if (exchange.abandoned) co_return Attempt();
    if (failure) {
      co_return Attempt{.reply = {.error = fmt::format("{}: {}", route_, failure->message)},
                        .unanswered = !answered};
    }
    if (reader.date() && !request.on_event)
      clock_offset_ = *reader.date() - std::chrono::floor<std::chrono::seconds>(WallNow());
    if (reader.reusable() && credentials.SharesTlsWith(*credentials_) && idle_.size() < kMaxInFlight) {
      idle_.push_back({std::move(stream), Now()});
    }
    co_return Attempt{MakeReply(request, reader.status(), reader.TakeBody()), reader.retry_after()};
  }

  // All who need new credentials wait for one load. If it fails, the old ones may well still work.
  awaitable<void> RenewCredentials() {
    if (renewal_) {
      co_return co_await renewal_->Wait();
    }
    if (Now() < next_renewal_) co_return;
    renewal_.emplace();
    Result<Credentials> loaded = Error();
    const std::function<void()> load = [&, previous = credentials_] {
      loaded = Credentials::Load(config_, previous.get());
    };
    co_await RunBlocking(load);
    if (loaded) {
      if (!loaded->SharesTlsWith(*credentials_)) idle_.clear();
      credentials_ = std::make_shared<Credentials>(std::move(*loaded));
    } else if (loaded.error().message != renewal_error_) {
      telemetry::LogWarning("cannot renew credentials", {{"error", loaded.error().message}});
    }
    renewal_error_ = loaded.error().message;
    next_renewal_ = Now() + kRenewalPause;
    renewal_->Set();
    renewal_.reset();
  }

  awaitable<void> AwaitTurn(Deadline deadline) {
    if (++wanting_turn_ <= kMaxInFlight) co_return;
    co_await turns_.emplace(deadline, Event())->second.Wait();
  }

  // The request with the most time left goes next. Under overload, the oldest would be sent only to time out,
  // and none would ever finish.
  void EndTurn() {
    --wanting_turn_;
    if (!turns_.empty()) turns_.extract(std::prev(turns_.end())).mapped().Set();
  }

  awaitable<void> AwaitLargeTurn() {
    Event& turn = large_turns_.emplace_back();
    if (large_turns_.size() > 1) {
      co_await turn.Wait();
    }
  }

  void EndLargeTurn() {
    large_turns_.pop_front();
    if (!large_turns_.empty()) large_turns_.front().Set();
  }

  std::unique_ptr<Stream> TakeIdleConnection() {
    while (!idle_.empty() && Now() - idle_.front().since > kMaxIdle) idle_.pop_front();
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Stream> stream = std::move(idle_.back().stream);
    idle_.pop_back();
    return stream;
  }

  asio::io_context io_{1};  // First, since connections must not outlive it.
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{io_.get_executor()};
  asio::thread_pool blocking_{2};         // For credentials and for policies.
  std::set<asio::steady_timer*> timers_;  // Those that are awaited.
  bool stopping_ = false;
  std::atomic<std::chrono::seconds> clock_offset_{};

  const Config config_;
  // For messages.
  const std::string route_ =
      config_.server.Authority() +
      (config_.proxy ? " through the proxy " + config_.proxy->address.Authority() : "");
  std::shared_ptr<const Credentials> credentials_;
  std::optional<Event> renewal_;  // While one is under way.
  Deadline next_renewal_;         // None is tried before this.
  std::string renewal_error_;

  size_t wanting_turn_ = 0;  // In flight or queued.
  std::multimap<Deadline, Event> turns_;
  std::deque<Event> large_turns_;    // The first is under way.
  std::deque<IdleConnection> idle_;  // Oldest first.

  std::thread thread_{[this] { io_.run(); }};
};

}  // namespace

Result<std::unique_ptr<ApiClient>> ApiClient::Create(const Config& config) {
  Result<Credentials> credentials = Credentials::Load(config, nullptr);
  if (!credentials) return credentials.error();
  return std::unique_ptr<ApiClient>(std::make_unique<PooledClient>(config, *std::move(credentials)));
}

}  // namespace scalegate::cluster
