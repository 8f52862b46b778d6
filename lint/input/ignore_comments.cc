#include "lint/input/ignore_comments.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text.h"
#include "base/wording.h"
#include "lint/input/settings.h"

namespace scalegate::lint {

std::vector<std::string> ApplyIgnoreComments(const Source& source, std::span<Manifest> manifests) {
  if (source.text().find("scalegate:") == std::string::npos) return {};
  // A reason may follow the rules, after another # or in parentheses.
  static const auto* const comment = new RE2(R"((?:^|\s)#\s*scalegate:\s*ignore\b([^#(]*))");
  std::vector<std::string> notes;
  std::map<uint32_t, std::vector<const Rule*>> documents = {{0, {}}};  // By first line.
  bool has_content = false;  // Comments above a leading `---` belong to the first document.
  uint32_t number = 0;
  for (const std::string_view line : Split(source.text(), '\n')) {
    ++number;
    if (has_content && line.starts_with("---")) documents[number];
    has_content = has_content || (!Trim(line).empty() && !Trim(line).starts_with('#'));
    std::string ids;
    if (!RE2::PartialMatch({line.data(), line.size()}, *comment, &ids)) continue;
    std::ranges::replace(ids, ',', ' ');
    if (Trim(ids).empty())
      notes.push_back(fmt::format("{}:{}: name the rule to ignore", source.name(), number));
    for (const std::string_view id : Split(Trim(ids), ' ')) {
      if (id.empty()) continue;
      if (const Result<const Rule*> rule = ParseRuleId(id)) {
        documents.rbegin()->second.push_back(*rule);
      } else {
        notes.push_back(fmt::format("{}:{}: {}", source.name(), number, rule.error().message));
      }
    }
  }
  for (Manifest& manifest : manifests)
    manifest.ignored = std::prev(documents.upper_bound(manifest.object.position().line))->second;
  return notes;
}

}  // namespace scalegate::lint
