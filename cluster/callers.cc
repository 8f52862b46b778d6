#include "cluster/callers.h"

#include <algorithm>

#include <boost/asio/this_coro.hpp>
#include <fmt/core.h>

#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

// An address in use is looked up again before its answer expires, so that a busy API server never waits.
constexpr auto kRefreshAfter = 7s;
constexpr auto kLookupTimeout = 10s;
constexpr auto kFailureLogInterval = 1min;

telemetry::Counter& LookupCounter(telemetry::Metrics& metrics, std::string_view result) {
  return metrics.GetCounter("scalegate_caller_lookups_total",
                            "Look-ups of the pods that have a caller's address.", {{"result", result}});
}

awaitable<void> SetAfter(Api& api, std::chrono::milliseconds delay, std::shared_ptr<Event> event) {
  co_await api.Sleep(delay);
  event->Set();
}

}  // namespace

struct Callers::Address {
  std::optional<std::string> untrusted_namespace{};
  Deadline answered_at = Deadline::min();
  std::shared_ptr<Event> waited{};  // During a look-up. It is set at the end, or after kLongestWait.

  bool HasAnswerAt(Deadline now) const { return now < answered_at + kAnswerLifetime; }
};

struct Callers::Finder {
  // The namespaces of the pods that hold the address. A pending pod counts, since its init containers run.
  awaitable<Result<std::vector<std::string>>> FindPods(std::string address, bool on_host_network) {
    std::vector<std::string> namespaces;
    ApiRequest request{.path = {"v1", "pods"}, .deadline = api.Now() + kLookupTimeout, .metadata_only = true};
    request.AddParameter(
        "fieldSelector",
        fmt::format("status.podIP={},spec.hostNetwork={},status.phase!=Succeeded,status.phase!=Failed",
                    address, on_host_network));
    request.AddParameter("resourceVersion",
                         "0");  // From the API server's cache, or etcd would send it every pod.
    request.on_item = [&](const Value& pod) {
      namespaces.emplace_back(pod["metadata"]["namespace"].string());
    };
    const ApiReply reply = co_await api.Send(std::move(request));
    if (!reply.ok()) co_return Error{reply.error};
    co_return namespaces;
  }

  awaitable<Result<std::optional<std::string>>> FindUntrustedNamespace(std::string address) {
    const std::optional<std::string> none;
    const Result<std::vector<std::string>> namespaces = co_await FindPods(address, false);
    if (!namespaces) co_return namespaces.error();
    if (namespaces->empty() ||
        std::ranges::find_first_of(*namespaces, trusted_namespaces) != namespaces->end())
      co_return none;
    // A pod on the host network shows that the address is a node's, whatever another pod's status says.
    const Result<std::vector<std::string>> on_host = co_await FindPods(address, true);
    if (!on_host) co_return on_host.error();
    co_return on_host->empty() ? std::optional(namespaces->front()) : none;
  }

  static awaitable<void> LookUp(std::shared_ptr<Finder> self, std::string text,
                                std::shared_ptr<Address> address) {
    const Result<std::optional<std::string>> found = co_await self->FindUntrustedNamespace(std::move(text));
    address->untrusted_namespace = found ? *found : std::nullopt;
    address->answered_at = self->api.Now();
    std::exchange(address->waited, nullptr)->Set();
    (found ? self->answered : self->failed).Increment();
    if (found || self->api.Now() < self->next_failure_log) co_return;
    self->next_failure_log = self->api.Now() + kFailureLogInterval;
    telemetry::LogWarning("cannot look up a caller, so it is served", {{"error", found.error().message}});
  }

  Api& api;
  const std::vector<std::string> trusted_namespaces;
  telemetry::Counter& answered;
  telemetry::Counter& failed;
  Deadline next_failure_log{};
};

Callers::Callers(Api& api, std::vector<std::string> trusted_namespaces, telemetry::Metrics& metrics)
    : api_(api),
      finder_(std::make_shared<Finder>(Finder{api, std::move(trusted_namespaces),
                                              LookupCounter(metrics, "answered"),
                                              LookupCounter(metrics, "failed")})) {}

awaitable<Caller> Callers::Identify(std::string address) {
  const Executor executor = co_await boost::asio::this_coro::executor;
  const Deadline now = api_.Now();
  if (now >= next_purge_) {
    next_purge_ = now + kAnswerLifetime;
    std::erase_if(addresses_,
                  [&](const auto& each) { return !each.second->waited && !each.second->HasAnswerAt(now); });
  }
  const std::shared_ptr<Address> known =
      addresses_.try_emplace(address, std::make_shared<Address>()).first->second;
  if (!known->waited && now >= known->answered_at + kRefreshAfter) {
    known->waited = std::make_shared<Event>();
    Spawn(executor, SetAfter(api_, kLongestWait, known->waited));
    Spawn(executor, Finder::LookUp(finder_, address, known));
  }
  const std::shared_ptr<Event> waited = known->waited;
  if (waited && !known->HasAnswerAt(now)) {
    co_await waited->Wait();
  }
  if (!known->HasAnswerAt(api_.Now())) co_return Caller{.ask_again_at = api_.Now()};
  co_return Caller{known->untrusted_namespace,
                   known->answered_at + (known->waited ? kAnswerLifetime : kRefreshAfter)};
}

}  // namespace scalegate::cluster
