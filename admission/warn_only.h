#pragma once

#include <algorithm>

#include "admission/known_faults.h"
#include "admission/pipeline.h"

namespace scalegate::admission {

// In warn-only mode a denial becomes a warning, and the verdict notes its rule.
inline void DowngradeIfWarnOnly(const Settings& settings, Finding& finding, Verdict& verdict) {
  if (!settings.warn_only || finding.severity != Severity::kDeny) return;
  Downgrade(finding, "allowed only because scalegate is set to warn");
  if (std::ranges::count(verdict.would_deny, finding.rule) == 0) verdict.would_deny.push_back(finding.rule);
}

}  // namespace scalegate::admission
