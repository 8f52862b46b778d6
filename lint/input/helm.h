#pragma once

#include <string_view>
#include <vector>

namespace scalegate::lint {

struct RenderedPart {
  std::string_view template_file;  // It starts with the chart's name. Empty before the first template.
  std::string_view text;
};

// Splits the output of `helm template` at its `# Source:` lines, which it leaves out.
std::vector<RenderedPart> SplitHelmOutput(std::string_view text);

}  // namespace scalegate::lint
