#include "lint/check/merger.h"

#include <algorithm>

#include "lint/input/ignore_comments.h"

namespace scalegate::lint {
namespace {

// By a comment in the document of the patch or the values.
bool IsIgnored(const Finding& finding, const Origin& origin) {
  const Location& location = origin.is_in_patch ? origin.location : origin.value;
  if (location.source == nullptr) return false;
  Manifest document;
  document.object.set_position(location.position);
  ApplyIgnoreComments(*location.source, {&document, 1});
  return std::ranges::count(document.ignored, finding.rule) > 0;
}

// Whether the edit, which was worked out on the rendered object, suits the written one.
bool Suits(const Edit& edit, const Resource& resource, const Origin& origin) {
  if (resource.written == resource.manifest) return true;
  return resource.written != nullptr && origin.is_exact && !origin.is_in_patch &&
         edit.field.Resolve(resource.written->object) == edit.field.Resolve(resource.manifest->object);
}

// A patch may renumber a list, so in an overlay only the place tells one item from another.
std::string NameOfField(FieldPath field, const Group& group) {
  if (group.type == Group::Type::kOverlay)
    std::erase_if(field.steps, [](const auto& step) { return std::holds_alternative<size_t>(step); });
  return field.ToString();
}

}  // namespace

Merger::Merged& Merger::ObjectFor(const Resource& resource) {
  if (resource.written != nullptr) return written_[resource.written - inputs_.manifests.data()];
  const Source* source =
      resource.helm_template != nullptr ? resource.helm_template : resource.manifest->source;
  Merged*& found = generated_by_name_[{source, resource.key.kind, resource.key.name}];
  if (found == nullptr) found = &generated_.emplace_back();
  return *found;
}

void Merger::Add(const Group& group, const Resource& resource, CheckedObject checked) {
  Merged& into = ObjectFor(resource);
  // An object is shown in the namespace of its first findings.
  if (resource.written != nullptr && into.checked.findings.empty())
    inputs_.manifests[&into - written_.data()].key.ns = resource.key.ns;
  // Nothing else can hold a manifest that no kustomization lists.
  if (group.type == Group::Type::kPlain || group.type == Group::Type::kUnlisted) {
    into.checked = std::move(checked);
    return;
  }
  if (into.checked.manifest == nullptr) {
    into.checked.manifest = resource.written != nullptr ? resource.written : resource.manifest;
    into.checked.defaulted = checked.stored();
  }
  std::ranges::copy_if(group.patches, std::back_inserter(into.patches),
                       [&](const Patch* patch) { return patch->MayChange(into.checked.manifest->key); });

  std::vector<Origin> origins;
  if (resource.helm_template != nullptr) origins = OriginsInChart(group, resource, checked.findings);
  std::map<Fault, size_t> repeats;
  for (size_t index = 0; index < checked.findings.size(); ++index) {
    Finding& finding = checked.findings[index];
    Origin origin = origins.empty() ? OriginInOverlay(group, resource, finding) : std::move(origins[index]);
    if (!resource.rendered_with.empty()) origin.groups = {resource.rendered_with};
    if (IsIgnored(finding, origin)) continue;
    if (finding.edit && !Suits(*finding.edit, resource, origin)) finding.edit.reset();
    const auto& [source, position] = origin.location;
    Fault fault{source,
                position.line,
                position.column,
                origin.value.source,
                origin.value.position.line,
                finding.rule,
                finding.policy,
                NameOfField(finding.field, group),
                0};
    const size_t earlier = repeats[fault]++;
    std::get<size_t>(fault) = earlier;
    AddFinding(group, fault, std::move(finding), std::move(origin), into);
  }
}

void Merger::AddFinding(const Group& group, const Fault& fault, Finding finding, Origin origin,
                        Merged& into) {
  const auto [entry, is_new] = faults_.try_emplace(
      fault, Shown{&into, into.checked.findings.size(), group.values_from == ValuesFrom::kDefaults});
  Shown& shown = entry->second;
  CheckedObject& object = shown.object->checked;
  if (is_new) {
    object.findings.push_back(std::move(finding));
    object.origins.push_back(std::move(origin));
    return;
  }
  Finding& known = object.findings[shown.index];
  std::vector<std::string>& groups = object.origins[shown.index].groups;
  if (finding.severity > known.severity) {
    known = std::move(finding);
    groups = std::move(origin.groups);
    shown.with_default_values = false;
  } else if (finding.severity == known.severity && !shown.with_default_values) {
    // Other values only inherit a fault of the defaults, so they are not named.
    for (std::string& name : origin.groups) {
      if (std::ranges::count(groups, name) == 0) groups.push_back(std::move(name));
    }
  }
}

std::vector<CheckedObject> Merger::Finish() && {
  std::vector<CheckedObject> objects;
  for (Merged& each : written_) {
    // An edit of a base must suit every overlay, also one that has no finding.
    for (Finding& finding : each.checked.findings) {
      const auto depends = [&](const Patch* patch) { return DependsOn(*patch, *finding.edit); };
      if (finding.edit && std::ranges::any_of(each.patches, depends)) finding.edit.reset();
    }
    if (each.checked.manifest != nullptr) objects.push_back(std::move(each.checked));
  }
  for (Merged& each : generated_) objects.push_back(std::move(each.checked));
  return objects;
}

}  // namespace scalegate::lint
