#include "lint/input/mentions.h"

#include <algorithm>
#include <cstring>

#include <re2/re2.h>

#include "base/text.h"
#include "resources/kinds.h"

namespace scalegate::lint {
namespace {

// On text like YAML, memmem is several times as fast as string_view::find.
size_t Find(std::string_view text, std::string_view word) {
  const void* found = memmem(text.data(), text.size(), word.data(), word.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

bool Contains(std::string_view text, std::string_view word) {
  return Find(text, word) != std::string_view::npos;
}

void SkipAny(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

// The value in `": "Kind"` or `: &anchor Kind`. Empty if the text does not go on as a key's does.
std::string_view ValueAfterKey(std::string_view text) {
  SkipAny(text, "\"' ");
  if (!text.starts_with(':')) return {};
  SkipAny(text, ": \t\n");
  if (text.starts_with('&') || text.starts_with('!')) {
    text = text.substr(0, 256);
    text.remove_prefix(std::min(text.find_first_of(" \n"), text.size()));
  }
  SkipAny(text, "\"' \t\n");
  return text.substr(0, std::ranges::find_if_not(text, IsAlphanumeric) - text.begin());
}

}  // namespace

Mentions ScanMentions(std::string_view name, std::string_view text) {
  constexpr std::string_view kKey = "kind";
  Mentions mentions;
  std::string_view rest = text;
  for (size_t at = Find(rest, kKey); at != std::string_view::npos; at = Find(rest, kKey)) {
    rest.remove_prefix(at + kKey.size());
    const std::string_view kind = ValueAfterKey(rest);
    if (!kind.empty() && !mentions.kinds.contains(kind)) mentions.kinds.emplace(kind);
  }

  const std::string_view own_group = Info(Kind::kFunction).group();
  const bool has_api_version = Contains(text, "apiVersion");
  const bool has_own_group = has_api_version && Contains(text, own_group);
  for (const KindInfo& info : AllKinds()) {
    // Other projects have a Function and a ScalingPolicy.
    if (!mentions.kinds.contains(info.name)) continue;
    const bool is_foreign = info.group() == own_group && !has_own_group;
    (is_foreign ? mentions.near_miss : (info.judged ? mentions.judged_kind : mentions.cached_kind)) = true;
  }
  const std::string_view file = name.substr(name.rfind('/') + 1);
  mentions.judged_kind = mentions.judged_kind || file == "func.yaml" || file == "func.yml";
  mentions.any_manifest = has_api_version && !mentions.kinds.empty();
  mentions.near_miss = mentions.near_miss || has_own_group ||
                       (has_api_version && (Contains(text, "keda.sh/") || Contains(text, "autoscaling/v"))) ||
                       Contains(text, "\nruntime:") || text.starts_with("runtime:") ||
                       Contains(text, "specVersion:");
  for (const char* kind :
       {"Kustomization", "HelmRelease", "OCIRepository", "Application", "ApplicationSet"}) {
    mentions.gitops = mentions.gitops || (mentions.kinds.contains(kind) &&
                                          (Contains(text, "fluxcd.io/") || Contains(text, "argoproj.io/")));
  }
  const bool may_hold_values = mentions.kinds.contains("ConfigMap") || mentions.kinds.contains("HelmChart") ||
                               (!text.starts_with("apiVersion") && !Contains(text, "\napiVersion"));
  mentions.helm_values = may_hold_values && Contains(text, "riggers");
  return mentions;
}

bool DefinesScaler(std::string_view text) {
  static const auto* const kind = new RE2(
      R"((?:[kK]ind["']?\s*[:=]\s*["']?(?:(?:HTTP)?ScaledObject|ScaledJob|HorizontalPodAutoscaler)\b))"
      R"(|resource\s+"kubernetes_horizontal_pod_autoscaler)");
  static const auto* const target = new RE2("(?:scale|job)TargetRef|scale_target_ref");
  static const auto* const triggers =
      new RE2(R"(triggers:\s*- type: *\S+\s+(?:(?:name|metricType): .*\s+)*metadata:)");
  const re2::StringPiece piece(text.data(), text.size());
  return (RE2::PartialMatch(piece, *kind) && RE2::PartialMatch(piece, *target)) ||
         RE2::PartialMatch(piece, *triggers);
}

bool HasDirectives(std::string_view text) {
  // Those of ytt, and the tokens of Azure Pipelines, read as comments. A condition may span documents.
  static const auto* const directive = new RE2(R"((?m)#@ |: +#\{|^(?:\{%|\{\{)-? *if\b)");
  return (Contains(text, "#@") || Contains(text, "{")) &&
         RE2::PartialMatch({text.data(), text.size()}, *directive);
}

bool IsTemplate(std::string_view text, std::string_view line) {
  // A parser may stop well after the directive that misled it.
  static const auto* const directive =
      new RE2(R"((?m)^[ \t-]*(?:[^\s#"']+:[ \t]+)?(?:\{\{|\{%|<%|%\{)|^[ \t]*\$[{A-Z(]\S*[ \t]*$)");
  static const auto* const expression = new RE2(R"(\{\{|\{%|<%|\$\{)");
  return RE2::PartialMatch({text.data(), text.size()}, *directive) ||
         RE2::PartialMatch({line.data(), line.size()}, *expression);
}

}  // namespace scalegate::lint
