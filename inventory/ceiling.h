#pragma once

#include <cstdint>
#include <optional>

#include "inventory/summaries.h"
#include "resources/keda_release.h"
#include "resources/subject.h"

// A scaler's ceiling is the most pods that it can make run. Caps, budgets, `capacity` and CEL's
// `scaling.max` all count it. Results borrow the subject's document.
namespace scalegate::inventory {

// A number of pods, and the setting that decides it.
struct PodCount {
  enum class Cause {
    kMaximum,
    kPausedReplicas,
    kFallback,
    // The rest are a ScaledJob's.
    kMinimumOnTop,  // KEDA adds the minimum to a maximum that is absent or lower.
    kParallelism,
    kRunningPercentage,  // The custom strategy counts only a part of the running Jobs.
    kNegativeDeduction,
  };

  int64_t pods;  // Subject::kUnlimited if nothing bounds it.
  Cause cause;
  Field field;
};

struct Ceiling {
  PodCount active;                 // While its triggers decide.
  std::optional<PodCount> paused;  // From the paused-replicas annotation.
  // Only if it is above the maximum, and KEDA scales straight to it, as it does before 2.17.
  std::optional<PodCount> fallback{};

  const PodCount& highest() const;
  // The highest count, cut to what a workload can have, so that sums and products cannot overflow.
  int64_t pods() const;
};

// Nothing for an object that starts no pods, such as a raw Function or an HTTPScaledObject that only routes.
std::optional<Ceiling> FindCeiling(const Subject& subject, KedaRelease keda = kDefaultRelease);

// More than one only for a ScaledJob with parallelism.
int64_t PodsPerReplica(const Subject& subject);

// The object as its namespace's sum counts it. Unlike SummarizeScaler, this leaves out nothing that has a
// ceiling. A ScaledJob or a knative Function is its own target. The sum needs no release of KEDA, since a
// budget refuses a fallback that would count.
std::optional<Scaler> CountedScaler(const Subject& subject);

// The most that a write can add to its namespace's sum, whatever other writes do meanwhile.
int64_t MostAddedToSum(const Subject& updated, const std::optional<Subject>& old);

}  // namespace scalegate::inventory
