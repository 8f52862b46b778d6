#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tests/e2e/control_plane.h"

namespace scalegate::e2e {

// Writers that keep creating objects whose verdicts are known, in a namespace of their own.
class Load {
 public:
  struct Report {
    std::vector<std::string> failed;  // No verdict, or one that says to retry.
    std::vector<std::string> wrong;
  };

  explicit Load(const ControlPlane& cluster);

  // Returns after that many more rounds in which every request got the right verdict.
  void AwaitRounds(int rounds) const;
  Report Stop();

 private:
  enum class Expected { kStored, kDefaulted, kDenied };

  bool Round(int number);
  bool Expect(Expected expected, const std::string& manifest);

  const ControlPlane& cluster_;
  const std::string ns_;
  std::atomic<int> started_ = 0;
  std::atomic<int> completed_ = 0;
  std::mutex mutex_;
  Report report_;  // Guarded by mutex_.
  std::vector<std::jthread> writers_;
};

}  // namespace scalegate::e2e
