#include "cluster/client/async.h"

#include <future>
#include <memory>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace scalegate::cluster {
namespace {

namespace asio = boost::asio;
using OnEnd = std::function<void(std::exception_ptr)>;

void Rethrow(const std::exception_ptr& error) {
  if (error) std::rethrow_exception(error);
}

}  // namespace

awaitable<void> Event::Wait() {
  const auto enqueue = [this]<typename Handler>(Handler handler) {
    waiters_.push_back(
        [waiter = std::make_shared<Handler>(std::move(handler))] { asio::post(std::move(*waiter)); });
  };
  if (!is_set_) {
    co_await asio::async_initiate<decltype(asio::use_awaitable), void()>(enqueue, asio::use_awaitable);
  }
}

void Event::Set() {
  is_set_ = true;
  for (const std::function<void()>& resume : std::exchange(waiters_, {})) resume();
}

void Spawn(const Executor& executor, awaitable<void> task) {
  asio::co_spawn(executor, std::move(task), OnEnd(Rethrow));
}

awaitable<void> WhenAll(std::vector<awaitable<void>> tasks) {
  const Executor executor = co_await asio::this_coro::executor;
  Event finished;
  size_t running = tasks.size();
  const OnEnd on_end = [&](const std::exception_ptr& error) {
    Rethrow(error);
    if (--running == 0) finished.Set();
  };
  for (awaitable<void>& task : tasks) asio::co_spawn(executor, std::move(task), OnEnd(on_end));
  if (!tasks.empty()) {
    co_await finished.Wait();
  }
}

awaitable<void> RunOn(Executor executor, awaitable<void> task) {
  co_await asio::co_spawn(executor, std::move(task), asio::use_awaitable);
}

void BlockOn(const Executor& executor, awaitable<void> task) {
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  std::future<std::exception_ptr> outcome = ended->get_future();
  asio::co_spawn(executor, std::move(task),
                 OnEnd([ended](const std::exception_ptr& error) { ended->set_value(error); }));
  Rethrow(outcome.get());
}

}  // namespace scalegate::cluster
