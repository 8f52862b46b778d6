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

// A policy's defaults go to a new object, and to a field that an update removes, as a rollback does. A field
// that a running object never had stays absent, since a default would change what runs.
class Offer {
 public:
  // `running` is the stored object, or null for one that starts afresh.
  constexpr Offer(const CentralDefaults& central, const Value* running)
      : central_(central), running_(running) {}

  const CentralDefaults& For(std::string_view path) const {
    return running_ == nullptr || !ValueAt(*running_, path).is_null() ? central_ : kNoDefaults;
  }

 private:
  const CentralDefaults& central_;
  const Value* running_;
};

constexpr Offer kNoOffer(kNoDefaults, nullptr);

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

void DefaultFunction(const Offer& offer, Draft& draft) {
  constexpr std::string_view kMax = "spec.scale.max";
  constexpr std::string_view kPolling = "spec.scale.keda.pollingInterval";
  constexpr std::string_view kCooldown = "spec.scale.keda.cooldownPeriod";
  constexpr std::string_view kTriggers = "spec.scale.keda.triggers";
  constexpr std::string_view kMechanism = "spec.run.kafka.sasl.mechanism";
  MigrateFunction(draft);
  if (ViewFunction(draft).kafka()["sasl"].value().is_object()) {
    draft.ReplaceEmpty(kMechanism, "PLAIN");
    draft.Inject(kMechanism, "PLAIN");
  }
  const CentralDefaults& central = offer.For(kMax);
  // An injected bound overrides Knative's cluster settings, so inject only if "no limit" would be denied.
  if (ViewFunction(draft).deployer() == Deployer::kKnative) {
    const int64_t min = ViewFunction(draft).scale()["min"].integer().value_or(0);
    InjectMaximum(kMax, central.replica_cap ? central.max_replicas : std::nullopt, central.replica_cap, min,
                  draft);
  }
  if (ViewFunction(draft).deployer() != Deployer::kKeda) return;

  const int64_t min = ViewFunction(draft).scale()["min"].integer().value_or(kFunctionDefaultMin);
  draft.Inject("spec.scale.min", kFunctionDefaultMin);
  InjectMaximum(kMax, central.max_replicas.value_or(kFunctionDefaultMax), central.replica_cap, min, draft);
  // A user who added a setting beside the injected trigger relies on it.
  if (!ViewFunction(draft).keda().present() || !draft.Earlier(kTriggers).is_null()) {
    draft.Inject(kTriggers, Array{Object{{"type", "http"}}});
  }
  const Offer& intervals = min == 0 ? offer : kNoOffer;
  if (ViewFunction(draft).ScalesOnKafka())
    InjectInterval(kPolling, intervals.For(kPolling).polling_interval, draft);
  // KEDA takes a cooldown of 0, but func does not.
  const std::optional<int64_t> cooldown = intervals.For(kCooldown).cooldown_period;
  InjectInterval(kCooldown, cooldown > 0 ? cooldown : std::nullopt, draft);
}

void DefaultKedaKind(const Subject& subject, const Offer& offer, Draft& draft) {
  const Bounds bounds = subject.bounds().value();
  const std::string max = bounds.max_field.path().ToString();
  InjectMaximum(max, offer.For(max).max_replicas, offer.For(max).replica_cap, bounds.min, draft);
  // KEDA's webhook warns of intervals that have no effect.
  const Offer& intervals = inventory::ReachesZero(subject) ? offer : kNoOffer;
  const auto inject = [&](std::string_view path, std::optional<int64_t> CentralDefaults::*interval) {
    InjectInterval(path, intervals.For(path).*interval, draft);
  };
  if (subject.kind() == Kind::kHttpScaledObject) {
    inject("spec.scaledownPeriod", &CentralDefaults::cooldown_period);
  } else {
    inject("spec.pollingInterval", &CentralDefaults::polling_interval);
  }
  if (subject.kind() == Kind::kScaledObject) inject("spec.cooldownPeriod", &CentralDefaults::cooldown_period);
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
  const Offer offer(central, is_running ? &old->object() : nullptr);
  if (kind == Kind::kFunction) {
    DefaultFunction(offer, draft);
  } else {
    DefaultKedaKind(subject, offer, draft);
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
