#include "tests/support/scenario.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "admission/messages.h"
#include "base/wording.h"
#include "document/yaml/yaml.h"
#include "policy/policy_set.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate {

std::string_view BaseObjectsText();

namespace {

std::vector<Value> Documents(std::string_view text) {
  Result<std::vector<Value>> documents = ParseYaml(text);
  if (!documents) {
    throw std::invalid_argument(
        fmt::format("line {}: {}\n{}", documents.error().position.line, documents.error().message, text));
  }
  return *std::move(documents);
}

}  // namespace

Value Yaml(std::string_view text) { return Documents(text).at(0); }

Value MergePatch(Value base, const Value& patch) {
  if (!patch.is_object()) return patch;
  if (!base.is_object()) base = Object();
  for (const Member& member : patch.members()) {
    if (member.value.is_null()) {
      base.Erase(member.key);
    } else {
      base.Set(member.key, MergePatch(base[member.key], member.value));
    }
  }
  return base;
}

const std::vector<Value>& BaseObjects() {
  static const std::vector<Value> bases = Documents(BaseObjectsText());
  return bases;
}

Value OverBase(std::span<const Value> bases, const Value& object) {
  const auto base = std::ranges::find(bases, object["kind"], [](const Value& each) { return each["kind"]; });
  return base != bases.end() ? MergePatch(*base, object) : object;
}

std::vector<Value> OverBase(std::string_view text) {
  std::vector<Value> objects = Documents(text);
  for (Value& object : objects) object = OverBase(BaseObjects(), object);
  return objects;
}

std::string_view Outcome::Decision() const {
  if (!verdict.allowed()) return "deny";
  return admission::WarningMessages(verdict).empty() ? "allow" : "warn";
}

std::string Outcome::Text() const {
  std::string text;
  for (const Finding& finding : verdict.findings) text += admission::FormatFinding(finding) + "\n";
  return text;
}

std::vector<std::string> Outcome::Brief() const {
  std::vector<std::string> lines;
  for (const Finding& finding : verdict.findings) {
    lines.push_back(
        fmt::format("{} {} {}", Name(finding.severity), finding.rule->id, finding.field.ToString()));
  }
  return lines;
}

Outcome Admit(const std::vector<Value>& objects, ScenarioOptions options) {
  const Value& object = objects.back();
  const ObjectKey key = KeyOf(object);
  const Value* old_object = &Value::Null();
  inventory::Inventory inventory;
  std::vector<Value> policy_objects;
  for (const Value& earlier : std::span(objects).first(objects.size() - 1)) {
    const ObjectKey earlier_key = KeyOf(earlier);
    if (earlier_key == key) old_object = &earlier;
    if (earlier_key.Is(Kind::kScalingPolicy)) policy_objects.push_back(earlier);
    inventory.Put(earlier_key, earlier);
  }
  const policy::PolicySet policies(policy_objects);
  const admission::Settings settings = {triggers::ScalerCatalog::BuiltIn(), policies, options.now, false,
                                        options.keda};
  const auto coverage = options.offline ? inventory::ClusterView::Coverage::kManifests
                                        : inventory::ClusterView::Coverage::kCluster;
  const auto request = [&](const Value& sent) {
    return admission::Request{FindJudgedKind(key.group, key.kind).value(),
                              key.ns,
                              sent,
                              *old_object,
                              options.attributes,
                              options.dry_run,
                              options.offline};
  };

  inventory::ClusterView mutating_view(inventory, coverage);
  admission::Mutation mutation = admission::Mutate(request(object), settings, mutating_view);
  Outcome outcome = {mutation.object.value_or(object), std::move(mutation.patch)};
  for (const auto& [name, reason] : policies.skipped()) {
    if (key != KeyOf(Kind::kScalingPolicy, "", name)) {
      outcome.skipped_policies.push_back(fmt::format("ScalingPolicy {} is invalid: {}", Quote(name), reason));
    }
  }
  inventory::ClusterView validating_view(inventory, coverage);
  outcome.verdict = admission::Validate(request(outcome.stored), settings, validating_view);
  return outcome;
}

Outcome AdmitExample(std::string_view text, ScenarioOptions options) {
  std::vector<Value> objects = OverBase("kind: Namespace\n---\nkind: Deployment");
  for (Value& object : OverBase(text)) objects.push_back(std::move(object));
  return Admit(objects, options);
}

}  // namespace scalegate
