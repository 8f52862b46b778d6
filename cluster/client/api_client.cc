#include "cluster/client/api_client.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "cluster/client/response_reader.h"
#include "document/json/json.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

// Each needs a connection, at about 100 KiB. Watches are not counted, since they would never give way.
constexpr size_t kMaxInFlight = 16;
// Shorter than the idle timeouts of the load balancers that stand before API servers.
constexpr auto kMaxIdle = 45s;
constexpr int kMaxAttempts = 10;
constexpr auto kRenewalPause = 1s;
constexpr size_t kReadSize = 8 << 10;
constexpr size_t kMaxErrorLength = 400;

std::string Serialize(const ApiRequest& request, const ServerUrl& server, const std::string& token) {
  std::string text =
      fmt::format("{} {}{}{}{} HTTP/1.1\r\nHost: {}\r\nUser-Agent: scalegate\r\nAccept: application/json\r\n",
                  request.method, server.path_prefix, request.path.ToString(),
                  request.query.empty() ? "" : "?", request.query, server.Authority());
  if (!token.empty()) text += fmt::format("Authorization: Bearer {}\r\n", token);
  if (!request.body.empty()) {
    text +=
        fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", request.content_type, request.body.size());
  }
  return text.append("\r\n").append(request.body);
}

Result<Value> Decode(std::string text) {
  PruneDeepJson(text, kMaxNesting - 1);
  Result<Value> value = ParseJson(std::move(text), {.drop_managed_fields = true});
  if (value) return value;
  return Error{"the reply is not JSON: " + value.error().message};
}

// Hands a list's item or a watch's event to the caller. True if more are wanted.
Result<bool> Deliver(const ApiRequest& request, std::string text) {
  try {
    Result<Value> piece = Decode(std::move(text));
    if (!piece) return piece.error();
    if (request.on_event) return request.on_event(*piece);
    request.on_item(std::move(*piece));
    return true;
  } catch (const std::exception& error) {
    return Error{InternalError(error)};
  }
}

ApiReply MakeReply(const ApiRequest& request, int status, std::string text) {
  ApiReply reply{status};
  if (reply.ok()) {
    if (request.on_event) return reply;
    Result<Value> body = Decode(std::move(text));
    if (!body) return {.error = body.error().message};
    reply.body = std::move(*body);
    return reply;
  }
  if (Result<Value> body = Decode(text)) reply.body = std::move(*body);
  const std::string_view message =
      reply.body["message"].is_string() ? reply.body["message"].string() : Trim(text);
  reply.error =
      fmt::format("HTTP {}{}{}", status, message.empty() ? "" : ": ", Printable(message, kMaxErrorLength));
  return reply;
}

}  // namespace

// A request, shared by the task that awaits its reply, the task that works on it and its timer. So the reply
// comes by the deadline even while the work is stuck in a name look-up or a credential plug-in.
struct ApiClient::Exchange {
  bool over() const { return !deliver; }
  void Finish(ApiReply reply) {
    if (socket) socket->Close();
    if (deliver) std::exchange(deliver, nullptr)(std::move(reply));
  }

  ApiRequest request;
  std::function<void(ApiReply)> deliver;
  std::unique_ptr<Socket> socket;
  EventLoop::TimerId timer = 0;
};

struct ApiClient::Attempt {
  ApiReply reply{};
  std::optional<std::chrono::seconds> retry_after{};
  bool unanswered = false;  // Not one byte came back.
};

Result<std::unique_ptr<ApiClient>> ApiClient::Create(const ClusterConfig& config) {
  Result<Credentials> credentials = Credentials::Load(config, nullptr);
  if (!credentials) return credentials.error();
  return std::unique_ptr<ApiClient>(new ApiClient(config, std::move(*credentials)));
}

ApiClient::ApiClient(ClusterConfig config, Credentials credentials)
    : config_(std::move(config)), credentials_(std::make_shared<Credentials>(std::move(credentials))) {}

ApiClient::~ApiClient() { Stop(); }

Task<bool> ApiClient::Sleep(std::chrono::milliseconds duration) {
  Completion<bool> woken;
  loop_.At(Now() + duration, woken.Callback());
  co_return co_await woken;
}

Task<ApiReply> ApiClient::Send(ApiRequest request) {
  if (!request.path.IsAddressable())
    co_return ApiReply{.status = 404, .error = "nothing can have such a name"};
  Completion<ApiReply> reply;
  const auto exchange = std::make_shared<Exchange>();
  exchange->request = std::move(request);
  exchange->deliver = reply.Callback();
  exchange->timer = loop_.At(exchange->request.deadline, [this, exchange](bool expired) {
    if (exchange->over()) return;
    if (exchange->socket) idle_.clear();  // Whatever silenced this connection may have silenced those.
    exchange->Finish({.error = expired ? fmt::format("{} did not answer in time", config_.server.Authority())
                                       : std::string(kStopping)});
  });
  if (!loop_.stopping() && Now() < exchange->request.deadline) Spawn(Run(exchange));
  co_return co_await reply;
}

Task<> ApiClient::Run(std::shared_ptr<Exchange> exchange) {
  ApiReply reply = co_await SendWithRetries(*exchange);
  loop_.Cancel(exchange->timer);
  exchange->Finish(std::move(reply));
  co_return Done();
}

Task<ApiReply> ApiClient::SendWithRetries(Exchange& exchange) {
  const bool takes_turns = !exchange.request.on_event;
  bool refused_before = false;
  for (int attempts = 1;; ++attempts) {
    if (WallNow() >= credentials_->renew_at()) co_await RenewCredentials();
    if (takes_turns) co_await AwaitTurn();
    const std::shared_ptr<const Credentials> used = credentials_;
    Attempt attempt = co_await SendOnce(exchange, *used);
    if (takes_turns) EndTurn();

    const int status = attempt.reply.status;
    if (exchange.over() || attempts == kMaxAttempts) co_return std::move(attempt.reply);
    if (status == 401 && !std::exchange(refused_before, true)) {
      if (used == credentials_) co_await RenewCredentials();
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

Task<ApiClient::Attempt> ApiClient::SendOnce(Exchange& exchange, const Credentials& credentials) {
  if (exchange.over()) co_return Attempt();
  exchange.socket = TakeIdleConnection();
  if (exchange.socket) {
    Attempt attempt = co_await RoundTrip(exchange, credentials);
    // The server may have closed the connection while it was idle. If it did act on the request, a repeat is
    // harmless: creates are named, and other writes are conditional or idempotent.
    if (!attempt.unanswered || exchange.over()) co_return attempt;
    idle_.clear();
  }

  const Result<ssl_st*> session = credentials.NewSession(config_);
  if (!session) co_return Attempt{.reply = {.error = session.error().message}};
  exchange.socket = std::make_unique<Socket>(loop_, *session);
  Completion<Socket::Outcome> connected;
  exchange.socket->Connect(config_.server.host, config_.server.port, connected.Callback());
  const Socket::Outcome outcome = co_await connected;
  if (outcome.error.empty()) co_return co_await RoundTrip(exchange, credentials);
  co_return Attempt{
      .reply = {.error = fmt::format("cannot reach {}: {}", config_.server.Authority(), outcome.error)}};
}

Task<ApiClient::Attempt> ApiClient::RoundTrip(Exchange& exchange, const Credentials& credentials) {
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

  std::string buffer = Serialize(request, config_.server, credentials.bearer_token());
  Completion<Socket::Outcome> written;
  exchange.socket->Write(buffer, written.Callback());
  Socket::Outcome outcome = co_await written;

  buffer.resize(kReadSize);
  bool answered = false;
  while (outcome.error.empty() && !failure && !reader.done() && !exchange.over()) {
    Completion<Socket::Outcome> read;
    exchange.socket->ReadSome(buffer, read.Callback());
    outcome = co_await read;
    if (exchange.over()) break;  // What the request's callbacks refer to is gone.
    answered = answered || outcome.bytes > 0;
    const std::optional<Error> error =
        outcome.closed_by_peer ? reader.FeedEnd() : reader.Feed({buffer.data(), outcome.bytes});
    if (error) failure = error;
  }

  std::unique_ptr<Socket> socket = std::move(exchange.socket);
  if (exchange.over()) co_return Attempt();
  if (failure || !reader.done()) {
    const std::string cause = failure ? failure->message : outcome.error;
    co_return Attempt{.reply = {.error = fmt::format("{}: {}", config_.server.Authority(), cause)},
                      .unanswered = !answered};
  }
  if (reader.reusable() && credentials.SharesTlsWith(*credentials_) && idle_.size() < kMaxInFlight) {
    idle_.push_back({std::move(socket), Now()});
  }
  co_return Attempt{MakeReply(request, reader.status(), reader.TakeBody()), reader.retry_after()};
}

// All who need new credentials wait for one load. If it fails, the old ones may well still work.
Task<> ApiClient::RenewCredentials() {
  if (Now() < next_renewal_) co_return Done();
  Completion<> renewed;
  awaiting_renewal_.push_back(&renewed);
  if (awaiting_renewal_.size() == 1) {
    const auto loaded = std::make_shared<Result<Credentials>>(Error());
    const auto load = [this, loaded, previous = credentials_] {
      *loaded = Credentials::Load(config_, previous.get());
    };
    loop_.RunBlocking(load, [this, loaded] {
      if (*loaded) {
        if (!(*loaded)->SharesTlsWith(*credentials_)) idle_.clear();
        credentials_ = std::make_shared<Credentials>(std::move(**loaded));
      } else if (loaded->error().message != renewal_error_) {
        telemetry::Log(telemetry::LogLevel::kWarning, "cannot renew credentials",
                       {{"error", loaded->error().message}});
      }
      renewal_error_ = loaded->error().message;
      next_renewal_ = Now() + kRenewalPause;
      for (Completion<>* waiter : std::exchange(awaiting_renewal_, {})) waiter->Set({});
    });
  }
  co_return co_await renewed;
}

Task<> ApiClient::AwaitTurn() {
  if (in_flight_ < kMaxInFlight) {
    ++in_flight_;
    co_return Done();
  }
  Completion<> turn;
  awaiting_turn_.push_back(&turn);
  co_return co_await turn;
}

void ApiClient::EndTurn() {
  if (awaiting_turn_.empty()) {
    --in_flight_;
    return;
  }
  // Through the loop, or a long queue of expired requests would be as deep a stack.
  loop_.At(Now(), [next = awaiting_turn_.front()](bool /*expired*/) { next->Set({}); });
  awaiting_turn_.pop_front();
}

std::unique_ptr<Socket> ApiClient::TakeIdleConnection() {
  while (!idle_.empty() && Now() - idle_.front().since > kMaxIdle) idle_.pop_front();
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Socket> socket = std::move(idle_.back().socket);
  idle_.pop_back();
  return socket;
}

}  // namespace scalegate::cluster
