#include "admission/messages.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::admission {
namespace {

constexpr size_t kMaxListedDenials = 20;
constexpr size_t kMaxLineCharacters = 1000;
// A request has 4096 characters for the warnings of every source. Past that, the API server cuts them all.
constexpr size_t kWarningBudget = 3000;

// Flux takes these words for a field that cannot change, and deletes the live object. Users' text may hold
// them.
std::string Defuse(std::string text) {
  for (const std::string_view phrase : {"is immutable", "immutable field"}) {
    for (size_t at = text.find(phrase); at != std::string::npos; at = text.find(phrase, at))
      text[at + phrase.find(' ')] = '-';
  }
  return text;
}

size_t CountOf(Severity severity, const Verdict& verdict) {
  return std::ranges::count(verdict.findings, severity, &Finding::severity);
}

}  // namespace

std::string FormatFinding(const Finding& finding) {
  std::string text = finding.field.ToString();
  text.append(text.empty() ? "" : ": ").append(finding.message);
  if (!finding.fix.empty()) text.append("; ").append(finding.fix);
  return Defuse(
      fmt::format("{} [{}]{}", Printable(text, kMaxLineCharacters), finding.rule->id,
                  finding.policy.empty() ? "" : fmt::format(" (ScalingPolicy {})", Quote(finding.policy))));
}

std::string DenialMessage(const Verdict& verdict) {
  const size_t denials = CountOf(Severity::kDeny, verdict);
  std::string message = Defuse(
      fmt::format("{} has {}:", verdict.key.ToString(), Count(static_cast<int64_t>(denials), "problem")));
  size_t listed = 0;
  for (const Finding& finding : verdict.findings) {
    if (finding.severity != Severity::kDeny) continue;
    if (listed++ == kMaxListedDenials) {
      return fmt::format("{}\n  and {} more, which `scalegate check` lists", message,
                         denials - kMaxListedDenials);
    }
    message.append("\n  ").append(FormatFinding(finding));
  }
  return message;
}

std::vector<std::string> WarningMessages(const Verdict& verdict) {
  std::vector<std::string> warnings;
  size_t spent = 0;
  for (const Finding& finding : verdict.findings) {
    if (finding.severity != Severity::kWarn) continue;
    // kubectl prints warnings with no word on which object they are about.
    std::string warning = fmt::format("{}: {}", verdict.key.ToString(), FormatFinding(finding));
    spent += warning.size();
    if (spent > kWarningBudget && !warnings.empty()) {
      const auto left = static_cast<int64_t>(CountOf(Severity::kWarn, verdict) - warnings.size());
      warnings.push_back(fmt::format("{}: and {}, which `scalegate check` lists", verdict.key.ToString(),
                                     Count(left, "more warning")));
      break;
    }
    warnings.push_back(std::move(warning));
  }
  return warnings;
}

}  // namespace scalegate::admission
