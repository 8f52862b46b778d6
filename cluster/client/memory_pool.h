#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

namespace scalegate::cluster {

// The memory that reviews may fill with what they have looked up, while they wait for more. Thread-safe.
class MemoryPool {
 public:
  // Room for the summaries of two of the largest objects that an API server stores.
  static constexpr size_t kBytes = 32 << 20;
  // Each review has this much of its own, so an ordinary one never competes for memory.
  static constexpr size_t kAllowance = 64 << 10;

  // One review's part. The pool must outlive it. Not thread-safe.
  class Share {
   public:
    explicit Share(MemoryPool& pool) : pool_(pool) {}
    Share(const Share&) = delete;
    ~Share() { Resize(0); }

    // These change nothing and return false if the pool has no room.
    bool Grow(size_t bytes) { return Resize(bytes_ + bytes); }
    bool Resize(size_t bytes) {
      const size_t before = BeyondAllowance(bytes_);
      const size_t after = BeyondAllowance(bytes);
      size_t used = pool_.used_;
      do {
        if (used - before + after > kBytes) return false;
      } while (before != after && !pool_.used_.compare_exchange_weak(used, used - before + after));
      bytes_ = bytes;
      return true;
    }

   private:
    static size_t BeyondAllowance(size_t bytes) { return bytes - std::min(bytes, kAllowance); }

    MemoryPool& pool_;
    size_t bytes_ = 0;
  };

 private:
  std::atomic<size_t> used_ = 0;
};

}  // namespace scalegate::cluster
