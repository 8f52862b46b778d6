#include "validation/triggers/catalog/thresholds.h"

#include "base/go_values.h"
#include "base/text.h"
#include "validation/triggers/catalog/trigger.h"

namespace scalegate::triggers {
namespace {

bool IsActivation(const Parameter& parameter) { return parameter.name().starts_with("activation"); }

std::optional<size_t> FindTarget(const Trigger& trigger) {
  const ScalerSpec& spec = trigger.spec();
  for (const Condition& condition : spec.conditions) {
    if (condition.verb == Condition::Verb::kTarget && !condition.items.empty() &&
        trigger.Holds(condition.guard) == Truth::kYes) {
      return condition.items.front().front().parameter;
    }
  }
  for (size_t index = kFirstOwnParameter; index < spec.parameters.size(); ++index) {
    if (spec.parameters[index].target) return index;
  }
  // Solace's scalers have a metric for each target that is written, and the model has one for each trigger.
  std::vector<size_t> targets;
  for (const size_t index : trigger.written()) {
    const Parameter& parameter = spec.parameters[index];
    if (parameter.name().ends_with("Target") && !IsActivation(parameter) && trigger.Number(index) > 0)
      targets.push_back(index);
  }
  return targets.size() == 1 ? std::optional(targets.front()) : std::nullopt;
}

std::optional<size_t> FindActivation(const Trigger& trigger) {
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  std::optional<size_t> found;
  for (size_t index = kFirstOwnParameter; index < parameters.size(); ++index) {
    if (IsActivation(parameters[index]) && !parameters[index].from.empty() &&
        (!found || trigger.setting(index).written != nullptr))
      found = index;
  }
  return found;
}

scaling::Setting<double> NumberOf(const Trigger& trigger, std::optional<size_t> index) {
  if (!index) return {};
  const Setting& setting = trigger.setting(*index);
  // A TriggerAuthentication could overrule some of these, which is too rare to refuse a simulation for.
  const std::string_view text = setting.written != nullptr ? Trim(setting.written->value.string())
                                : setting.names_variable   ? std::string_view()
                                                           : trigger.spec().parameters[*index].default_value;
  return {ParseGoFloat(text).value_or(0),
          {trigger.FieldOf(*index).path().ToString(), setting.written != nullptr}};
}

}  // namespace

scaling::ReaderContext ModelContext(const ScalerCatalog& catalog, KedaRelease release) {
  const auto read = [&catalog, release](const Subject& owner, const Field& field) -> scaling::Thresholds {
    const ScalerSpec* spec = catalog.Find(field["type"].string(), release);
    if (spec == nullptr) return {};
    ReleaseView view({release});
    Report unused;
    const Trigger trigger(field, *spec, {owner, view}, unused);
    scaling::Thresholds thresholds = {NumberOf(trigger, FindTarget(trigger)),
                                      NumberOf(trigger, FindActivation(trigger))};
    // These two report the pods that they need.
    if (spec->type == "selenium-grid" || spec->type == "forgejo-runner") thresholds.target = {1};
    if (!spec->fixed_metric_type.empty())
      thresholds.fixed_type = spec->fixed_metric_type == "Value" ? scaling::TargetType::kValue
                                                                 : scaling::TargetType::kAverageValue;
    return thresholds;
  };
  return {.release = release, .thresholds = read};
}

}  // namespace scalegate::triggers
