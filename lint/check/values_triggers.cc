#include "lint/check/values_triggers.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "lint/input/ignore_comments.h"
#include "lint/input/placeholders.h"
#include "policy/policy_set.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::lint {
namespace {

// These blame a key that is there for one that is not.
constexpr std::string_view kRulesOnMissingKeys[] = {"trigger-parameter-missing", "trigger-credential-missing",
                                                    "trigger-conflict"};

bool AreTriggers(const Member& member, const triggers::ScalerCatalog& catalog) {
  const std::span<const Value> items = member.value.items();
  const auto is_typed = [](const Value& item) { return item["type"].is_string(); };
  const auto is_known = [&](const Value& item) {
    return item["metadata"].is_object() && catalog.Find(item["type"].string()) != nullptr;
  };
  return Lower(member.key).ends_with("triggers") && std::ranges::all_of(items, is_typed) &&
         std::ranges::any_of(items, is_known);
}

void FindLists(const Value& value, const triggers::ScalerCatalog& catalog, FieldPath& path,
               std::vector<FieldPath>& found) {
  if (value["enabled"] == Value(false) || value["enable"] == Value(false)) return;
  for (size_t index = 0; index < value.items().size(); ++index) {
    path.steps.emplace_back(index);
    FindLists(value.At(index), catalog, path, found);
    path.steps.pop_back();
  }
  for (const Member& member : value.members()) {
    path.steps.emplace_back(member.key);
    AreTriggers(member, catalog) ? found.push_back(path) : FindLists(member.value, catalog, path, found);
    path.steps.pop_back();
  }
}

// With only KEDA's own keys, and its values quoted.
Value AsTrigger(const Value& item) {
  Value trigger = Object{{"type", item["type"]}};
  for (const char* key : {"name", "metricType", "useCachedMetrics"}) {
    if (!item[key].is_null() && item[key] != "") trigger.Set(key, item[key]);
  }
  Object metadata;
  for (const auto& [key, value, position] : item["metadata"].members()) {
    if (value.number() || value.boolean()) metadata.push_back({key, ToJson(value)});
    if (!value.string().empty()) metadata.push_back({key, value});
  }
  trigger.Set("metadata", std::move(metadata));
  return trigger;
}

void CheckList(const FieldPath& list, const admission::Settings& settings, CheckedObject& into) {
  const Manifest& values = *into.manifest;
  Array triggers;
  for (const Value& item : list.Resolve(values.object).items()) triggers.push_back(AsTrigger(item));
  Manifest scaler{.object = Object{{"apiVersion", Info(Kind::kScaledObject).api_version},
                                   {"kind", Info(Kind::kScaledObject).name},
                                   {"metadata", Object{{"name", "values"}}},
                                   {"spec", Object{{"scaleTargetRef", Object{{"name", "values"}}},
                                                   {"minReplicaCount", 1},
                                                   {"triggers", std::move(triggers)}}}},
                  .key = KeyOf(Kind::kScaledObject, values.key.ns, "values"),
                  .source = values.source};
  NotePlaceholders(scaler);
  const Group nothing{.type = Group::Type::kPlain};
  const ResourceIndex no_others;
  OfflineCluster cluster(nothing, {}, no_others);
  for (Finding& finding : CheckObject(scaler, values.key.ns, settings, cluster, std::nullopt).findings) {
    const Value& value = finding.field.Resolve(scaler.object);
    if (!finding.field.StartsWith({{"spec", "triggers"}}) || !value.is_string() ||
        finding.basis != Basis::kObject || std::ranges::count(kRulesOnMissingKeys, finding.rule->id) > 0)
      continue;
    std::vector<FieldPath::Step>& steps = finding.field.steps;
    steps.erase(steps.begin(), steps.begin() + 2);
    steps.insert(steps.begin(), list.steps.begin(), list.steps.end());
    finding.severity = Severity::kWarn;
    finding.edit.reset();
    into.findings.push_back(std::move(finding));
  }
}

}  // namespace

std::vector<CheckedObject> CheckTriggersInValues(std::span<const Document> values,
                                                 const admission::Settings& settings, Inputs& inputs) {
  const policy::PolicySet no_policies;
  const admission::Settings alone{
      .catalog = settings.catalog, .policies = no_policies, .now = settings.now, .keda = settings.keda};
  std::vector<CheckedObject> objects;
  std::set<std::string> files;
  for (const auto& [document, source] : values) {
    if (document["tests"].is_array()) continue;  // The made-up values of a suite of helm-unittest.
    FieldPath root;
    std::vector<FieldPath> lists;
    FindLists(document, settings.catalog, root, lists);
    if (lists.empty()) continue;
    std::vector<Manifest>& own = inputs.derived.emplace_back().manifests;
    own.push_back({.object = document,
                   .key = {.kind = "Values",
                           .ns = inputs.options.default_namespace,
                           .name = std::string(FileName(source->name()))},
                   .source = source});
    ApplyIgnoreComments(*source, own);
    CheckedObject& checked = objects.emplace_back(CheckedObject{&own.front()});
    for (const FieldPath& list : lists) CheckList(list, alone, checked);
    files.insert(source->name());
    inputs.unchecked.erase(source->name());
  }
  if (!files.empty()) {
    inputs.notes.push_back(fmt::format("checked only the triggers in {}, as nothing here renders them",
                                       JoinList(std::vector(files.begin(), files.end()), "and")));
  }
  return objects;
}

}  // namespace scalegate::lint
