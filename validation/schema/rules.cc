#include "validation/schema/rules.h"

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "validation/schema/shape_check.h"

namespace scalegate::validation {
namespace {

constexpr Rule kUnknownVersion = {
    .id = "unknown-version",
    .severity = Severity::kWarn,
    .what = "A manifest's apiVersion is not one that scalegate knows for its kind. Checked offline only.",
    .why =
        "The API server refuses a version that it does not serve, such as autoscaling/v2beta2 since "
        "Kubernetes 1.26.",
    .bad = "apiVersion: autoscaling/v2beta2\nkind: HorizontalPodAutoscaler\n",
    .good = "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\n",
};

void CheckMetadata(const Field& metadata, Report& report) {
  if (!metadata.value().is_object()) return;
  const Field name = metadata["name"];
  if (name.string().empty()) {
    if ((!name.present() || name.value().is_string()) && metadata["generateName"].string().empty()) {
      report.Add(kMissingField, name, "the object has no name", "add one");
    }
  } else if (!IsDnsSubdomain(name.string())) {
    report.Add(kSchemaViolation, name, fmt::format("{} is not a valid name", Quote(name.string())),
               "use at most 253 lower-case letters, digits and inner hyphens or dots");
  }
  if (const Field ns = metadata["namespace"]; !ns.string().empty() && !IsDnsLabel(ns.string())) {
    report.Add(kSchemaViolation, ns, fmt::format("{} is not a valid namespace", Quote(ns.string())),
               "use at most 63 lower-case letters, digits and inner hyphens");
  }
  const Field annotations = metadata["annotations"];
  for (const Member& annotation : annotations.value().members()) {
    if (IsQualifiedName(Lower(annotation.key))) continue;
    report
        .Add(kSchemaViolation, annotations.Child(annotation),
             fmt::format("{} is not a valid annotation key",
                         Quote(ShownKey(annotation.key, annotations.key()))),
             "use at most 63 letters, digits and inner \"-_.\", optionally after a domain and a slash")
        .part = Part::kKey;
  }
  const Field labels = metadata["labels"];
  for (const Member& label : labels.value().members()) {
    const bool key_is_valid = IsQualifiedName(label.key);
    if (key_is_valid && IsLabelValue(label.value.string())) continue;
    report
        .Add(kSchemaViolation, labels.Child(label),
             key_is_valid
                 ? fmt::format("{} is not a valid label value", Quote(label.value.string()))
                 : fmt::format("{} is not a valid label key", Quote(ShownKey(label.key, labels.key()))),
             "use at most 63 letters, digits and inner hyphens, underscores or dots")
        .part = key_is_valid ? Part::kValue : Part::kKey;
  }
}

void ReportVersion(const Field& api_version, const KindInfo& kind, Report& report) {
  const std::string version = Quote(api_version.string());
  const std::string fix = fmt::format("use {}", kind.api_version);
  if (api_version.string() == "autoscaling/v2beta1") {
    report.Add(kUnknownVersion, api_version, version + " was removed in Kubernetes 1.25",
               fix + ", where each metric has a target with a type, such as Utilization");
  } else if (api_version.string() == "autoscaling/v2beta2") {
    report.Add(kUnknownVersion, api_version, version + " was removed in Kubernetes 1.26", fix).edit =
        Edit::Set(api_version.path(), kind.api_version);
  } else {
    report.Add(kUnknownVersion, api_version,
               fmt::format("{} is not a known version of {}", version, kind.name), fix);
  }
}

void CheckSchema(const RuleInput& input, Report& report) {
  const Field& root = input.subject.root();
  const KindInfo& kind = Info(input.subject.kind());
  const std::string_view api_version = root.value()["apiVersion"].string();
  const Shape* shape = FindShape(kind.kind, api_version);
  if (shape == nullptr) {
    // A review names its kind beside the object, which then need not.
    if (api_version.empty()) {
      shape = FindShape(kind.kind, kind.api_version);
    } else if (input.offline) {
      ReportVersion(root["apiVersion"], kind, report);
    }
  }
  if (shape != nullptr) CheckShape(input, *shape, report);
  if (input.offline) CheckMetadata(root["metadata"], report);
}

constexpr const Rule* kRules[] = {&kWrongType, &kUnknownField, &kMissingField, &kSchemaViolation,
                                  &kUnknownVersion};

}  // namespace

constexpr RuleSet kSchemaRules = {.title = "Schema",
                                  .kinds = KindSet([](const KindInfo& kind) { return kind.judged; }),
                                  .rules = kRules,
                                  .check = CheckSchema};

}  // namespace scalegate::validation
