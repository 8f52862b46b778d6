#include "admission/known_faults.h"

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

void KnownFaults::Add(std::span<const Finding> findings, const Value& object) {
  KnownFaults earlier = *this;
  for (const Finding& finding : findings) {
    if (!earlier.Match(finding, object)) faults_.emplace(Identify(finding, object), finding.severity);
  }
}

bool KnownFaults::Match(const Finding& finding, const Value& object) {
  if (faults_.empty()) return false;
  for (auto [known, end] = faults_.equal_range(Identify(finding, object)); known != end; ++known) {
    if (known->second < finding.severity) continue;
    faults_.erase(known);
    return true;
  }
  return false;
}

}  // namespace scalegate::admission
