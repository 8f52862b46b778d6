#include "lint/input/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace scalegate::lint {

void ParallelFor(size_t count, const std::function<void(size_t index)>& work) {
  std::atomic<size_t> next = 0;
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  const size_t threads = std::min<size_t>(count, std::thread::hardware_concurrency());
  std::vector<std::future<void>> others;
  while (others.size() + 1 < threads) others.push_back(std::async(drain));
  drain();
  for (std::future<void>& other : others) other.get();
}

}  // namespace scalegate::lint
