#pragma once

#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>

#include "cluster/client/async.h"

namespace scalegate::test {

// Runs a coroutine on this thread.
template <typename T>
T RunToEnd(cluster::awaitable<T> task) {
  thread_local boost::asio::io_context io(1);
  std::optional<T> result;
  cluster::Spawn(io.get_executor(), cluster::StoreResult(std::move(task), result));
  io.restart();
  io.run();
  return std::move(result).value();
}

}  // namespace scalegate::test
