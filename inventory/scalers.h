#pragma once

#include <optional>
#include <string>

#include "inventory/summaries.h"
#include "resources/subject.h"

// Which objects count as a workload's scaler, and which of them may share one.
namespace scalegate::inventory {

// False if the object scales nothing itself: it is being deleted, is an HPA that a ScaledObject controls, is
// a Function that KEDA does not scale, or has opted out through one of KEDA's annotations.
bool CountsAsScaler(const Subject& subject);

// Whether KEDA keeps no HPA for it.
bool IsPaused(const Subject& subject);

// Nothing unless it counts as one.
std::optional<Scaler> SummarizeScaler(const Subject& subject);

// Whether KEDA itself decides when pods start and stop. Above zero replicas the HPA decides alone, and the
// polling interval and the cooldown period have no effect.
bool ReachesZero(const Subject& subject);

// Whether `child` comes from `parent`, directly or not, or is what it adopts. It goes by names and labels
// too, because a restore from backup drops owner references.
bool IsMadeFrom(const Scaler& child, const Scaler& parent);

enum class Relation {
  kSame,      // One object.
  kChain,     // One is made from the other, or adopts it.
  kReplaces,  // The newcomer declares that it replaces the other.
  kReplaced,  // The other declares that it replaces the newcomer, which a rollback brings back.
  kPaused,    // One of them is paused, so they conflict only once it resumes.
  kConflict,
};

// How a newcomer stands to a scaler of the same workload.
Relation Relate(const Scaler& newcomer, const Scaler& existing);

inline constexpr std::string_view kDefaultHpaPrefix = "keda-hpa-";

// The HPA that KEDA makes for a ScaledObject.
std::string HpaName(const Scaler& scaled_object);

}  // namespace scalegate::inventory
