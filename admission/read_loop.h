#pragma once

#include <functional>
#include <vector>

#include "inventory/cluster_view.h"

namespace scalegate::admission {

// Evaluates, has the caller read what the answer rests on, and evaluates again, a bounded number of times.
class ReadLoop {
 public:
  using Reads = std::vector<inventory::Read>;

  // Each round of reads can reveal more objects to read. This bounds the chain.
  static constexpr int kMaxRounds = 6;

  // `evaluate` keeps its own result, and returns the view's pending reads.
  explicit ReadLoop(std::function<Reads()> evaluate) : evaluate_(std::move(evaluate)) {}

  // Evaluates once. The caller makes these reads and calls again. There are none once the result is final.
  Reads Next() {
    Reads reads = evaluate_();
    return rounds_++ < kMaxRounds ? reads : Reads();
  }

  // The whole loop, for a caller that may block.
  void Run(const std::function<void(const Reads&)>& read) {
    for (Reads reads = Next(); !reads.empty(); reads = Next()) read(reads);
  }

 private:
  std::function<Reads()> evaluate_;
  int rounds_ = 0;
};

}  // namespace scalegate::admission
