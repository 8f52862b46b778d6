#include "admission/kept_faults.h"

#include <set>

#include <fmt/core.h>

#include "resources/json.h"

namespace scalegate {
namespace {

std::string Identify(const Finding& finding, const Value& object) {
  std::string identity =
      fmt::format("{} {} {} {} ", finding.rule->id, finding.policy, finding.evidence, finding.message);
  for (const FieldPath::Step& step : finding.field.steps) {
    if (const auto* key = std::get_if<std::string>(&step)) AppendJsonString(identity, *key);
  }
  // A message may leave the value out. A block is not compared: its other fields may change.
  const Value& value = finding.field.Resolve(object);
  if (!value.is_object() && !value.is_array()) AppendJson(identity, value);
  return identity;
}

}  // namespace

void Downgrade(Finding& finding, std::string_view reason) {
  finding.severity = Severity::kWarn;
  finding.message += fmt::format(" ({})", reason);
}

void DowngradeKeptFaults(const std::vector<Finding>& old_findings, const Value& old_object,
                         const Value& object, std::vector<Finding>& findings) {
  // Each old fault excuses one new one: a second copy of a broken trigger is a new fault.
  std::multiset<std::string> old_faults;
  for (const Finding& finding : old_findings) {
    if (finding.severity == Severity::kDeny) old_faults.insert(Identify(finding, old_object));
  }
  for (Finding& finding : findings) {
    if (finding.severity == Severity::kDeny && old_faults.extract(Identify(finding, object))) {
      Downgrade(finding, "allowed because the stored object has this fault too");
    }
  }
}

}  // namespace scalegate
