#include "audit/diagnosis/evidence.h"

#include <algorithm>

#include "base/names.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "base/wording.h"
#include "inventory/ceiling.h"
#include "inventory/scalers.h"
#include "resources/function/function.h"

namespace scalegate::audit {
namespace {

constexpr Seconds kLongestStart = 300;

Subject SubjectOf(const Value& scaler) {
  const ObjectKey key = KeyOf(scaler);
  return Subject(FindKind(key.group, key.kind).value(), key.ns, scaler);
}

bool IsMadeFrom(const Value& child, const Value& parent) {
  const Subject made = SubjectOf(child);
  const Subject maker = SubjectOf(parent);
  if (made.IsManagedHpa()) {
    return maker.kind() == Kind::kScaledObject && made.OwnerName(Kind::kScaledObject) == maker.key().name;
  }
  const std::optional<inventory::Scaler> lower = inventory::CountedScaler(made);
  const std::optional<inventory::Scaler> upper = inventory::CountedScaler(maker);
  return lower && upper && inventory::IsMadeFrom(*lower, *upper);
}

// For one who may not read ScaledObjects, only the name of an HPA's owner links it to the top of its chain.
bool IsMadeThroughUnseen(const Value& child, const Value& parent, std::span<const Value* const> seen) {
  const Subject made = SubjectOf(child);
  if (!made.IsManagedHpa()) return false;
  const ObjectKey owner = KeyOf(Kind::kScaledObject, made.key().ns, made.OwnerName(Kind::kScaledObject));
  if (std::ranges::any_of(seen, [&](const Value* each) { return KeyOf(*each) == owner; })) return false;
  const ObjectKey maker = KeyOf(parent);
  return (maker.Is(Kind::kHttpScaledObject) && owner.name == maker.name) ||
         (maker.Is(Kind::kFunction) &&
          (owner.name == maker.name || owner.name == maker.name + std::string(kKafkaScalerSuffix)));
}

bool IsPaused(const Value* scaler) {
  const std::optional<scaling::Autoscaler> model = ModelOf(*scaler);
  return model && model->paused.value;
}

}  // namespace

Seconds TimeOf(const Value& timestamp) {
  const std::optional<Instant> instant = ParseInstant(timestamp.string());
  return instant ? instant->seconds.time_since_epoch().count() : 0;
}

const Value& Condition(const Value& object, std::string_view type) {
  // Older releases of the HTTP add-on append a Ready condition at each step, so the last one counts.
  const Value* last = &Value::Null();
  for (const Value& condition : object["status"]["conditions"].items()) {
    if (condition["type"].string() == type) last = &condition;
  }
  return *last;
}

Event Event::From(const Value& event) {
  const Value& object = event["involvedObject"];
  const Seconds first = std::max(TimeOf(event["firstTimestamp"]), TimeOf(event["eventTime"]));
  return {
      .object = {.kind = std::string(object["kind"].string()), .name = std::string(object["name"].string())},
      .reason = std::string(event["reason"].string()),
      .message = std::string(event["message"].string()),
      .first = first,
      .last = std::max({first, TimeOf(event["lastTimestamp"]), TimeOf(event["series"]["lastObservedTime"])}),
      .count = std::clamp<int64_t>(
          event["count"].integer().value_or(event["series"]["count"].integer().value_or(1)), 1, INT32_MAX)};
}

void PodTally::Add(const Value& pod, Seconds now) {
  const Value& status = pod["status"];
  if (!pod["metadata"]["deletionTimestamp"].is_null() || status["phase"] == "Succeeded" ||
      status["phase"] == "Failed") {
    return;
  }
  const Seconds created = TimeOf(pod["metadata"]["creationTimestamp"]);
  newest = std::max(newest, created);
  ++existing;
  const Value& readiness = Condition(pod, "Ready");
  if (readiness["status"] == "True") {
    ++ready;
    return;
  }
  const auto note = [&](const std::string& phrase, std::string_view detail) {
    Trouble& trouble = troubles[phrase];
    if (trouble.pods++ == 0) trouble.detail = detail;
  };
  if (const Value& scheduled = Condition(pod, "PodScheduled"); scheduled["status"] == "False")
    return note("cannot be scheduled", scheduled["message"].string());
  for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Value& container : status[list].items()) {
      const Value& waiting = container["state"]["waiting"];
      const std::string_view reason = waiting["reason"].string();
      if (reason.empty() || reason == "ContainerCreating" || reason == "PodInitializing") continue;
      const bool ran_out = container["lastState"]["terminated"]["reason"] == "OOMKilled";
      return note("cannot start (" + Printable(reason, kMaxLabelLength) + ")",
                  ran_out ? "a container was OOMKilled" : waiting["message"].string());
    }
  }
  if (now - std::max(created, TimeOf(readiness["lastTransitionTime"])) > kLongestStart)
    note("failed to become ready in 5m", readiness["message"].string());
}

void Evidence::ChooseScalers(std::span<const Value> scalers, const ObjectKey& preferred) {
  std::vector<const Value*> all;
  for (const Value& each : scalers) {
    const Subject subject = SubjectOf(each);
    if ((subject.target() ? subject.target()->key : subject.key()) == target && !subject.OnlyRoutes())
      all.push_back(&each);
  }
  const auto root_of = [&](const Value* each) {
    for (auto parent = all.begin(); parent != all.end();) {
      const bool is_parent =
          *parent != each && (IsMadeFrom(*each, **parent) || IsMadeThroughUnseen(*each, **parent, all));
      if (is_parent) each = *parent;
      parent = is_parent ? all.begin() : parent + 1;
    }
    return each;
  };
  std::vector<const Value*> roots;
  std::ranges::copy_if(all, std::back_inserter(roots),
                       [&](const Value* each) { return root_of(each) == each; });
  if (roots.empty()) return;
  std::ranges::stable_sort(roots, {}, IsPaused);
  const auto named = std::ranges::find(all, preferred, [](const Value* each) { return KeyOf(*each); });
  const Value* chosen = named != all.end() ? root_of(*named) : roots.front();

  scaler = *chosen;
  for (const Value* each : all) {
    const ObjectKey key = KeyOf(*each);
    if (root_of(each) != chosen) {
      if (root_of(each) == each && !IsPaused(each) && !IsPaused(chosen)) rivals.push_back(key);
    } else if (key.Is(Kind::kHorizontalPodAutoscaler)) {
      hpa = *each;
    } else if (key.Is(Kind::kScaledObject) || key.Is(Kind::kScaledJob)) {
      keda = *each;
    }
  }
}

ObjectKey Evidence::KedaKey() const {
  if (!keda.is_null()) return KeyOf(keda);
  if (hpa.is_null()) return {};
  return KeyOf(Kind::kScaledObject, KeyOf(hpa).ns, SubjectOf(hpa).OwnerName(Kind::kScaledObject));
}

int64_t Evidence::WantedPods() const {
  return target.Is(Kind::kScaledJob) ? std::max(workload->replicas, workload->pods) : workload->replicas;
}

const Event* Evidence::Latest(const ObjectKey& object,
                              std::initializer_list<std::string_view> reasons) const {
  const Event* latest = nullptr;
  for (const Event& event : events) {
    // KEDA cancels a poll that is under way whenever it reconciles, and reports that as a failure.
    if (event.object.kind != object.kind || event.object.name != object.name ||
        std::ranges::count(reasons, event.reason) == 0 || event.message.ends_with("context canceled")) {
      continue;
    }
    if (latest == nullptr || event.last >= latest->last) latest = &event;
  }
  return latest;
}

std::optional<scaling::Autoscaler> ModelOf(const Value& scaler, const scaling::ReaderContext& context) {
  if (scaler.is_null()) return std::nullopt;
  // The cluster has each formula's result, so one that the model cannot evaluate need not stop it.
  Value copy = scaler;
  Value* formula = &copy;
  for (const char* key : {"spec", "advanced", "scalingModifiers", "formula"})
    formula = formula != nullptr ? formula->FindMutable(key) : nullptr;
  if (formula != nullptr && !formula->string().empty()) *formula = "0";
  Result<scaling::Autoscaler> model = scaling::ReadAutoscaler(SubjectOf(copy), context);
  return model ? std::make_optional(*std::move(model)) : std::nullopt;
}

std::optional<size_t> TriggerIndex(std::string_view metric) {
  if (!metric.starts_with('s')) return std::nullopt;
  metric.remove_prefix(1);
  const std::optional<int64_t> index = ParseInteger(TakeDigits(metric));
  return metric.starts_with('-') ? index : std::nullopt;
}

}  // namespace scalegate::audit
