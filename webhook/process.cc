#include "webhook/process.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>

#include "base/text.h"

namespace scalegate::webhook {
namespace {

// Version 2 has "max 100000" or "150000 100000" in one file; version 1 has a file for each, and -1.
std::optional<size_t> QuotaOfGroup(const std::string& folder) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return (quota + period - 1) / period;
}

sigset_t StopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  return signals;
}

}  // namespace

std::optional<size_t> CpuQuota(const std::string& cgroup_root, std::string_view membership) {
  std::optional<size_t> tightest;
  for (const std::string_view line : Split(membership, '\n')) {
    const std::vector<std::string_view> parts = Split(line, ':');  // `id:controllers:path`.
    if (parts.size() < 3) continue;
    if (!parts[1].empty() && std::ranges::count(Split(parts[1], ','), "cpu") == 0) continue;
    // A container often has its own group mounted as the root, where the rest of the path leads nowhere.
    std::string folder = cgroup_root + (parts[1].empty() ? "" : "/cpu");
    for (const std::string_view step : Split(parts[2], '/')) {
      folder.append("/").append(step);
      const std::optional<size_t> quota = QuotaOfGroup(folder);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
    }
  }
  return tightest;
}

size_t AvailableCpus() {
  cpu_set_t allowed;
  const size_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
  std::string membership;
  std::ifstream file("/proc/self/cgroup");
  std::getline(file, membership, '\0');
  return std::min(cpus, CpuQuota("/sys/fs/cgroup", membership).value_or(cpus));
}

void PrepareProcess() {
  // The usual soft limit of 1,024 is below the number of connections.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
#ifdef __GLIBC__
  // Left to itself, glibc raises this threshold after one large body, and then keeps the next ones' memory.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
  const sigset_t signals = StopSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::optional<int> AwaitStopSignal(std::chrono::milliseconds patience) {
  const sigset_t signals = StopSignals();
  const timespec timeout{.tv_sec = patience.count() / 1000, .tv_nsec = patience.count() % 1000 * 1'000'000};
  int received = 0;
  do {
    received = sigtimedwait(&signals, nullptr, &timeout);
  } while (received < 0 && errno == EINTR);
  return received > 0 ? std::optional(received) : std::nullopt;
}

}  // namespace scalegate::webhook
