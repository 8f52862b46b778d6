#include "tests/cluster/simulated_api.h"

#include <algorithm>

#include "base/text.h"
#include "document/json/json.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

std::string Parameter(const ApiRequest& request, const std::string& name) {
  for (const std::string_view pair : Split(request.query, '&')) {
    if (pair.starts_with(name + "=")) return std::string(pair.substr(name.size() + 1));
  }
  return "";
}

bool Selects(const ApiRequest& request, const Value& object) {
  const Value& metadata = object["metadata"];
  const std::string by_name = Parameter(request, "fieldSelector");
  return (request.path.ns.empty() || request.path.ns == metadata["namespace"].string()) &&
         (by_name.empty() ||
          by_name == EscapeForUrl("metadata.name=" + std::string(metadata["name"].string())));
}

awaitable<void> SetWhenDone(awaitable<void> task, bool& done) {
  co_await std::move(task);
  done = true;
}

ApiReply Failure(int status) { return {.status = status, .error = "HTTP " + std::to_string(status)}; }

}  // namespace

awaitable<bool> SimulatedApi::Sleep(std::chrono::milliseconds duration) {
  co_await sleepers_.emplace(elapsed_ + duration, Event())->second.Wait();
  co_return !stopping_;
}

awaitable<void> SimulatedApi::RunBlocking(std::function<void()> work) {
  co_await Sleep(blocking_time);
  work();
}

bool SimulatedApi::Step() {
  io_.restart();
  if (io_.poll() > 0) return true;
  if (sleepers_.empty()) return false;
  const auto next = sleepers_.extract(sleepers_.begin());
  elapsed_ = std::max(elapsed_, next.key());
  next.mapped().Set();
  return true;
}

void SimulatedApi::Finish(awaitable<void> task) {
  bool finished = false;
  Start(SetWhenDone(std::move(task), finished));
  while (!finished) {
    if (!Step()) throw std::logic_error("the task waits for something that never happens");
  }
}

void SimulatedApi::RunFor(std::chrono::milliseconds duration) { Finish(Sleep(duration)); }

void SimulatedApi::Stop() {
  stopping_ = true;
  while (Step()) {
  }
}

const Value& SimulatedApi::Find(const std::string& plural, const std::string& ns,
                                const std::string& name) const {
  const auto found = objects_.find(plural + "/" + ns + "/" + name);
  return found == objects_.end() ? Value::Null() : found->second;
}

size_t SimulatedApi::Count(const std::string& plural) const {
  return std::count_if(objects_.begin(), objects_.end(),
                       [&](const auto& entry) { return entry.first.starts_with(plural + "/"); });
}

void SimulatedApi::Store(const std::string& plural, Value object) {
  Value& metadata = *object.FindMutable("metadata");
  metadata.Set("resourceVersion", std::to_string(history_.size() + 1));
  Value& slot = objects_[plural + "/" + std::string(metadata["namespace"].string()) + "/" +
                         std::string(metadata["name"].string())];
  history_.push_back({plural, Object{{"type", slot.is_null() ? "ADDED" : "MODIFIED"}, {"object", object}}});
  slot = std::move(object);
}

void SimulatedApi::Remove(const std::string& plural, const std::string& ns, const std::string& name) {
  Value object = std::move(objects_.extract(plural + "/" + ns + "/" + name).mapped());
  object.FindMutable("metadata")->Set("resourceVersion", std::to_string(history_.size() + 1));
  history_.push_back({plural, Object{{"type", "DELETED"}, {"object", std::move(object)}}});
}

void SimulatedApi::Restore(const std::string& version) {
  history_.resize(std::stoul(version));
  objects_.clear();
  for (const auto& [plural, event] : std::span(history_).subspan(1)) {
    const Value& metadata = event["object"]["metadata"];
    const std::string key = plural + "/" + std::string(metadata["namespace"].string()) + "/" +
                            std::string(metadata["name"].string());
    objects_[key] = event["object"];
    if (event["type"] == "DELETED") objects_.erase(key);
  }
}

awaitable<ApiReply> SimulatedApi::Send(ApiRequest request) {
  log.push_back(std::string(request.method) + " " + request.path.ToString() +
                (request.query.empty() ? "" : "?") + request.query);
  const bool running = co_await Sleep(Latency());
  if (!running) co_return ApiReply{.error = "stopping", .interrupted = true};
  std::optional<ApiReply> reply = intercept ? intercept(request) : std::nullopt;
  if (!reply && request.on_event) {
    co_return co_await Watch(request);
  }
  if (!reply) reply = Answer(request);
  if (reply->ok() && request.on_object) request.on_object(std::exchange(reply->body, {}));
  co_await Sleep(Latency());
  co_return std::move(*reply);
}

ApiReply SimulatedApi::Answer(const ApiRequest& request) {
  const ResourcePath& path = request.path;
  if (request.method == "GET" && path.name.empty()) return AnswerList(request);
  Value body = request.body.empty() ? Value() : *ParseJson(request.body);
  const std::string name = path.name.empty() ? std::string(body["metadata"]["name"].string()) : path.name;
  const Value& stored = Find(path.plural, path.ns, name);
  if (request.method == "POST" && !stored.is_null()) return Failure(409);
  if (request.method != "POST" && stored.is_null()) return Failure(404);
  if (request.method == "GET") return {200, stored};

  const Value& expected = body[request.method == "DELETE" ? "preconditions" : "metadata"]["resourceVersion"];
  if (!expected.is_null() && expected != stored["metadata"]["resourceVersion"]) return Failure(409);
  if (request.method == "DELETE") {
    Remove(path.plural, path.ns, name);
  } else {
    body.FindMutable("metadata")->Set("namespace", path.ns);
    Store(path.plural, std::move(body));
  }
  return {200};
}

// The token is an offset, so nothing may be written between pages.
ApiReply SimulatedApi::AnswerList(const ApiRequest& request) {
  const int64_t first = ParseInteger(Parameter(request, "continue")).value_or(0);
  const int64_t end = first + ParseInteger(Parameter(request, "limit")).value_or(INT32_MAX);
  Value metadata = Object{{"resourceVersion", version()}};
  Array items;
  int64_t index = 0;
  for (const auto& [key, object] : objects_) {
    if (!key.starts_with(request.path.plural + "/") || !Selects(request, object)) continue;
    if (index == end) metadata.Set("continue", std::to_string(end));
    if (index >= first && index < end) request.on_item ? request.on_item(object) : items.push_back(object);
    ++index;
  }
  return {200, Object{{"metadata", std::move(metadata)}, {"items", std::move(items)}}};
}

awaitable<ApiReply> SimulatedApi::Watch(const ApiRequest& request) {
  size_t next = *ParseInteger(Parameter(request, "resourceVersion"));
  const Deadline end = Now() + std::chrono::seconds(*ParseInteger(Parameter(request, "timeoutSeconds")));
  while (!stopping_ && Now() < request.deadline) {
    if (!silent_watches) {
      if (next < compacted_) {
        request.on_event(*ParseJson(R"({"type": "ERROR", "object": {"code": 410, "message": "too old"}})"));
        co_return ApiReply{200};
      }
      for (; next < history_.size(); ++next) {
        const Change& change = history_[next];
        if (change.plural != request.path.plural || !Selects(request, change.event["object"])) continue;
        if (!request.on_event(change.event)) co_return ApiReply{200};
      }
      if (Now() >= end) co_return ApiReply{200};
    }
    co_await Sleep(200ms);
  }
  co_return ApiReply{.error = "no answer in time", .interrupted = stopping_};
}

}  // namespace scalegate::cluster
