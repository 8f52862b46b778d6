#include <fmt/core.h>

#include "base/wording.h"
#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/function/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kScaleForOtherDeployer = {
    .id = "scale-for-other-deployer",
    .severity = Severity::kDeny,
    .what = "`scale.keda` or `scale.kpa` under a deployer that does not read it.",
    .why = "Only keda reads the first, and only knative the second. The function would not scale as written.",
    .bad = "kind: Function\nspec: {deployer: keda, scale: {kpa: {metric: rps}}}",
    .good = "kind: Function\nspec: {deployer: knative, scale: {kpa: {metric: rps}}}",
};

constexpr Rule kInvalidKpa = {
    .id = "invalid-kpa",
    .severity = Severity::kDeny,
    .what = "A metric, target or utilization that Knative's autoscaler refuses.",
    .why = "The metric is concurrency or rps, the target at least 0.01, and the utilization from 1 to 100.",
    .bad = "kind: Function\nspec: {deployer: knative, scale: {kpa: {target: 0.005}}}",
    .good = "kind: Function\nspec: {deployer: knative, scale: {kpa: {target: 50}}}",
};

constexpr Rule kFunctionTriggers = {
    .id = "function-triggers",
    .severity = Severity::kDeny,
    .what = "A `scale.keda` block that does not have exactly one http or kafka trigger.",
    .why =
        "The deployer builds one scaler, of one of those types. With no `scale.keda` at all, http is the "
        "default.",
    .bad = "kind: Function\nspec: {scale: {keda: {triggers: [{type: cron}]}}}",
    .good = "kind: Function\nspec: {scale: {keda: {triggers: [{type: http}]}}}",
};

constexpr Rule kFunctionTriggerSetting = {
    .id = "function-trigger-setting",
    .severity = Severity::kDeny,
    .what = "A trigger setting that is out of range or belongs to the other type.",
    .why =
        "http takes a targetValue of 1 or more. kafka takes a lagThreshold of 1 or more and an "
        "activationLagThreshold of 0 or more.",
    .bad = "kind: Function\nspec: {scale: {keda: {triggers: [{type: http, lagThreshold: 5}]}}}",
    .good = "kind: Function\nspec: {scale: {keda: {triggers: [{type: http, targetValue: 5}]}}}",
};

constexpr Rule kPollingIgnored = {
    .id = "polling-ignored",
    .severity = Severity::kWarn,
    .what = "A pollingInterval beside an http trigger.",
    .why = "KEDA's HTTP add-on fixes its own interval at 15 seconds.",
    .bad = "kind: Function\nspec: {scale: {keda: {pollingInterval: 5, triggers: [{type: http}]}}}",
    .good = "kind: Function\nspec: {scale: {keda: {triggers: [{type: http}]}}}",
};

void CheckKpa(const Field& kpa, Report& report) {
  CheckChoice(kInvalidKpa, kpa["metric"], "a metric of Knative's autoscaler", {"concurrency", "rps"}, report);
  if (const auto target = kpa["target"].value().number(); target && *target < 0.01) {
    report.Add(kInvalidKpa, kpa["target"], fmt::format("{} is too low", *target), "use 0.01 or more");
  }
  if (const auto share = kpa["utilization"].value().number(); share && (*share < 1 || *share > 100)) {
    report.Add(kInvalidKpa, kpa["utilization"],
               fmt::format("{} is not a percentage that Knative takes", *share),
               "use a number from 1 to 100");
  }
}

void CheckSettings(const Field& trigger, std::string_view type, Report& report) {
  struct Setting {
    std::string_view key;
    std::string_view type;
    int64_t min;
  };
  static constexpr Setting kSettings[] = {
      {"targetValue", "http", 1}, {"lagThreshold", "kafka", 1}, {"activationLagThreshold", "kafka", 0}};
  for (const Setting& setting : kSettings) {
    const Field field = trigger[setting.key];
    if (setting.type == type) {
      CheckRange(kFunctionTriggerSetting, field, setting.min, INT64_MAX, report);
    } else if (field.present()) {
      report.Add(kFunctionTriggerSetting, field,
                 fmt::format("this is a setting of {} triggers, and this trigger is {}", setting.type, type),
                 fmt::format("remove it, or use {}", type == "http" ? "targetValue" : "lagThreshold"));
    }
  }
}

void CheckTriggers(const Field& triggers, Report& report) {
  if (triggers.value().items().empty()) {
    report.Add(kFunctionTriggers, triggers, "scale.keda is set but has no trigger",
               "add {type: http} or {type: kafka}, or remove scale.keda to get http by default");
  }
  bool has_http = false;
  bool has_kafka = false;
  for (const Field& trigger : triggers.items()) {
    const std::string_view type = trigger["type"].string();
    if (type.empty()) {
      report.Add(kFunctionTriggers, trigger["type"], "the trigger has no type", "use \"http\" or \"kafka\"");
    } else if (CheckChoice(kFunctionTriggers, trigger["type"], "a trigger that a Function can have",
                           {"http", "kafka"}, report)) {
      if (std::exchange(type == "http" ? has_http : has_kafka, true)) {
        report
            .Add(kFunctionTriggers, trigger, fmt::format("a second {} trigger would be ignored", type),
                 "remove it")
            .RestsOn(type);
      }
      CheckSettings(trigger, type, report);
    }
  }
  if (has_http && has_kafka) {
    report
        .Add(kFunctionTriggers, triggers, "http and kafka would each need their own scaler on one Deployment",
             "keep one of them, or split the function in two")
        .RestsOn(Array{"http", "kafka"});
  }
}

void CheckKeda(const Function& function, Report& report) {
  const Field keda = function.keda();
  CheckTriggers(keda["triggers"], report);
  CheckRange(kIntervalOutOfRange, keda["cooldownPeriod"], 1, INT32_MAX, report);
  const Field polling = keda["pollingInterval"];
  if (polling.present() && CheckRange(kIntervalOutOfRange, polling, 1, INT32_MAX, report) &&
      function.ScalesOnHttp() && !function.ScalesOnKafka()) {
    report.Add(kPollingIgnored, polling, "the HTTP add-on always polls every 15 seconds", "remove it");
  }
}

void CheckScale(const RuleInput& input, Report& report) {
  const Function function(input.subject.spec());
  if (function.deployer() == Deployer::kUnknown) return;
  const auto is_read = [&](const Field& block, std::string_view reader) {
    const std::string_view deployer = function.deployer_name();
    if (block.present() && deployer != reader) {
      report
          .Add(kScaleForOtherDeployer, block,
               fmt::format("only the {} deployer reads this, and the deployer is {}{}", reader, deployer,
                           function.deployer_field().string().empty() ? " by default" : ""),
               fmt::format("remove it, or set {} to \"{}\"", input.FieldName("spec.deployer"), reader))
          .RestsOn(deployer);
    }
    return block.present() && deployer == reader;
  };
  if (is_read(function.keda(), "keda")) CheckKeda(function, report);
  if (const Field kpa = function.scale()["kpa"]; is_read(kpa, "knative")) CheckKpa(kpa, report);
}

constexpr const Rule* kRules[] = {&kScaleForOtherDeployer, &kInvalidKpa, &kFunctionTriggers,
                                  &kFunctionTriggerSetting, &kPollingIgnored};

}  // namespace

constexpr RuleSet kFunctionScaleRules = {
    .title = "Function: scale", .kinds = {Kind::kFunction}, .rules = kRules, .check = CheckScale};

}  // namespace scalegate::validation
