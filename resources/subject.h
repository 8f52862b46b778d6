#pragma once

#include <optional>
#include <string_view>

#include "document/field.h"
#include "resources/kinds.h"

namespace scalegate {

// The kinds of the group "apps" that can be scaled.
inline constexpr std::string_view kAppsKinds[] = {"Deployment", "StatefulSet", "ReplicaSet"};

// The workload that a scaler names.
struct Target {
  ObjectKey key;
  std::string api_version;
  Field name;  // Where to report on it: scaleTargetRef.name, or a Function's metadata.name.
};

// Replica bounds with each kind's implicit values filled in. The fields say where they are, or would be,
// written.
struct Bounds {
  int64_t min;
  int64_t max;
  Field min_field;
  Field max_field;
};

// The object under review, and what is common to the kinds. It borrows the document.
class Subject {
 public:
  Subject(Kind kind, std::string_view ns, const Value& object);
  Subject(Kind, std::string_view, Value&&) = delete;

  Kind kind() const { return kind_; }
  const ObjectKey& key() const { return key_; }
  const Value& object() const { return root_.value(); }
  const Field& root() const { return root_; }
  const Field& spec() const { return spec_; }
  Field name() const { return root_["metadata"]["name"]; }
  Field annotation(std::string_view key) const { return annotations_[key]; }

  // Absent for a kind that has none, a Function that KEDA does not scale, and a reference without a name.
  const std::optional<Target>& target() const { return target_; }

  // Absent for a kind that has none and for a raw Function. Knative's "no limit" is kUnlimited.
  static constexpr int64_t kUnlimited = INT64_MAX;
  std::optional<Bounds> bounds() const { return bounds_; }

  // The list of a ScaledObject, a ScaledJob or a Function.
  Field triggers() const { return triggers_; }

  // An HPA that names a ScaledObject as its controller. See admission/exemptions.h.
  bool IsManagedHpa() const;
  // An HTTPScaledObject that only routes, and leaves scaling to a ScaledObject of the user's.
  bool OnlyRoutes() const;
  // The name of its controlling owner if that is of this kind, or nothing.
  std::string_view OwnerName(Kind owner) const;
  bool IsBeingDeleted() const { return !object()["metadata"]["deletionTimestamp"].is_null(); }

 private:
  Kind kind_;
  ObjectKey key_;
  Field root_;
  Field spec_;
  Field annotations_;
  Field triggers_;
  std::optional<Bounds> bounds_;
  std::optional<Target> target_;
};

inline constexpr int64_t kKedaDefaultMax = 100;

inline constexpr std::string_view kReplacesAnnotation = "scalegate.dev/replaces";
inline constexpr std::string_view kPausedAnnotation = "autoscaling.keda.sh/paused";
inline constexpr std::string_view kPausedReplicasAnnotation = "autoscaling.keda.sh/paused-replicas";
inline constexpr std::string_view kTransferHpaAnnotation = "scaledobject.keda.sh/transfer-hpa-ownership";

// Whether a trigger's type is cpu or memory, which the HPA measures without KEDA.
inline bool IsResourceTrigger(std::string_view type) { return type == "cpu" || type == "memory"; }

// Whether there are triggers, and all of them are cpu or memory.
bool HasOnlyResourceTriggers(const Subject& subject);

// What a trigger's authenticationRef names. Nothing if it has no name, or a kind that KEDA does not know.
std::optional<ObjectKey> AuthenticationKey(const Subject& subject, const Field& trigger);

// Where a ScaledObject names its HPA.
Field HpaNameField(const Subject& subject);

// Whether a ScaledObject's scalingModifiers has any field set.
bool UsesModifiers(const Subject& subject);

}  // namespace scalegate
