#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scalegate::lint {

struct RenderedPart {
  std::string template_file;  // Empty for the text before the first template's.
  std::string_view text;
};

// Splits the output of `helm template` at its `# Source:` lines, which it leaves out. Such a line starts with
// the chart's name, which is replaced with the chart's folder if that is found below the working directory.
std::vector<RenderedPart> SplitHelmOutput(std::string_view text);

}  // namespace scalegate::lint
