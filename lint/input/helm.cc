#include "lint/input/helm.h"

namespace scalegate::lint {

std::vector<RenderedPart> SplitHelmOutput(std::string_view text) {
  constexpr std::string_view kMarker = "---\n# Source: ";
  std::vector<RenderedPart> parts = {{"", text}};
  for (size_t at = text.find(kMarker); at != std::string_view::npos; at = text.find(kMarker, at + 1)) {
    const size_t start = at + kMarker.size();
    const size_t end = text.find('\n', start);
    const std::string_view file = text.substr(start, end - start);
    const bool is_template = file.find("/templates/") != std::string_view::npos;
    if ((at > 0 && text[at - 1] != '\n') || end == std::string_view::npos || !is_template) continue;
    parts.back().text.remove_suffix(text.size() - at);
    parts.push_back({file, text.substr(end + 1)});
  }
  return parts;
}

}  // namespace scalegate::lint
