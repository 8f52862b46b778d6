#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "scaling/decision.h"
#include "scaling/reader.h"

// What a cluster says about the scaling of one workload.
namespace scalegate::audit {

using scaling::Seconds;

// The Unix time of a timestamp, or 0.
Seconds TimeOf(const Value& timestamp);
// The object's condition of that type, or null.
const Value& Condition(const Value& object, std::string_view type);

struct Event {
  static Event From(const Value& event);

  ObjectKey object;
  std::string reason;
  std::string message;
  Seconds first = 0;
  Seconds last = 0;  // Since KEDA 2.20, this and the count lag by up to 30 minutes while the event repeats.
  int64_t count = 1;
};

// A tally, so that a large workload's pods are never all in memory.
struct PodTally {
  struct Trouble {
    int64_t pods = 0;
    std::string detail;  // From the first such pod.
  };

  void Add(const Value& pod, Seconds now);

  std::map<std::string, Trouble> troubles{};  // By a phrase such as "cannot be scheduled".
  int64_t existing = 0;
  int64_t ready = 0;
  Seconds newest = 0;
};

struct Evidence {
  // Sets `scaler`, `keda`, `hpa` and `rivals` from the namespace's scalers. If several scale the target, it
  // takes the one that `preferred` belongs to.
  void ChooseScalers(std::span<const Value> scalers, const ObjectKey& preferred = {});
  // The ScaledObject or ScaledJob, also if only its HPA could be read. The name is empty if there is none.
  ObjectKey KedaKey() const;
  // How many should be ready. A Job may have several. `workload` must be set.
  int64_t WantedPods() const;
  // The newest event on that object with one of those reasons, or null.
  const Event* Latest(const ObjectKey& object, std::initializer_list<std::string_view> reasons) const;

  Seconds now = 0;
  ObjectKey target{};  // A ScaledJob is its own.
  bool target_is_missing = false;
  std::string similar_name{};                   // Of a workload that exists, if the target is missing.
  std::optional<scaling::Workload> workload{};  // For a ScaledJob, `replicas` counts unfinished Jobs.
  Value workload_status{};
  std::set<std::string> jobs{};  // The unfinished ones.
  PodTally pods{};               // Empty if the workload's status says that all are ready.

  // Each is null if there is none, and one object may be in two of them.
  Value scaler{};  // The one that its users edit.
  Value keda{};    // The ScaledObject or ScaledJob.
  Value hpa{};
  std::vector<ObjectKey> rivals{};
  bool saw_all_scalers = false;  // Otherwise one that is null may exist.

  std::vector<Value> api_services{};
  std::vector<Event> events{};
  std::map<std::string, Result<double>> probes{};  // By the name of the external metric.
};

// Nothing for an object that scales nothing.
std::optional<scaling::Autoscaler> ModelOf(const Value& scaler, const scaling::ReaderContext& context = {});

// The position of the trigger that KEDA made a metric such as "s1-kafka-orders" for.
std::optional<size_t> TriggerIndex(std::string_view metric);

}  // namespace scalegate::audit
