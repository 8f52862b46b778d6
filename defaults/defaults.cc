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

constexpr CentralDefaults kNoDefaults;

// Reads the draft as it stands now.
Function ViewFunction(const Draft& draft) { return Function(Field(draft.object())["spec"]); }

// A value that the object had before wins over what is `offered` now, so no change of policy alters it.
void InjectInterval(std::string_view path, std::optional<int64_t> offered, Draft& draft) {
  if (const auto earlier = draft.Earlier(path).integer()) offered = earlier;
  if (offered) draft.Inject(path, *offered);
}

// The same, but the maximum is raised to the minimum.
void InjectMaximum(std::string_view path, std::optional<int64_t> offered, std::optional<int64_t> cap,
                   int64_t min, Draft& draft) {
  if (offered && cap) offered = std::min(offered, cap);
  if (const auto earlier = draft.Earlier(path).integer()) offered = earlier;
  if (!offered) return;
  const int64_t max = std::max(*offered, min);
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
  if (ViewFunction(draft).deployer() == Deployer::kKnative) {
    const int64_t min = ViewFunction(draft).scale()["min"].integer().value_or(0);
    InjectMaximum("spec.scale.max", central.replica_cap ? central.max_replicas : std::nullopt,
                  central.replica_cap, min, draft);
  }
  if (ViewFunction(draft).deployer() != Deployer::kKeda) return;

  const int64_t min = ViewFunction(draft).scale()["min"].integer().value_or(kFunctionDefaultMin);
  draft.Inject("spec.scale.min", kFunctionDefaultMin);
  InjectMaximum("spec.scale.max", central.max_replicas.value_or(kFunctionDefaultMax), central.replica_cap,
                min, draft);
  // A user who added a setting beside the injected trigger relies on it.
  if (!ViewFunction(draft).keda().present() || !draft.Earlier(kTriggers).is_null()) {
    draft.Inject(kTriggers, Array{Object{{"type", "http"}}});
  }
  const CentralDefaults& intervals = min == 0 ? central : kNoDefaults;
  if (ViewFunction(draft).ScalesOnKafka())
    InjectInterval("spec.scale.keda.pollingInterval", intervals.polling_interval, draft);
  // KEDA takes a cooldown of 0, but func does not.
  InjectInterval("spec.scale.keda.cooldownPeriod",
                 intervals.cooldown_period > 0 ? intervals.cooldown_period : std::nullopt, draft);
}

void DefaultKedaKind(const Subject& subject, const CentralDefaults& central, Draft& draft) {
  const Bounds bounds = subject.bounds().value();
  InjectMaximum(bounds.max_field.path().ToString(), central.max_replicas, central.replica_cap, bounds.min,
                draft);
  // KEDA's webhook warns of intervals that have no effect.
  const CentralDefaults& intervals = inventory::ReachesZero(subject) ? central : kNoDefaults;
  if (subject.kind() == Kind::kHttpScaledObject) {
    InjectInterval("spec.scaledownPeriod", intervals.cooldown_period, draft);
  } else {
    InjectInterval("spec.pollingInterval", intervals.polling_interval, draft);
  }
  if (subject.kind() == Kind::kScaledObject)
    InjectInterval("spec.cooldownPeriod", intervals.cooldown_period, draft);
}

bool ChangesDeployer(const Subject& old, const Subject& subject) {
  return subject.kind() == Kind::kFunction &&
         Function(old.spec()).deployer() != Function(subject.spec()).deployer();
}

}  // namespace

Defaulted ApplyDefaults(const Subject& subject, const Subject* old, const CentralDefaults& central,
                        inventory::ClusterView& cluster) {
  const Kind kind = subject.kind();
  if (!Info(kind).defaulted) return {};

  Draft draft(subject.object());
  const bool is_running = old != nullptr && !ChangesDeployer(*old, subject);
  if (is_running) {
    draft.Inherit(old->object());
  } else if (old != nullptr) {
    draft.ForgetEarlier();
  }
  const CentralDefaults& offered = is_running ? kNoDefaults : central;
  if (kind == Kind::kFunction) {
    DefaultFunction(offered, draft);
  } else {
    DefaultKedaKind(subject, offered, draft);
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
