#include "scaling/reader.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/duration.h"
#include "base/go_values.h"
#include "base/quantity.h"
#include "base/text.h"
#include "inventory/ceiling.h"
#include "resources/function/function.h"
#include "resources/function/scaler_objects.h"
#include "scaling/measure.h"

namespace scalegate::scaling {
namespace {

using Controller = Autoscaler::Controller;

Origin OriginOf(const Field& field) { return {field.path().ToString(), field.present()}; }

// Each of these fields is an int32 that may not be negative.
Setting<int64_t> Integer(const Field& field, int64_t otherwise) {
  return {std::clamp<int64_t>(field.integer().value_or(otherwise), 0, INT32_MAX), OriginOf(field)};
}

double Amount(const Value& quantity) {
  const std::optional<Quantity> parsed = Quantity::Parse(Trim(quantity.string()));
  return parsed ? parsed->ToDouble() : quantity.number().value_or(0);
}

Setting<Milli> Target(const Field& field) {
  return {ToMilli(Amount(field.value()), kNewestRelease), OriginOf(field)};
}

// `names` are in the order of the enumeration, whose first is the default.
template <typename Enum>
Enum Choice(std::string_view text, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, text);
  return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
}

TargetType TypeOf(const Field& field) {
  return Choice<TargetType>(field.string(), {"AverageValue", "Value", "Utilization"});
}

ScalingRules ReadRules(const Field& field, Seconds window, std::vector<RatePolicy> defaults) {
  ScalingRules rules = {
      .window = Integer(field["stabilizationWindowSeconds"], window),
      .select = {Choice<ScalingRules::Select>(field["selectPolicy"].string(), {"Max", "Min", "Disabled"}),
                 OriginOf(field["selectPolicy"])},
      .tolerance = {field["tolerance"].present() ? Amount(field["tolerance"].value()) : 0.1,
                    OriginOf(field["tolerance"])}};
  for (const Field& policy : field["policies"].items()) {
    rules.policies.push_back({policy["type"].string() == "Percent", Integer(policy["value"], 0).value,
                              Integer(policy["periodSeconds"], 0).value, OriginOf(policy)});
  }
  for (RatePolicy& policy : defaults) policy.origin.field = OriginOf(field["policies"]).field;
  if (rules.policies.empty()) rules.policies = std::move(defaults);
  return rules;
}

void ReadBehavior(const Field& behavior, Autoscaler& scaler) {
  scaler.has_behavior = behavior.present();
  scaler.up = ReadRules(behavior["scaleUp"], 0, {{false, 4, 15}, {true, 100, 15}});
  scaler.down = ReadRules(behavior["scaleDown"], 300, {{true, 100, 15}});
}

std::optional<Milli> FindRequest(const inventory::PodTemplate& pod, const Metric& metric) {
  const auto milli = [](Quantity amount) { return ToMilli(amount.ToDouble(), kNewestRelease); };
  if (const auto whole = pod.requests.find(metric.type);
      whole != pod.requests.end() && metric.container.empty())
    return milli(whole->second);
  Quantity sum;
  for (const auto* containers : {&pod.containers, &pod.init_containers}) {
    for (const inventory::Container& container : *containers) {
      if (containers == &pod.init_containers && !container.is_sidecar) continue;
      if (!metric.container.empty() && container.name != metric.container) continue;
      const auto request = container.requests.find(metric.type);
      if (request == container.requests.end()) return std::nullopt;
      sum = sum + request->second;
    }
  }
  return milli(sum) > 0 ? std::optional(milli(sum)) : std::nullopt;
}

Metric ReadHpaMetric(const Field& field) {
  const std::string_view type = field["type"].string();
  const bool is_resource = type.ends_with("Resource");
  const Field source = field[type == "Resource" ? "resource"
                             : is_resource      ? "containerResource"
                             : type == "Pods"   ? "pods"
                             : type == "Object" ? "object"
                                                : "external"];
  Metric metric = {.name = std::string((is_resource ? source : source["metric"])["name"].string()),
                   .origin = OriginOf(field),
                   .per_pod = is_resource || type == "Pods",
                   .container = std::string(source["container"].string())};
  metric.type = is_resource ? metric.name : Lower(type);
  // Only for an Object does the controller go by target.type. Otherwise it goes by which amount is set.
  const Field target = source["target"];
  if (type == "Object" ? target["type"].string() == "AverageValue" : target["averageValue"].present()) {
    metric.target = Target(target["averageValue"]);
  } else {
    metric.target_type = is_resource ? TargetType::kUtilization : TargetType::kValue;
    metric.target = Target(target[is_resource ? "averageUtilization" : "value"]);
  }
  return metric;
}

void ReadHpa(const Subject& subject, Autoscaler& scaler) {
  ReadBehavior(subject.spec()["behavior"], scaler);
  for (const Field& metric : subject.spec()["metrics"].items())
    scaler.metrics.push_back(ReadHpaMetric(metric));
  if (!scaler.metrics.empty()) return;
  const Field percentage = subject.spec()["targetCPUUtilizationPercentage"];
  const Origin origin = OriginOf(percentage.present() ? percentage : subject.spec()["metrics"]);
  scaler.metrics.push_back({.name = "cpu",
                            .type = "cpu",
                            .origin = origin,
                            .target_type = TargetType::kUtilization,
                            .target = {Integer(percentage, 80).value * 1000, origin},
                            .per_pod = true});
}

// Of an HTTPScaledObject, which has one, or of an InterceptorRoute, which may have both.
std::vector<Metric> ReadHttpMetrics(const Field& spec, const Metric& trigger) {
  constexpr int64_t kDefaultTarget = 100;
  constexpr int64_t kNanos = 1'000'000'000;
  std::vector<Metric> metrics;
  const auto add = [&](const Field& target) -> Metric& {
    Metric& metric = metrics.emplace_back(trigger);
    metric.target = {Integer(target, kDefaultTarget).value * 1000, OriginOf(target)};
    metric.activation = {};
    return metric;
  };
  const Field rate = spec["scalingMetric"]["requestRate"];
  const Field concurrency = spec["scalingMetric"]["concurrency"];
  if (concurrency.present()) add(concurrency["targetValue"]);
  if (rate.present()) {
    const int64_t window = ParseGoDuration(rate["window"].string()).value_or(60 * kNanos);
    add(rate["targetValue"]).window = {std::max<Seconds>(window / kNanos, 1), OriginOf(rate["window"])};
  }
  if (metrics.empty()) add(spec["targetPendingRequests"]);
  if (metrics.size() == 2) {
    metrics[0].name += "-concurrency";
    metrics[1].name += "-rate";
  }
  return metrics;
}

const Value* FindRoute(const Subject& subject, const Field& metadata, const ReaderContext& context) {
  const bool is_new = metadata["interceptorRoute"].present();
  const std::string_view name = metadata[is_new ? "interceptorRoute" : "httpScaledObject"].string();
  if (name.empty() || !context.find_route) return nullptr;
  return context.find_route(
      KeyOf(is_new ? Kind::kInterceptorRoute : Kind::kHttpScaledObject, subject.key().ns, name));
}

std::optional<CronWindow> ReadCronWindow(const Field& metadata) {
  std::optional<CronSchedule> start = ParseCron(Trim(metadata["start"].string()));
  std::optional<CronSchedule> end = ParseCron(Trim(metadata["end"].string()));
  if (!start || !end) return std::nullopt;
  for (CronSchedule* schedule : {&*start, &*end}) {
    if (schedule->zone.empty()) schedule->zone = Trim(metadata["timezone"].string());
  }
  return CronWindow{*start, *end, ParseInteger(Trim(metadata["desiredReplicas"].string())).value_or(0)};
}

std::vector<Metric> ReadTrigger(const Subject& subject, const Field& trigger, const ReaderContext& context) {
  const Field metadata = trigger["metadata"];
  std::string type(trigger["type"].string());
  // No type has a space. What follows one is a line that has lost its colon, and may hold a credential.
  if (const size_t space = type.find_first_of(" \n"); space != std::string::npos)
    type = type.substr(0, space) + "...";
  Metric metric = {.name = trigger["name"].string().empty() ? type : std::string(trigger["name"].string()),
                   .type = type,
                   .origin = OriginOf(trigger),
                   .target_type = TypeOf(trigger["metricType"]),
                   .cached = trigger["useCachedMetrics"].is_true(),
                   .pushes = type == "external-push"};
  if (IsResourceTrigger(type)) {
    if (!metadata["type"].string().empty()) metric.target_type = TypeOf(metadata["type"]);
    metric.per_pod = true;
    metric.target = Target(metadata["value"]);
    metric.container = Trim(metadata["containerName"].string());
  } else if (type == "cron") {
    metric.cron = ReadCronWindow(metadata);
    metric.target = {1000, OriginOf(metadata["desiredReplicas"])};
    metric.activation.origin = OriginOf(metadata["start"]);
  } else if (const Value* route = FindRoute(subject, metadata, context)) {
    return ReadHttpMetrics(Field(*route)["spec"], metric);
  } else if (context.thresholds) {
    const Thresholds thresholds = context.thresholds(subject, trigger);
    metric.target = {ToMilli(thresholds.target.value, context.release), thresholds.target.origin};
    metric.activation = thresholds.activation;
    metric.target_type = thresholds.fixed_type.value_or(metric.target_type);
  }
  if (type == "kafka" || type == "apache-kafka") {
    const auto flag = [&](const char* key) {
      return ParseGoBool(Trim(metadata[key].string())).value_or(false);
    };
    const PartitionCap cap = {
        .only_lagging = flag("limitToPartitionsWithLag"),
        .even = context.release >= KedaRelease::k2_18 && flag("ensureEvenDistributionOfPartitions"),
        .skips_stuck = flag("excludePersistentLag")};
    if (!flag("allowIdleConsumers") || cap.only_lagging || cap.even) metric.kafka = cap;
  }
  return {metric};
}

std::optional<Error> ReadModifiers(const Field& modifiers, Autoscaler& scaler) {
  const auto number = [&](const char* key) { return ParseGoFloat(modifiers[key].string()).value_or(0); };
  const Setting<double> activation = {number("activationTarget"), OriginOf(modifiers["activationTarget"])};
  std::string text(modifiers["formula"].string());
  scaler.sums_triggers = text.empty() && number("target") > 0;
  if (text.empty() && !scaler.sums_triggers) return std::nullopt;
  std::vector<std::string> names;
  for (Metric& metric : scaler.metrics) {
    metric.in_hpa = metric.per_pod && metric.container.empty();
    names.push_back(scaler.sums_triggers ? "t" + std::to_string(names.size()) : metric.name);
    if (scaler.sums_triggers && !metric.per_pod) text += "+" + names.back();
  }
  Result<FormulaProgram> program =
      FormulaProgram::Compile(text, std::vector<std::string_view>(names.begin(), names.end()));
  if (!program) return program.error();
  scaler.formula = *std::move(program);
  // Every release truncates this target.
  scaler.metrics.push_back(
      {.name = scaler.sums_triggers ? "sum" : "formula",
       .type = "formula",
       .origin = OriginOf(modifiers["formula"]),
       .target_type = TypeOf(modifiers["metricType"]),
       .target = {ToMilli(number("target"), kOldestRelease), OriginOf(modifiers["target"])},
       .activation = activation});
  if (scaler.fallback) scaler.fallback->counts_failures = ParseInteger(modifiers["target"].string()) > 0;
  return std::nullopt;
}

// A value that is no boolean counts as true.
Setting<bool> Annotation(const Subject& subject, std::string_view key) {
  const Field field = subject.annotation(key);
  return {field.present() && ParseGoBool(field.string()).value_or(true), OriginOf(field)};
}

void ReadAnnotations(const Subject& subject, Autoscaler& scaler) {
  scaler.paused = Annotation(subject, kPausedAnnotation);
  if (scaler.is_job()) return;
  if (const Field count = subject.annotation(kPausedReplicasAnnotation); count.present()) {
    scaler.paused = {true, OriginOf(count)};
    if (const auto number = ParseInteger(count.string()); number >= 0 && number <= INT32_MAX)
      scaler.paused_replicas = number;
  }
  if (scaler.release < KedaRelease::k2_18) return;
  scaler.forced_active = Annotation(subject, "autoscaling.keda.sh/force-activation");
  scaler.paused_in = Annotation(subject, "autoscaling.keda.sh/paused-scale-in");
  scaler.paused_out = Annotation(subject, "autoscaling.keda.sh/paused-scale-out");
  if (scaler.paused_in.value) scaler.down.select = {ScalingRules::Select::kDisabled, scaler.paused_in.origin};
  if (scaler.paused_out.value) scaler.up.select = {ScalingRules::Select::kDisabled, scaler.paused_out.origin};
  scaler.has_behavior |= scaler.paused_in.value || scaler.paused_out.value;
}

void ReadScaledObject(const Field& spec, Autoscaler& scaler) {
  ReadBehavior(spec.Walk("advanced.horizontalPodAutoscalerConfig.behavior"), scaler);
  scaler.cooldown = Integer(spec["cooldownPeriod"], 300);
  scaler.initial_cooldown = Integer(spec["initialCooldownPeriod"], 0);
  if (spec["idleReplicaCount"].present()) scaler.idle = Integer(spec["idleReplicaCount"], 0);
  if (const Field fallback = spec["fallback"]; fallback.present()) {
    const std::string_view behavior =
        scaler.release >= KedaRelease::k2_17 ? fallback["behavior"].string() : "";
    scaler.fallback = {
        Integer(fallback["failureThreshold"], 0).value, Integer(fallback["replicas"], 0),
        Choice<Fallback::Behavior>(behavior, {"static", "currentReplicas", "currentReplicasIfHigher",
                                              "currentReplicasIfLower", "scalingModifiers"})};
  }
}

JobStrategy ReadStrategy(const Field& field, KedaRelease release) {
  using Type = JobStrategy::Type;
  auto type = Choice<Type>(field["strategy"].string(), {"default", "custom", "accurate", "eager"});
  const std::optional<double> share = ParseGoFloat(field["customScalingRunningJobPercentage"].string());
  if ((type == Type::kCustom && !share) || (type == Type::kEager && release < KedaRelease::k2_15))
    type = Type::kDefault;
  return {{type, OriginOf(field["strategy"])},
          Choice<JobStrategy::Combine>(field["multipleScalersCalculation"].string(),
                                       {"max", "min", "avg", "sum"}),
          std::clamp<int64_t>(field["customScalingQueueLengthDeduction"].integer().value_or(0), INT32_MIN,
                              INT32_MAX),
          share && std::isfinite(*share) ? *share : 0};
}

void NumberNamesakes(std::vector<Metric>& metrics) {
  std::map<std::string, std::vector<Metric*>> by_name;
  for (Metric& metric : metrics) by_name[metric.name].push_back(&metric);
  for (const auto& [name, namesakes] : by_name) {
    for (size_t index = 0; namesakes.size() > 1 && index < namesakes.size(); ++index)
      namesakes[index]->name += "-" + std::to_string(index + 1);
  }
}

// For the kinds that make a ScaledObject, and give their users no say in its HPA.
void ForgetBehaviorFields(Autoscaler& scaler) {
  for (ScalingRules* rules : {&scaler.up, &scaler.down}) {
    rules->window.origin = rules->tolerance.origin = {};
    for (RatePolicy& policy : rules->policies) policy.origin = {};
  }
}

void ReadHttpScaledObject(const Field& spec, Autoscaler& scaler) {
  ReadBehavior(Field(Value::Null()), scaler);
  ForgetBehaviorFields(scaler);
  scaler.polling = {15};
  scaler.cooldown = Integer(spec["scaledownPeriod"], 300);
  scaler.initial_cooldown = Integer(spec["initialCooldownPeriod"], 0);
  scaler.metrics = ReadHttpMetrics(
      spec, {.name = "http", .type = "http", .origin = OriginOf(spec["scalingMetric"]), .pushes = true});
}

// Reads the object that the Function makes, and names the Function's own fields in its place.
Result<Autoscaler> ReadFunction(const Subject& subject, const ReaderContext& context) {
  const std::vector<Value> made = ScalerObjects(subject, "");
  if (made.empty()) return Error{"KEDA does not scale it"};
  const Function function(subject.spec());
  const bool is_kafka = function.ScalesOnKafka();
  Result<Autoscaler> scaler = ReadAutoscaler(
      Subject(is_kafka ? Kind::kScaledObject : Kind::kHttpScaledObject, subject.key().ns, made.back()),
      context);
  if (!scaler) return scaler;
  scaler->key = subject.key();
  ForgetBehaviorFields(*scaler);
  scaler->min.origin = OriginOf(subject.bounds()->min_field);
  scaler->max.origin = OriginOf(subject.bounds()->max_field);
  scaler->ceiling.origin = scaler->max.origin;
  scaler->cooldown.origin = OriginOf(function.keda()["cooldownPeriod"]);
  scaler->initial_cooldown.origin = {};
  Metric& metric = scaler->metrics.front();
  const Field trigger = function.FindTrigger(metric.type).value_or(function.keda()["triggers"].At(0));
  metric.origin = OriginOf(trigger);
  metric.target.origin = OriginOf(trigger[is_kafka ? "lagThreshold" : "targetValue"]);
  metric.window.origin = {};
  if (is_kafka) {
    scaler->polling.origin = OriginOf(function.keda()["pollingInterval"]);
    metric.activation.origin = OriginOf(trigger["activationLagThreshold"]);
  }
  return scaler;
}

}  // namespace

Result<Autoscaler> ReadAutoscaler(const Subject& subject, const ReaderContext& context) {
  const Kind kind = subject.kind();
  if (kind == Kind::kFunction) return ReadFunction(subject, context);
  const std::optional<Bounds> bounds = subject.bounds();
  if (!bounds) return Error{"it is not a scaler"};
  if (subject.OnlyRoutes()) return Error{"it only routes, and leaves scaling to a ScaledObject"};
  const Field& spec = subject.spec();
  Autoscaler scaler = {.key = subject.key(),
                       .target = subject.target() ? subject.target()->key : subject.key(),
                       .controller = kind == Kind::kHorizontalPodAutoscaler ? Controller::kHpa
                                     : kind == Kind::kScaledJob             ? Controller::kScaledJob
                                                                            : Controller::kScaledObject,
                       .release = context.release,
                       .min = Integer(bounds->min_field, bounds->min),
                       .max = Integer(bounds->max_field, bounds->max),
                       .polling = Integer(spec["pollingInterval"], 30)};
  const inventory::PodCount ceiling = inventory::FindCeiling(subject).value().active;
  scaler.ceiling = {ceiling.pods, OriginOf(ceiling.field)};
  scaler.polling.value = std::max<Seconds>(scaler.polling.value, 1);
  for (const Field& trigger : subject.triggers().items()) {
    for (Metric& metric : ReadTrigger(subject, trigger, context)) scaler.metrics.push_back(std::move(metric));
  }
  if (kind == Kind::kHorizontalPodAutoscaler) {
    ReadHpa(subject, scaler);
  } else if (kind == Kind::kHttpScaledObject) {
    ReadHttpScaledObject(spec, scaler);
  } else if (kind == Kind::kScaledJob) {
    scaler.strategy = ReadStrategy(spec["scalingStrategy"], context.release);
  } else {
    ReadScaledObject(spec, scaler);
    if (auto error = ReadModifiers(spec["advanced"]["scalingModifiers"], scaler)) return *error;
  }
  if (kind != Kind::kHorizontalPodAutoscaler) ReadAnnotations(subject, scaler);
  for (Metric& metric : scaler.metrics) {
    if (metric.per_pod && context.pod != nullptr) metric.request = FindRequest(*context.pod, metric);
  }
  if (scaler.metrics.empty()) return Error{"it has no trigger"};
  NumberNamesakes(scaler.metrics);
  return scaler;
}

}  // namespace scalegate::scaling
