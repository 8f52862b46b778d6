#include "validation/triggers/ignored_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/wording.h"
#include "resources/edits.h"

namespace scalegate::triggers {

constexpr Rule kTriggerKeyIgnored = {
    .id = "trigger-key-ignored",
    .severity = Severity::kWarn,
    .what =
        "A trigger's metadata has a key that its scaler does not read on this KEDA release, or will not on a "
        "later one.",
    .why = "KEDA silently ignores it, so a default applies in place of what was meant.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, lagTreshold: "50"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, lagThreshold: "50"})",
};

namespace {

constexpr std::string_view kTriggerFields[] = {"metricType", "name", "authenticationRef", "useCachedMetrics"};
constexpr std::string_view kSpecFields[] = {"pollingInterval", "cooldownPeriod",  "initialCooldownPeriod",
                                            "minReplicaCount", "maxReplicaCount", "idleReplicaCount",
                                            "fallback"};
// Before 2.14 most scalers took it, to name the metric in the HPA. It never changed what they measure.
constexpr std::string_view kHarmlessKey = "metricName";

// Why a key is ignored. `why` follows "the kafka scaler".
struct Diagnosis {
  std::string why;
  std::string fix;
  std::optional<Edit> edit{};
};

// What the release makes of the key, if it reads it.
const Parameter* ReadAs(const ScalerSpec& spec, std::string_view key) {
  const auto meaning = spec.keys.find(key);
  if (meaning == spec.keys.end() || !spec.releases.Contains(spec.release)) return nullptr;
  const Parameter& parameter = spec.parameters[meaning->second.parameter];
  return meaning->second.names_variable || parameter.removed.empty() ? &parameter : nullptr;
}

// For a key that the scaler knows, but not in this form.
std::optional<Diagnosis> WrongSource(const ScalerSpec& spec, std::string_view key) {
  const bool names_variable = key.ends_with(kFromEnv);
  const std::string_view name = names_variable ? key.substr(0, key.size() - kFromEnv.size()) : key;
  const size_t index = spec.FindParameter(name).value_or(0);
  const Parameter& parameter = spec.parameters[index];
  if (parameter.from.empty() || std::ranges::count(parameter.names, name) == 0) return std::nullopt;
  std::string fix;
  if (parameter.ComesFrom(Source::kEnv)) fix = fmt::format("name a variable in {}{}", name, kFromEnv);
  if (parameter.ComesFrom(Source::kMetadata) && !parameter.secret)
    fix = fmt::format("write the value itself in {}", name);
  if (parameter.ComesFrom(Source::kAuth)) {
    fix += fmt::format("{}supply {} from a TriggerAuthentication", fix.empty() ? "" : ", or ", name);
  }
  return Diagnosis{
      fmt::format("does not read {} from {}", name, names_variable ? "the environment" : "metadata"),
      fix.empty() ? "remove it" : fix};
}

// Targets, thresholds of activation and modes of authentication go by a different name in almost every
// scaler.
bool HaveSameRole(const Parameter& ours, const Parameter& theirs) {
  const auto activates = [](const Parameter& parameter) {
    return parameter.name().starts_with("activation");
  };
  const auto picks_mode = [](const Parameter& parameter) {
    return parameter.name() == "sasl" || parameter.name().starts_with("authMode");
  };
  return (ours.target && theirs.target) || (activates(ours) && activates(theirs)) ||
         (picks_mode(ours) && picks_mode(theirs)) || (ours.address && ours.required && theirs.address);
}

// Works out what one key of a trigger's metadata was meant to be.
class KeyDiagnoser {
 public:
  KeyDiagnoser(const Trigger& trigger, const Member& member, const ScalerCatalog& catalog)
      : trigger_(trigger),
        spec_(trigger.spec()),
        catalog_(catalog),
        key_(member.key),
        field_(trigger.metadata().Child(member)) {}

  // Nothing if the key needs no warning.
  std::optional<Diagnosis> Diagnose() const {
    for (KedaRelease later = Next(spec_.release); later <= kNewestRelease; later = Next(later)) {
      if (const Parameter* parameter = ReadAs(*catalog_.Find(spec_.type, later), key_)) {
        if (key_ == kHarmlessKey || KeepsTodaysBehavior(*parameter)) return std::nullopt;
        return NotReadYet(*parameter, later);
      }
    }
    for (KedaRelease earlier = Previous(spec_.release); earlier >= kOldestRelease;
         earlier = Previous(earlier)) {
      if (const Parameter* parameter = ReadAs(*catalog_.Find(spec_.type, earlier), key_))
        return parameter->harmless ? std::nullopt : std::optional(NoLongerRead(*parameter, Next(earlier)));
    }
    if (key_ == kHarmlessKey || (spec_.free_form_prefix && key_.starts_with(*spec_.free_form_prefix)))
      return std::nullopt;
    if (auto diagnosis = WrongSource(spec_, key_)) return diagnosis;
    return NeverRead();
  }

  Diagnosis NoLongerRead(const Parameter& parameter, KedaRelease first) const {
    const std::string why = fmt::format("ignores {} from KEDA {} on", Quote(key_), Name(first));
    if (!parameter.replaced_by.empty() && !IsSet(parameter.replaced_by))
      return Renaming(why, parameter.replaced_by);
    const auto other_source = WrongSource(spec_, key_);
    return {why, other_source && first <= spec_.release ? other_source->fix : SeeKeys()};
  }

 private:
  // Whether the key, set ahead of an upgrade, holds off a default that the upgrade changes.
  bool KeepsTodaysBehavior(const Parameter& later) const {
    const std::optional<size_t> index = spec_.FindParameter(later.id);
    return index && field_.string() != later.default_value &&
           field_.string() == spec_.parameters[*index].default_value;
  }

  Diagnosis NotReadYet(const Parameter& parameter, KedaRelease first) const {
    const std::string why = fmt::format("ignores {} before KEDA {}", Quote(key_), Name(first));
    for (const std::string& name : parameter.names) {
      const std::string spelling = name + std::string(key_.ends_with(kFromEnv) ? kFromEnv : "");
      if (ReadAs(spec_, spelling) != nullptr && !IsSet(spelling)) return Renaming(why, spelling);
    }
    const auto other_source = WrongSource(spec_, key_);
    return {why, other_source ? other_source->fix : "upgrade KEDA, or remove it"};
  }

  Diagnosis NeverRead() const {
    const std::string ignores = "ignores " + Quote(ShownKey(key_));
    if (std::ranges::count(kTriggerFields, key_) > 0) {
      const bool movable =
          key_ == "metricType" && !trigger_.field()[key_].present() && !trigger_.context().in_scaled_job;
      return {
          ignores + " inside metadata", "move it out, to the level of type",
          movable ? std::optional(Edit::Move(field_.path(), trigger_.field()[key_].path())) : std::nullopt};
    }
    if (std::ranges::count(kSpecFields, key_) > 0)
      return {ignores + " inside metadata", fmt::format("move it up to spec.{}", key_)};

    std::vector<std::string_view> keys;
    std::vector<std::string_view> taken;
    for (const auto& [name, meaning] : spec_.keys) {
      if (ReadAs(spec_, name) != nullptr) keys.push_back(name);
      const Setting& setting = trigger_.setting(meaning.parameter);
      if (setting.written != nullptr || setting.names_variable) taken.push_back(name);
    }
    std::ranges::sort(keys);
    if (const auto nearest = NearestMatch(key_, keys, taken)) {
      const bool is_sole = SoleNearMiss(key_, keys, taken) == nearest && !IsSet(*nearest);
      return {ignores, fmt::format("did you mean {}?", Quote(*nearest)),
              is_sole ? std::optional(Edit::Rename(field_.path(), std::string(*nearest))) : std::nullopt};
    }
    if (const auto completion = SoleCompletion(keys, taken))
      return {ignores, fmt::format("did you mean {}?", Quote(*completion))};
    if (const auto counterpart = Counterpart(taken))
      return {ignores + ", which is another scaler's key",
              fmt::format("did you mean {}?", Quote(*counterpart))};
    return {ignores, SeeKeys()};
  }

  // The one key that continues this one with another word, as databaseIndex does database.
  std::optional<std::string_view> SoleCompletion(std::vector<std::string_view> keys,
                                                 std::span<const std::string_view> taken) const {
    std::erase_if(keys, [&](std::string_view key) {
      return !key.starts_with(key_) || key.ends_with(kFromEnv) || key.size() == key_.size() ||
             key[key_.size()] < 'A' || key[key_.size()] > 'Z';
    });
    return keys.size() == 1 && std::ranges::count(taken, keys.front()) == 0 ? std::optional(keys.front())
                                                                            : std::nullopt;
  }

  std::optional<std::string_view> Counterpart(std::span<const std::string_view> taken) const {
    for (const std::string_view type : catalog_.types()) {
      // One release is enough, and spares reading the whole catalog for each.
      const Parameter* theirs = ReadAs(*catalog_.Find(type), key_);
      if (theirs == nullptr) continue;
      for (const Parameter& ours : spec_.parameters) {
        if (ReadAs(spec_, ours.name()) == &ours && ours.replaced_by.empty() && HaveSameRole(ours, *theirs) &&
            std::ranges::count(taken, ours.name()) == 0)
          return ours.name();
      }
    }
    return std::nullopt;
  }

  Diagnosis Renaming(std::string why, const std::string& key) const {
    if (WeakensSecurity(key, field_.value()))
      return {std::move(why),
              fmt::format("remove it, or rename it to {} to switch that protection off", key)};
    return {std::move(why), "rename it to " + key, Edit::Rename(field_.path(), key)};
  }
  std::string SeeKeys() const {
    return fmt::format("remove it, or see its keys with `scalegate explain {}`", spec_.type);
  }
  bool IsSet(std::string_view key) const { return trigger_.metadata().value().FindMember(key) != nullptr; }

  const Trigger& trigger_;
  const ScalerSpec& spec_;
  const ScalerCatalog& catalog_;
  std::string_view key_;
  Field field_;
};

Finding& Warn(Trigger& trigger, const Member& member, Diagnosis diagnosis) {
  Finding& finding = trigger.AddFinding(kTriggerKeyIgnored, trigger.metadata().Child(member),
                                        fmt::format("the {} scaler {}", trigger.spec().type, diagnosis.why),
                                        std::move(diagnosis.fix));
  finding.part = Part::kKey;
  finding.edit = std::move(diagnosis.edit);
  return finding;
}

}  // namespace

void CheckIgnoredKeys(Trigger& trigger, const ScalerCatalog& catalog, size_t& budget) {
  const ScalerSpec& spec = trigger.spec();
  for (const Member* member : trigger.other_keys()) {
    if (budget == 0) return;
    if (auto diagnosis = KeyDiagnoser(trigger, *member, catalog).Diagnose()) {
      --budget;
      Warn(trigger, *member, *std::move(diagnosis));
    }
  }
  // A key that a later release refuses is denied there, which the pipeline turns into a warning here.
  for (const size_t index : trigger.written()) {
    const Parameter& parameter = spec.parameters[index];
    const Setting& setting = trigger.setting(index);
    if (setting.reported || parameter.harmless || parameter.removed_in) continue;
    if (parameter.releases.until < kNewestRelease &&
        ReadAs(*catalog.Find(spec.type, Next(parameter.releases.until)), setting.written->key) == nullptr) {
      Warn(trigger, *setting.written,
           KeyDiagnoser(trigger, *setting.written, catalog)
               .NoLongerRead(parameter, Next(parameter.releases.until)))
          .RestsOn("still read");  // So that an audit lists the upgrade after which it is not.
    }
  }
}

}  // namespace scalegate::triggers
