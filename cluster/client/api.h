#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <string>
#include <string_view>

#include "base/timestamp.h"
#include "cluster/client/api_types.h"
#include "cluster/client/async.h"
#include "document/value.h"

namespace scalegate::cluster {

struct ApiRequest {
  std::string_view method = "GET";
  ResourcePath path{};
  std::string query{};  // Escaped, without the question mark.
  std::string body{};
  std::string_view content_type = "application/json";
  Deadline deadline{};
  bool metadata_only = false;  // For a list: its items have nothing but their metadata.
  // For a list: receives the items in turn, so that they are never all in memory. It may fail after some.
  std::function<void(const Value&)> on_item{};
  // For one object: receives it in place of the reply's body, so that it is dropped as soon as it has
  // arrived.
  std::function<void(const Value&)> on_object{};
  // For a watch: receives each event, and returns false to end it.
  std::function<bool(const Value&)> on_event{};

  void AddParameter(std::string_view name, std::string_view value);
  void SelectName(const std::string& name) { AddParameter("fieldSelector", "metadata.name=" + name); }
};

// `name` is such as `scaledobjects.keda.sh`.
ResourcePath CrdPath(std::string_view name);

// Asks for the events after `version`, and for the server to end the watch after `length`.
ApiRequest WatchRequest(ResourcePath collection, std::string_view version, std::chrono::seconds length);

// The API server and the clocks, behind an interface so that tests can simulate both. Used on one thread.
class Api {
 public:
  virtual ~Api() = default;

  // Ends by the request's deadline.
  virtual awaitable<ApiReply> Send(ApiRequest request) = 0;
  // False if the program is stopping.
  virtual awaitable<bool> Sleep(std::chrono::milliseconds duration) = 0;
  // Runs slow work on another thread, so that requests go on meanwhile.
  virtual awaitable<void> RunBlocking(std::function<void()> work) = 0;
  virtual Deadline Now() const = 0;
  virtual WallTime WallNow() const = 0;

  awaitable<ApiReply> Get(const ResourcePath& path, Deadline deadline);
  awaitable<ApiReply> Write(std::string_view method, const ResourcePath& path, const Value& body,
                            Deadline deadline);
  // Sends a list request page by page, each within `page_timeout` and all within the deadline if it has one.
  // The reply is the last page's.
  awaitable<ApiReply> List(ApiRequest request,
                           std::chrono::milliseconds page_timeout = std::chrono::minutes(1));
};

// How an exception is reported. One that a stored object provokes must not end the process: every replica
// would meet that object again at each start.
std::string InternalError(const std::exception& error);

// Between `base` and half as much again, so that replicas do not act in step.
std::chrono::milliseconds Jitter(std::chrono::milliseconds base);

}  // namespace scalegate::cluster
