#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "lint/input/settings.h"
#include "lint/render/group.h"

namespace scalegate::lint {

struct RenderedCharts {
  std::vector<Group> groups;  // One for each chart and set of values.
  // The values of charts that are not at hand or did not render, and YAML that may be such values.
  std::vector<Document> unused_values;
  std::set<std::string> subcharts;  // The folders of the charts that were rendered as part of another.
};

// Renders each chart that may make a scaler: with its defaults, with its values files, and as `overlays` and
// the settings release it. What does not render gets a note.
RenderedCharts RenderCharts(Inputs& inputs, std::span<const Group> overlays, const RenderSettings& settings);

}  // namespace scalegate::lint
