#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/quantity.h"
#include "base/text.h"
#include "document/json/json.h"
#include "validation/checks.h"
#include "validation/triggers/catalog/metadata_rules.h"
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

constexpr const Rule* kRules[] = {&kInvalidHpa};

}  // namespace

constexpr RuleSet kHpaRules = {.title = "HorizontalPodAutoscaler",
                               .kinds = {Kind::kHorizontalPodAutoscaler},
                               .rules = kRules,
                               .check = CheckHpa};

}  // namespace scalegate::validation
