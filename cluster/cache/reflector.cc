#include "cluster/cache/reflector.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

// Bookmarks are not promised and HTTP/1.1 has no ping, so the proof that a quiet watch is alive is that it
// ends when it was asked to. Hence short watches, and a very short one when proof is overdue.
constexpr auto kWatchLength = 30s;
constexpr auto kProbeLength = 2s;
constexpr auto kProbeIfOlderThan = 10s;
constexpr auto kSilenceAfterEnd = 10s;

constexpr auto kVersionCheckTimeout = 10s;
constexpr auto kLookForCrdEvery = 3s;
constexpr auto kFirstBackoff = 200ms;
// Short, because a replica that has fallen behind holds up writes until it is back.
constexpr auto kLongestBackoff = 4s;
constexpr auto kLongestBackoffBeforeList = 20s;

// Whether the request failed before its version was looked at. Any other refusal may be of that version, such
// as the 504 for one that is ahead of the server, and would then be repeated for ever.
bool IsOutage(const ApiReply& reply) {
  constexpr int kStatuses[] = {0, 401, 429, 502, 503};
  return std::ranges::count(kStatuses, reply.status) > 0;
}

telemetry::Counter& ErrorCounter(telemetry::Metrics& metrics, std::string_view resource) {
  return metrics.GetCounter("scalegate_cache_errors_total", "Failed lists and watches of a resource.",
                            {{"resource", resource}});
}

}  // namespace

void ReportCacheError(telemetry::Metrics& metrics, const KindInfo& kind, const std::exception& error) {
  const std::string resource = PathOf(kind).ResourceName();
  ErrorCounter(metrics, resource).Increment();
  telemetry::LogError("cannot cache a change", {{"resource", resource}, {"error", InternalError(error)}});
}

Reflector::Reflector(Api& api, const KindInfo& kind, ObjectStore& store, telemetry::Metrics& metrics,
                     std::function<void()> on_progress)
    : api_(api),
      kind_(kind),
      store_(store),
      on_progress_(std::move(on_progress)),
      resource_(PathOf(kind).ResourceName()),
      metrics_(metrics),
      lists_(metrics.GetCounter("scalegate_cache_lists_total", "Completed lists of a resource.",
                                {{"resource", resource_}})),
      errors_(ErrorCounter(metrics, resource_)),
      forbidden_(metrics.GetGauge("scalegate_cache_forbidden",
                                  "1 while a resource may not be listed or watched.",
                                  {{"resource", resource_}})) {}

awaitable<void> Reflector::Run() {
  for (bool running = true; running;) {
    awaitable<Pause> step = version_.empty() ? List() : was_cut_off_ ? CheckVersion() : Watch();
    const Pause pause = co_await std::move(step);
    on_progress_();
    running = co_await api_.Sleep(pause);
  }
}

awaitable<Reflector::Pause> Reflector::List() {
  const Deadline started = api_.Now();
  ApiRequest request{.path = PathOf(kind_)};
  request.on_item = [this](const Value& object) {
    ChangeStore([&] { store_.Put(KeyOf(kind_.kind, object), object); });
  };
  store_.BeginList();
  const ApiReply reply = co_await api_.List(std::move(request));

  if (reply.ok()) {
    ChangeStore([&] { store_.EndList(); });
    version_ = reply.body["metadata"]["resourceVersion"].string();
    was_cut_off_ = false;
    confirmed_at_ = started;
    lists_.Increment();
    if (!std::exchange(installed_, true))
      telemetry::LogInfo("a kind has been installed", {{"resource", resource_}});
    co_return 0ms;  // Only a watch resets the backoff, or one that always fails would mean endless lists.
  }
  // Only the group of a CRD has a dot.
  if (reply.not_found() && GroupOf(kind_.api_version).find('.') != std::string_view::npos) {
    if (std::exchange(installed_, false)) {
      telemetry::LogInfo("a kind is not installed; waiting for its CRD", {{"resource", resource_}});
      ClearStore();
    }
    confirmed_at_ = started;
    ClearFailure();
    co_return Jitter(kLookForCrdEvery);
  }
  if (reply.forbidden() && kind_.caching != Caching::kEssential) {
    ClearStore();  // Then every look-up misses, and is made live.
    confirmed_at_ = started;
  }
  RecordFailure(reply);
  co_return BackOff(reply.status == 0 ? kLongestBackoff : kLongestBackoffBeforeList);
}

// A restore of etcd takes the cluster's version back, and restarts the API servers. A watch from a version
// that the cluster has not reached again ends on time and delivers nothing, so it would look healthy.
awaitable<Reflector::Pause> Reflector::CheckVersion() {
  ApiRequest request{
      .path = PathOf(kind_), .deadline = api_.Now() + kVersionCheckTimeout, .metadata_only = true};
  request.AddParameter("limit", "1");
  const ApiReply reply = co_await api_.Send(std::move(request));
  if (IsOutage(reply)) {
    RecordFailure(reply);
    co_return BackOff(kLongestBackoff);
  }
  was_cut_off_ = false;
  const std::optional<int64_t> current = ParseInteger(reply.body["metadata"]["resourceVersion"].string());
  if (current && current >= ParseInteger(version_)) co_return 0ms;
  if (current) {
    telemetry::LogWarning(
        "the cluster's resourceVersion went back, as after a restore of etcd; listing again",
        {{"resource", resource_}, {"from", version_}, {"to", *current}});
  }
  version_.clear();
  co_return 0ms;
}

awaitable<Reflector::Pause> Reflector::Watch() {
  const Deadline started = api_.Now();
  const bool overdue = started - *confirmed_at_ > kProbeIfOlderThan || !error_.empty();
  const auto length = overdue ? kProbeLength : std::chrono::floor<std::chrono::seconds>(Jitter(kWatchLength));
  ApiRequest request = WatchRequest(PathOf(kind_), version_, length);
  request.AddParameter("allowWatchBookmarks", "true");
  request.deadline = started + length + kSilenceAfterEnd;
  std::optional<ApiReply> reported;
  request.on_event = [&](const Value& event) {
    reported = Apply(event);
    return !reported;
  };
  const ApiReply ended = co_await api_.Send(std::move(request));
  const ApiReply& reply = reported ? *reported : ended;

  // An early end proves nothing: that is how the server drops a watcher that has fallen behind.
  was_cut_off_ = !reply.ok() || api_.Now() - started < length - 1s;
  if (reply.ok()) {
    if (was_cut_off_) co_return BackOff(kLongestBackoff);
    confirmed_at_ = api_.Now();
    ClearFailure();
    co_return 0ms;
  }
  const bool must_list = reported ? reply.status != 429 : !IsOutage(reply);
  if (must_list) version_.clear();
  if (reply.status != 410 && !reply.not_found()) RecordFailure(reply);  // Those two are routine.
  co_return BackOff(must_list ? kLongestBackoffBeforeList : kLongestBackoff);
}

std::optional<ApiReply> Reflector::Apply(const Value& event) {
  const std::string_view type = event["type"].string();
  const Value& object = event["object"];
  const std::string_view version = object["metadata"]["resourceVersion"].string();
  if (type == "ERROR" || version.empty()) {
    const int64_t code = object["code"].integer().value_or(0);
    return ApiReply{.status = code >= 400 && code < 600 ? static_cast<int>(code) : 500,
                    .error = "the watch was broken off: " + Quote(object["message"].string())};
  }
  if (type == "ADDED" || type == "MODIFIED") {
    ChangeStore([&] { store_.Put(KeyOf(kind_.kind, object), object); });
  } else if (type == "DELETED") {
    ChangeStore([&] { store_.Erase(KeyOf(kind_.kind, object)); });
  } else if (type == "BOOKMARK") {
    confirmed_at_ = api_.Now();
    on_progress_();
  }
  version_ = version;
  return std::nullopt;
}

void Reflector::ChangeStore(const std::function<void()>& change) {
  try {
    change();
  } catch (const std::exception& error) {
    ReportCacheError(metrics_, kind_, error);
  }
}

void Reflector::ClearStore() {
  store_.BeginList();
  ChangeStore([&] { store_.EndList(); });
}

void Reflector::ClearFailure() {
  if (logged_status_) telemetry::LogInfo("watching again", {{"resource", resource_}});
  logged_status_.reset();
  error_.clear();
  forbidden_.Set(0);
  backoff_ = 0ms;
}

void Reflector::RecordFailure(const ApiReply& reply) {
  error_ = reply.error;
  if (reply.interrupted) return;
  errors_.Increment();
  if (reply.forbidden()) forbidden_.Set(1);
  if (std::exchange(logged_status_, reply.status) == reply.status) return;
  telemetry::Log(reply.forbidden() && kind_.caching == Caching::kEssential ? telemetry::LogLevel::kError
                                                                           : telemetry::LogLevel::kWarning,
                 "cannot list or watch", {{"resource", resource_}, {"error", error_}});
}

Reflector::Pause Reflector::BackOff(Pause longest) {
  backoff_ = std::clamp<Pause>(backoff_ * 2, kFirstBackoff, longest);
  return Jitter(backoff_);
}

}  // namespace scalegate::cluster
