#include "lint/input/ignore_comments.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/yaml/outline.h"
#include "lint/input/settings.h"

namespace scalegate::lint {
namespace {

// Where each comment starts in the text. A `#` in a quoted or block scalar starts none.
std::set<const char*> FindCommentStarts(std::string_view text) {
  std::set<const char*> starts;
  while (!text.empty()) {
    const std::string_view document = text.substr(0, text.find("\n---", 1));
    text.remove_prefix(document.size());
    if (document.find("scalegate:") == std::string_view::npos) continue;
    for (const std::string_view comment :
         yaml::FindComments(document, yaml::ParseOutline(document).value_or(yaml::Outline())))
      starts.insert(comment.data());
  }
  return starts;
}

}  // namespace

std::vector<std::string> ApplyIgnoreComments(const Source& source, std::span<Manifest> manifests) {
  if (source.text().find("scalegate:") == std::string::npos) return {};
  // A reason may follow the rules, after another # or in parentheses.
  static const auto* const comment = new RE2(R"((?:^|\s)#\s*scalegate:\s*ignore\b([^#(]*))");
  const std::set<const char*> comment_starts = FindCommentStarts(source.text());
  std::vector<std::string> notes;
  std::map<uint32_t, std::vector<const Rule*>> documents = {{0, {}}};  // By first line.
  bool has_content = false;  // Comments above a leading `---` belong to the first document.
  uint32_t number = 0;
  for (const std::string_view line : Split(source.text(), '\n')) {
    ++number;
    if (has_content && line.starts_with("---")) documents[number];
    has_content = has_content || (!Trim(line).empty() && !Trim(line).starts_with('#'));
    std::string ids;
    const auto start = comment_starts.lower_bound(line.data());
    const char* const end = line.data() + line.size();
    if (start == comment_starts.end() || *start >= end ||
        !RE2::PartialMatch({*start, static_cast<size_t>(end - *start)}, *comment, &ids))
      continue;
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
