#include "policy/label_selector.h"

#include <array>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "policy/rules.h"
#include "policy/typed_fields.h"

namespace scalegate::policy {
namespace {

constexpr std::array<std::string_view, 4> kOperators = {"In", "NotIn", "Exists", "DoesNotExist"};

std::string ReadKey(const Field& field, Part part, Report& report) {
  const std::string_view key = part == Part::kKey ? field.key() : field.string();
  if (!IsQualifiedName(key)) {
    Finding& finding = report.Add(kPolicySelector, field, fmt::format("{} is not a label key", Quote(key)),
                                  R"(write one such as "tier" or "example.com/tier")");
    finding.part = part;
    finding.secrecy = Secrecy::kPublic;
  }
  return std::string(key);
}

std::string ReadValue(const Field& field, Report& report) {
  if (HasType(field, Value::Type::kString, report) && !IsLabelValue(field.string())) {
    report.Add(kPolicySelector, field, fmt::format("no label can have the value {}", Quote(field.string())),
               "use at most 63 letters, digits and inner '-', '_' or '.'");
  }
  return std::string(field.string());
}

LabelSelector::Requirement ReadExpression(const Field& expression, Report& report) {
  const Field values = expression["values"];
  const std::string_view name = expression["operator"].string();
  LabelSelector::Requirement requirement{
      ReadKey(expression["key"], Part::kValue, report), {}, name == "NotIn" || name == "DoesNotExist"};
  for (const Field& value : ReadItems(values, Value::Type::kString, report)) {
    requirement.values.push_back(ReadValue(value, report));
  }

  const bool takes_values = name == "In" || name == "NotIn";
  if (std::ranges::find(kOperators, name) == kOperators.end()) {
    report.Add(kPolicySelector, expression["operator"], fmt::format("{} is not an operator", Quote(name)),
               SuggestChoice(name, kOperators));
  } else if (takes_values && values.value().items().empty()) {
    report.Add(kPolicySelector, values, fmt::format("operator {} has no values to compare with", name),
               fmt::format("list some, or use {}", requirement.negated ? "DoesNotExist" : "Exists"));
  } else if (!takes_values && !requirement.values.empty()) {
    report.Add(kPolicySelector, values, fmt::format("operator {} takes no values", name),
               fmt::format("remove them, or use {}", requirement.negated ? "NotIn" : "In"));
  }
  return requirement;
}

}  // namespace

LabelSelector ReadSelector(const Field& selector, Report& report) {
  LabelSelector result;
  if (!HasType(selector, Value::Type::kObject, report)) return result;
  if (const Field labels = selector["matchLabels"]; HasType(labels, Value::Type::kObject, report)) {
    for (const Member& member : labels.value().members()) {
      const Field label = labels.Child(member);
      result.requirements.push_back({ReadKey(label, Part::kKey, report), {ReadValue(label, report)}});
    }
  }
  for (const Field& expression : ReadItems(selector["matchExpressions"], Value::Type::kObject, report)) {
    result.requirements.push_back(ReadExpression(expression, report));
  }
  return result;
}

}  // namespace scalegate::policy
