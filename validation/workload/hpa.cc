#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/quantity.h"
#include "base/text.h"
#include "document/json/json.h"
#include "validation/checks.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/queries/metric_name.h"
#include "validation/workload/rules.h"

// What the API server checks in an HPA beyond its shape. In a cluster it answers first, so this serves
// `check`.
namespace scalegate::validation {
namespace {

constexpr Rule kInvalidHpa = {
    .id = "invalid-hpa",
    .severity = Severity::kDeny,
    .what = "An HPA whose metrics, names or minimum the API server refuses.",
    .why =
        "A metric has the one block that its type names, with a positive target of a sort that the block "
        "takes. A minimum of 0 needs an Object or External metric, whatever the feature gates.",
    .bad = "kind: HorizontalPodAutoscaler\nspec: {minReplicas: 0}",
    .good = "kind: HorizontalPodAutoscaler\nspec: {minReplicas: 1}",
};

constexpr Rule kHpaTargetType = {
    .id = "hpa-target-type",
    .severity = Severity::kWarn,
    .what = "An HPA's target has one type and the amount of another.",
    .why =
        "The API server takes it. The controller goes by the amount that is set, or for an Object metric "
        "fails "
        "on every sync.",
    .bad = R"(kind: HorizontalPodAutoscaler
spec: {metrics: [{type: External, external: {metric: {name: jobs}, target: {type: AverageValue, value: "5"}}}]})",
    .good = R"(kind: HorizontalPodAutoscaler
spec: {metrics: [{type: External, external: {metric: {name: jobs}, target: {type: AverageValue, averageValue: "5"}}}]})",
};

struct MetricSource {
  std::string_view type;
  std::string_view key;
  std::string_view other_amount;  // What its target may have in place of averageValue.
  bool takes_both = false;
};

constexpr MetricSource kSources[] = {
    {"Resource", "resource", "averageUtilization"},
    {"ContainerResource", "containerResource", "averageUtilization"},
    {"Pods", "pods", ""},
    {"Object", "object", "value", true},
    {"External", "external", "value"},
};

// The API server puts these names in URLs.
void CheckPathSegment(const Field& name, Report& report) {
  const std::string_view text = name.string();
  if (text != "." && text != ".." && text.find_first_of("/%") == std::string_view::npos) return;
  ReportValue(kInvalidHpa, name, "cannot be part of a URL's path", "write it without \"/\" or \"%\"", report);
}

void CheckAmount(const Field& amount, Report& report) {
  const std::optional<Quantity> quantity = Quantity::Parse(Trim(amount.string()));
  if (amount.value().is_string() ? quantity > Quantity() : amount.value().number().value_or(1) > 0) return;
  report
      .Add(kInvalidHpa, amount, "a target must be a quantity above 0",
           "write it like \"100\", \"500m\" or \"256Mi\"")
      .secrecy = Secrecy::kPublic;
}

// `amount` is the one field of the target that is set.
void CheckTargetType(const MetricSource& source, const Field& target, std::string_view amount,
                     Report& report) {
  const auto type_of = [](std::string_view key) -> std::string_view {
    return key == "averageValue" ? "AverageValue" : key == "value" ? "Value" : "Utilization";
  };
  const Field type = target["type"];
  const bool is_known =
      type.string() == "AverageValue" || type.string() == "Value" || type.string() == "Utilization";
  if (!is_known || type.string() == type_of(amount)) return;
  const std::string_view other = amount == "averageValue" ? source.other_amount : "averageValue";
  const bool can_rename = !other.empty() && type_of(other) == type.string();
  ReportValue(
      kHpaTargetType, type,
      source.takes_both
          ? fmt::format("does not go with {}, so the HPA cannot compute this metric", amount)
          : fmt::format("is ignored: with {} set, the target acts as {}", amount, type_of(amount)),
      fmt::format("{}set type to \"{}\"",
                  can_rename ? fmt::format("rename {} to {}, or ", amount, other) : "", type_of(amount)),
      report);
}

void CheckMetricTarget(const MetricSource& source, const Field& target, Report& report) {
  if (!target.value().is_object()) return;
  const Field average = target["averageValue"];
  const bool has_other = !source.other_amount.empty() && target[source.other_amount].present();
  if (!average.present() && !has_other) {
    report.Add(kInvalidHpa, target,
               fmt::format("the target sets no value that a metric of type {} can use", source.type),
               source.other_amount.empty() ? "set averageValue"
                                           : fmt::format("set {} or averageValue", source.other_amount));
  } else if (average.present() && has_other && !source.takes_both) {
    report
        .Add(kInvalidHpa, average,
             fmt::format("averageValue and {} are mutually exclusive", source.other_amount),
             "keep the one that the target's type names")
        .part = Part::kKey;
  } else {
    CheckAmount(average, report);
    if (average.present() != has_other)
      CheckTargetType(source, target, has_other ? source.other_amount : "averageValue", report);
  }
  CheckAmount(target["value"], report);
}

void CheckContainerResource(const Field& block, Report& report) {
  if (const Field container = block["container"];
      !container.string().empty() && !IsDnsLabel(container.string())) {
    ReportValue(kInvalidHpa, container, "is not a container's name",
                "use lower-case letters, digits and inner hyphens", report);
  }
  const std::string_view name = block["name"].string();
  if (name.find('/') != std::string_view::npos || name.starts_with("hugepages-")) return;
  CheckChoice(kInvalidHpa, block["name"], "a resource of a container", {"cpu", "memory", "ephemeral-storage"},
              report);
}

void CheckUnit(const Field& block, Report& report) {
  const Field average = block["target"]["averageValue"];
  const std::string text = average.value().number() ? ToJson(average.value()) : std::string(average.string());
  if (auto flaw = triggers::DiagnoseAverageValue(block["name"].string(), text))
    report.Add(triggers::kResourceTargetUnit, average, std::move(flaw->why), std::move(flaw->fix));
}

// For the metrics that the HPA takes for a total.
void CheckIsTotal(const Field& block, Report& report) {
  const Field type = block["target"]["type"];
  if (type.string() != "AverageValue" || !block["target"]["averageValue"].present()) return;
  const triggers::Measure measure = triggers::MetricName(block["metric"]["name"].string()).measure();
  if (measure == triggers::Measure::kUnknown) return;
  report.Add(
      triggers::kMetricNotATotal, type,
      fmt::format("by its name the metric is {}, and as an AverageValue the HPA divides that by the replicas",
                  Describe(measure)),
      "use the type \"Value\" with value, or measure a total that the replicas share");
}

void CheckMetric(const Field& metric, Report& report) {
  const auto* source = std::ranges::find(kSources, metric["type"].string(), &MetricSource::type);
  if (source == std::end(kSources)) return;  // The schema rules report it.
  const Field block = metric[source->key];
  if (!block.present()) {
    report.Add(kInvalidHpa, block, fmt::format("a metric of type {} needs this block", source->type),
               "add it, or correct the type");
    return;
  }
  for (const MetricSource& other : kSources) {
    if (&other == source || !metric[other.key].present()) continue;
    report.Add(kInvalidHpa, metric[other.key],
               fmt::format("a metric of type {} cannot have this block", source->type),
               "make it a metric of its own, or remove it");
  }
  CheckMetricTarget(*source, block["target"], report);
  for (const char* path : {"metric.name", "describedObject.kind", "describedObject.name"})
    CheckPathSegment(block.Walk(path), report);
  if (source->type.ends_with("Resource")) CheckUnit(block, report);
  if (source->other_amount == "value") CheckIsTotal(block, report);
  if (source->type == "ContainerResource") CheckContainerResource(block, report);
}

void CheckMinimum(const Subject& subject, Report& report) {
  const Field min = subject.spec()["minReplicas"];
  // autoscaling/v1 keeps such metrics in an annotation.
  if (min.integer() != 0 || subject.annotation("autoscaling.alpha.kubernetes.io/metrics").present()) return;
  const auto needs_no_pods = [](const Value& metric) {
    return metric["type"] == "Object" || metric["type"] == "External";
  };
  if (std::ranges::any_of(subject.spec()["metrics"].value().items(), needs_no_pods)) return;
  report.Add(kInvalidHpa, min, "an HPA can scale to 0 only with an Object or External metric",
             "use 1 or more, or a ScaledObject");
}

void CheckHpa(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  CheckPathSegment(spec["scaleTargetRef"]["name"], report);
  CheckMinimum(input.subject, report);
  // Its metrics have another shape, and the version is reported.
  if (input.subject.object()["apiVersion"] == "autoscaling/v2beta1") return;
  for (const Field& metric : spec["metrics"].items()) CheckMetric(metric, report);
}

constexpr const Rule* kRules[] = {&kInvalidHpa, &kHpaTargetType};

}  // namespace

constexpr RuleSet kHpaRules = {.title = "HorizontalPodAutoscaler",
                               .kinds = {Kind::kHorizontalPodAutoscaler},
                               .rules = kRules,
                               .check = CheckHpa};

}  // namespace scalegate::validation
