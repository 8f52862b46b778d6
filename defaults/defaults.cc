#include "defaults/defaults.h"

#include <algorithm>

#include "defaults/container_name.h"
#include "defaults/draft.h"
#include "inventory/env_source.h"
#include "inventory/scalers.h"
#include "resources/function/function.h"
#include "resources/function/legacy_layouts.h"

namespace scalegate::defaults {
namespace {

// Reads the draft as it stands now.
Function ViewFunction(const Draft& draft) { return Function(Field(draft.object())["spec"]); }

void InjectIfSet(std::string_view path, std::optional<int64_t> value, Draft& draft) {
  if (value) draft.Inject(path, *value);
}

void InjectMaximum(std::string_view path, int64_t wanted, int64_t min, const CentralDefaults& central,
                   Draft& draft) {
  const int64_t max = std::max(std::min(wanted, central.replica_cap.value_or(wanted)), min);
  // A minimum out of range is reported already, so no maximum is derived from it.
  if (max >= 1 && max <= INT32_MAX) draft.Inject(path, max);
}

void MigrateFunction(Draft& draft) {
  const Deployer deployer = ViewFunction(draft).deployer();
  std::string_view filled;
  for (const LegacyLayout& layout : LegacyLayouts()) {
    const Value& old = ValueAt(draft.object(), layout.from);
    if (old.is_null() || layout.to == filled) continue;
    filled = layout.to;
    Value converted = layout.Convert(old, deployer);
    if (layout.by_field) {
      for (const Member& member : converted.members()) {
        draft.Migrate(layout.from, std::string(layout.to) + "." + member.key, member.value);
      }
    } else if (!converted.is_null()) {
      draft.Migrate(layout.from, layout.to, std::move(converted));
    }
  }
}

void DefaultFunction(const CentralDefaults& central, Draft& draft) {
  constexpr std::string_view kTriggers = "spec.scale.keda.triggers";
  constexpr std::string_view kMechanism = "spec.run.kafka.sasl.mechanism";
  MigrateFunction(draft);
  if (ViewFunction(draft).kafka()["sasl"].value().is_object()) {
    draft.ReplaceEmpty(kMechanism, "PLAIN");
    draft.Inject(kMechanism, "PLAIN");
  }
  // An injected bound overrides Knative's cluster settings, so inject only if "no limit" would be denied.
  if (ViewFunction(draft).deployer() == Deployer::kKnative && central.max_replicas && central.replica_cap) {
    const int64_t min = ViewFunction(draft).scale()["min"].integer().value_or(0);
    InjectMaximum("spec.scale.max", *central.max_replicas, min, central, draft);
  }
  if (ViewFunction(draft).deployer() != Deployer::kKeda) return;

  const int64_t min = ViewFunction(draft).scale()["min"].integer().value_or(kFunctionDefaultMin);
  draft.Inject("spec.scale.min", kFunctionDefaultMin);
  InjectMaximum("spec.scale.max", central.max_replicas.value_or(kFunctionDefaultMax), min, central, draft);
  // A user who added a setting beside the injected trigger relies on it.
  if (!ViewFunction(draft).keda().present() || !draft.TakenBack(kTriggers).is_null()) {
    draft.Inject(kTriggers, Array{Object{{"type", "http"}}});
  }
  if (min == 0) {
    if (ViewFunction(draft).ScalesOnKafka())
      InjectIfSet("spec.scale.keda.pollingInterval", central.polling_interval, draft);
    if (central.cooldown_period > 0)
      InjectIfSet("spec.scale.keda.cooldownPeriod", central.cooldown_period, draft);
  }
}

void DefaultKedaKind(const Subject& subject, const CentralDefaults& central, Draft& draft) {
  const Bounds bounds = subject.bounds().value();
  const std::string max_path = bounds.max_field.path().ToString();
  std::optional<int64_t> max = central.max_replicas;
  // Without a policy's default, KEDA's own applies, unless the object needs the one that it had.
  if (!max &&
      (bounds.min > kKedaDefaultMax || central.replica_cap.value_or(kKedaDefaultMax) < kKedaDefaultMax)) {
    max = draft.TakenBack(max_path).integer();
  }
  if (max) InjectMaximum(max_path, *max, bounds.min, central, draft);

  // KEDA's webhook warns of intervals that have no effect.
  if (!inventory::ReachesZero(subject)) return;
  if (subject.kind() == Kind::kHttpScaledObject) {
    InjectIfSet("spec.scaledownPeriod", central.cooldown_period, draft);
  } else {
    InjectIfSet("spec.pollingInterval", central.polling_interval, draft);
  }
  if (subject.kind() == Kind::kScaledObject)
    InjectIfSet("spec.cooldownPeriod", central.cooldown_period, draft);
}

}  // namespace

Defaulted ApplyDefaults(const Subject& subject, const Subject* old, const CentralDefaults& central,
                        inventory::ClusterView& cluster) {
  const Kind kind = subject.kind();
  if (!Info(kind).defaulted) return {};

  Draft draft(subject.object());
  if (kind == Kind::kFunction) {
    DefaultFunction(central, draft);
  } else {
    DefaultKedaKind(subject, central, draft);
  }
  const bool rests_on_target = kind != Kind::kFunction && DefaultContainerName(subject, old, cluster, draft);
  return {std::move(draft).Finish(), rests_on_target};
}

Defaulted RepairContainerName(const Subject& subject, inventory::ClusterView& cluster) {
  if (subject.kind() != Kind::kScaledObject || !HasStaleContainerName(subject, cluster)) return {};
  Draft draft(subject.object());
  draft.RestoreAllBut(inventory::EnvSourceField(subject).path().ToString());
  DefaultContainerName(subject, nullptr, cluster, draft);
  return {std::move(draft).Finish(), true};
}

}  // namespace scalegate::defaults
