#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// What a long-running server asks of Linux.
namespace scalegate::webhook {

// The CPUs that this process may run on, or its control group's quota if that is less. At least 1.
size_t AvailableCpus();

// The tightest CPU quota of a control group and its ancestors, rounded up. `membership` is the text of
// /proc/self/cgroup. Both versions of control groups are understood.
std::optional<size_t> CpuQuota(const std::string& cgroup_root, std::string_view membership);

// Sets the limit on open files and the allocator's policy, and holds SIGTERM and SIGINT back for
// AwaitStopSignal. Call it before any thread starts.
void PrepareProcess();

// SIGTERM or SIGINT, if one comes in time.
std::optional<int> AwaitStopSignal(std::chrono::milliseconds patience);

}  // namespace scalegate::webhook
