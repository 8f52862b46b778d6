#include "admission/kept_faults.h"

#include <fmt/core.h>

#include "document/json/json.h"

namespace scalegate::admission {
namespace {

std::string Identify(const Finding& finding, const Value& object) {
  std::string identity = fmt::format("{} {} {} ", finding.rule->id, finding.policy, ToJson(finding.values));
  for (const FieldPath::Step& step : finding.field.steps) {
    if (const auto* key = std::get_if<std::string>(&step)) AppendJsonString(identity, *key);
  }
  // A block is not compared: its other fields may change.
  const Value& value = finding.field.Resolve(object);
  if (!value.is_object() && !value.is_array()) AppendJson(identity, value);
  return identity;
}

}  // namespace

void Downgrade(Finding& finding, std::string_view reason) {
  finding.severity = Severity::kWarn;
  finding.message += fmt::format(" ({})", reason);
}

void OldFaults::Add(const std::vector<Finding>& findings, const Value& object) {
  std::multiset<std::string> unmatched = faults_;
  for (const Finding& finding : findings) {
    if (finding.severity != Severity::kDeny) continue;
    std::string fault = Identify(finding, object);
    if (!unmatched.extract(fault)) faults_.insert(std::move(fault));
  }
}

void OldFaults::DowngradeExistingFaults(std::vector<Finding>& findings, const Value& object) && {
  for (Finding& finding : findings) {
    if (finding.severity == Severity::kDeny && faults_.extract(Identify(finding, object))) {
      Downgrade(finding, "allowed because the stored object has this fault too");
    }
  }
}

}  // namespace scalegate::admission
