#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <boost/asio/awaitable.hpp>

// Starting and joining Asio's coroutines. co_spawn is slow to compile, so only async.cc instantiates it.
//
// What a coroutine's parameters refer to must outlive it. GCC 12 destroys a braced temporary inside a
// co_await expression twice, so give such an argument a name first.
namespace scalegate::cluster {

using boost::asio::awaitable;
using Executor = boost::asio::any_io_executor;

// Lets the coroutines of one thread wait until something has happened.
class Event {
 public:
  awaitable<void> Wait();
  // The waiters resume later, never from within this call.
  void Set();

 private:
  bool is_set_ = false;
  std::vector<std::function<void()>> waiters_;
};

// Starts a task that nobody awaits. An exception from it ends the process.
void Spawn(const Executor& executor, awaitable<void> task);
// Runs the tasks concurrently.
awaitable<void> WhenAll(std::vector<awaitable<void>> tasks);
// Runs a task on another executor, then resumes on the caller's.
awaitable<void> RunOn(Executor executor, awaitable<void> task);
// Runs a task on another thread's executor, and blocks until it ends.
void BlockOn(const Executor& executor, awaitable<void> task);

template <typename T>
awaitable<void> StoreResult(awaitable<T> task, std::optional<T>& result) {
  result.emplace(co_await std::move(task));
}

template <typename T>
awaitable<T> RunOn(Executor executor, awaitable<T> task) {
  std::optional<T> result;
  co_await RunOn(executor, StoreResult(std::move(task), result));
  co_return *std::move(result);
}

template <typename T>
T BlockOn(const Executor& executor, awaitable<T> task) {
  std::optional<T> result;
  BlockOn(executor, StoreResult(std::move(task), result));
  return *std::move(result);
}

}  // namespace scalegate::cluster
