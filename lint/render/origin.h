#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/render/group.h"

// Takes a finding in a renderer's output back to the line that a person would edit.
namespace scalegate::lint {

struct Origin {
  Location location{};    // In a manifest, a patch or a template.
  bool is_exact = false;  // The field's own value is written there.
  bool is_in_patch = false;
  Location value{};                   // In a chart's values, if one line plainly gives it.
  std::vector<std::string> groups{};  // The overlays, or a chart's sets of values, in which it shows.
};

// The longest start of `field` that the object has.
FieldPath PresentPart(const FieldPath& field, const Value& object);

// For a resource of an overlay.
Origin OriginInOverlay(const Group& group, const Resource& resource, const Finding& finding);

// Whether a patch needs a field that the edit takes away, or finds its object by one that the edit changes.
bool DependsOn(const Patch& patch, const Edit& edit);

// For a resource of a chart, one for each finding.
std::vector<Origin> OriginsInChart(const Group& group, const Resource& resource,
                                   std::span<const Finding> findings);

}  // namespace scalegate::lint
