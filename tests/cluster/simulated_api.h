#pragma once

#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <boost/asio/io_context.hpp>

#include "cluster/client/api.h"

namespace scalegate::cluster {

// An API server in memory, in simulated time: versions, conflicts, pages, and watches that replay history.
// Each request and each reply takes a random few milliseconds, so a seed picks an interleaving.
class SimulatedApi final : public Api {
 public:
  explicit SimulatedApi(unsigned seed = 1) : random_(seed) {}

  awaitable<ApiReply> Send(ApiRequest request) override;
  awaitable<bool> Sleep(std::chrono::milliseconds duration) override;
  awaitable<void> RunBlocking(std::function<void()> work) override;
  Deadline Now() const override { return Deadline(elapsed_); }
  WallTime WallNow() const override { return WallTime(std::chrono::years(60) + elapsed_); }

  void RunFor(std::chrono::milliseconds duration);
  // Lets time pass until the task is over.
  template <typename T>
  T Finish(awaitable<T> task) {
    std::optional<T> result;
    Finish(StoreResult(std::move(task), result));
    return std::move(*result);
  }
  void Finish(awaitable<void> task);
  // Starts a task, which goes on whenever time passes.
  void Start(awaitable<void> task) { Spawn(io_.get_executor(), std::move(task)); }
  // Ends every task, as a shutdown does. Call it before destroying what they use.
  void Stop();

  // Writes that bypass requests. The object names its namespace.
  void Store(const std::string& plural, Value object);
  void Remove(const std::string& plural, const std::string& ns, const std::string& name);
  const Value& Find(const std::string& plural, const std::string& ns, const std::string& name) const;
  size_t Count(const std::string& plural) const;
  std::string version() const { return std::to_string(history_.size()); }
  // Goes back to an earlier version, as a restore of etcd does.
  void Restore(const std::string& version);
  // Watches from an earlier version get 410.
  void Compact() { compacted_ = history_.size(); }

  // May answer in the server's place.
  std::function<std::optional<ApiReply>(const ApiRequest&)> intercept;
  // While set, watches deliver nothing and do not end.
  bool silent_watches = false;
  // Added to each request and each reply.
  std::chrono::milliseconds extra_latency{0};
  // How long RunBlocking takes.
  std::chrono::milliseconds blocking_time{1};
  // Each request, as `GET /path?query`.
  std::vector<std::string> log;

 private:
  struct Change {
    std::string plural;
    Value event;
  };

  // Runs what can run now, and otherwise advances to the next sleeper. False if there is neither.
  bool Step();
  std::chrono::milliseconds Latency() {
    return extra_latency + std::chrono::milliseconds(1 + random_() % 20);
  }
  ApiReply Answer(const ApiRequest& request);
  ApiReply AnswerList(const ApiRequest& request);
  awaitable<ApiReply> Watch(const ApiRequest& request);

  boost::asio::io_context io_{1};
  std::mt19937 random_;
  std::chrono::milliseconds elapsed_ = std::chrono::hours(1);
  std::multimap<std::chrono::milliseconds, Event> sleepers_;
  bool stopping_ = false;
  std::map<std::string, Value> objects_;  // By plural/namespace/name.
  std::vector<Change> history_{1};        // A version is a length of this.
  size_t compacted_ = 0;
};

}  // namespace scalegate::cluster
