#include "base/names.h"

#include <fmt/core.h>

#include "base/text.h"
#include "inventory/scalers.h"
#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {

constexpr Rule kNameTooLong = {
    .id = "name-too-long",
    .severity = Severity::kDeny,
    .what = "A name too long for the names and labels that are derived from it.",
    .why =
        "KEDA puts a scaler's name in a label, which holds 63 characters. A Function's deployer appends a "
        "suffix, which leaves 44 with an http trigger, 57 with kafka, and 52 with kafka and credentials. "
        "From 2.20, KEDA's own webhook also refuses an HPA name above 63 characters. Its operator takes "
        "one, so that only warns.",
    .bad = "kind: Function\nmetadata: {name: orders-from-the-european-storefront-and-partners}",
    .good = "kind: Function\nmetadata: {name: orders-europe}",
};

namespace {

constexpr Rule kInvalidName = {
    .id = "invalid-name",
    .severity = Severity::kDeny,
    .what = "A name that Kubernetes refuses for an object made from this one.",
    .why =
        "A Function's name also names a Service, which must start with a letter and has no dots. An HPA's "
        "name is a DNS subdomain.",
    .bad = "kind: Function\nmetadata: {name: orders.v2}",
    .good = "kind: Function\nmetadata: {name: orders-v2}",
};

void ReportTooLong(const Field& name, size_t limit, std::string_view reason, Severity severity,
                   Report& report) {
  report
      .Add(kNameTooLong, name,
           fmt::format("the name has {} characters, and {}", name.string().size(), reason),
           fmt::format("use at most {}", limit))
      .RestsOn(limit)
      .severity = severity;
}

// Returns whether the name leaves room for the suffix.
bool CheckSuffix(const Field& name, std::string_view suffix, std::string_view kind, Report& report) {
  const size_t limit = kMaxLabelLength - suffix.size();
  if (name.string().size() <= limit) return true;
  ReportTooLong(name, limit, fmt::format("the {} <name>{} can have only {}", kind, suffix, kMaxLabelLength),
                Severity::kDeny, report);
  return false;
}

void CheckHpaLength(const RuleInput& input, const Field& name, size_t added, Report& report) {
  if (name.string().size() + added <= kMaxLabelLength || !input.release.Since(KedaRelease::k2_20)) return;
  ReportTooLong(name, kMaxLabelLength - added,
                "KEDA's own webhook, where installed, refuses an HPA name of more than 63", Severity::kWarn,
                report);
}

void CheckFunctionName(const RuleInput& input, Report& report) {
  const Field name = input.subject.name();
  const Function function(input.subject.spec());
  if (function.ScalesOnKafka()) {
    const bool fits = function.KafkaNeedsAuthentication()
                          ? CheckSuffix(name, kKafkaAuthSuffix, "TriggerAuthentication", report)
                          : CheckSuffix(name, kKafkaScalerSuffix, "ScaledObject", report);
    if (fits)
      CheckHpaLength(input, name, inventory::kDefaultHpaPrefix.size() + kKafkaScalerSuffix.size(), report);
  } else {
    CheckSuffix(name, function.ScalesOnHttp() ? kBridgeSuffix : "", "Service", report);
  }
  const std::string_view text = name.string();
  if (text.size() <= kMaxLabelLength && !(IsDnsLabel(text) && IsLetter(text.front()))) {
    ReportValue(kInvalidName, name, "cannot name the function's Service",
                "use lower-case letters, digits and inner hyphens, starting with a letter", report);
  }
}

void CheckSubdomain(const Field& name, Report& report) {
  if (IsDnsSubdomain(name.string())) return;
  ReportValue(kInvalidName, name, "is not a name that Kubernetes accepts",
              "use lower-case letters, digits, and inner hyphens or dots", report);
}

void CheckNames(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const Field name = subject.name();
  if (name.string().empty()) return;  // A manifest with generateName.
  if (subject.kind() == Kind::kFunction) return CheckFunctionName(input, report);

  CheckSubdomain(name, report);
  const Field hpa_name = HpaNameField(subject);
  if (!hpa_name.string().empty()) {
    CheckSubdomain(hpa_name, report);
    CheckHpaLength(input, hpa_name, 0, report);
  }
  if (subject.OnlyRoutes()) return;
  if (name.string().size() > kMaxLabelLength) {
    ReportTooLong(name, kMaxLabelLength, "KEDA copies it to a label, whose limit is 63", Severity::kDeny,
                  report);
  } else if (subject.kind() != Kind::kScaledJob && hpa_name.string().empty()) {
    CheckHpaLength(input, name, inventory::kDefaultHpaPrefix.size(), report);
  }
}

constexpr const Rule* kRules[] = {&kInvalidName, &kNameTooLong};

}  // namespace

constexpr RuleSet kNameRules = {
    .title = "Names",
    .kinds = {Kind::kFunction, Kind::kScaledObject, Kind::kScaledJob, Kind::kHttpScaledObject},
    .rules = kRules,
    .check = CheckNames};

}  // namespace scalegate::validation
