#include "validation/apply_rules.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "validation/redundant_findings.h"

namespace scalegate::validation {

constexpr Rule kBreaksOnUpgrade = {
    .id = "breaks-on-upgrade",
    .severity = Severity::kWarn,
    .what = "Something that works on the cluster's KEDA and fails on a later release.",
    .why =
        "The scaler would stop when KEDA is upgraded, long after this change was made. The example is for "
        "KEDA 2.19.",
    .bad = "kind: ScaledJob\nspec: {rollout: {strategy: default}}",
    .good = "kind: ScaledJob\nspec: {rollout: {strategy: immediate}}",
};

namespace {

constexpr const Rule* kRules[] = {&kBreaksOnUpgrade};

using Steps = std::vector<FieldPath::Step>;

// Releases are compared by trigger, or else by field, since two may blame different keys for one fault.
Steps ScopeOf(const Finding& finding) {
  const Steps& steps = finding.field.steps;
  const auto index =
      std::ranges::find_if(steps, [](const auto& step) { return std::holds_alternative<size_t>(step); });
  return {steps.begin(), index == steps.end() ? index : index + 1};
}

// What the rules make of the object on one release.
class ReleaseFindings {
 public:
  explicit ReleaseFindings(std::vector<Finding> findings) : findings_(std::move(findings)) {
    for (const Finding& finding : findings_) {
      fields_.insert(finding.field.steps);
      if (IsDenial(finding)) denied_.insert(ScopeOf(finding));
    }
  }

  const std::vector<Finding>& findings() const { return findings_; }
  bool DeniesScopeOf(const Finding& finding) const { return denied_.contains(ScopeOf(finding)); }
  // A warning at the field may mean that the key is ignored, or that its parser is not modelled.
  bool Accepts(const Finding& finding) const {
    return !DeniesScopeOf(finding) && !fields_.contains(finding.field.steps);
  }

 private:
  std::vector<Finding> findings_;
  std::set<Steps> fields_;
  std::set<Steps> denied_;
};

// Runs a rule set again only for a release outside the range that its last run holds for.
class Runner {
 public:
  Runner(std::span<const RuleSet* const> table, const RuleInput& input, KedaVersion version) : input_(input) {
    for (const RuleSet* set : table) {
      if (set->check == nullptr || !set->kinds.Contains(input.subject.kind())) continue;
      // Nearly every set finds nothing on any release, and needs no record.
      Run run = Apply(*set, version);
      if (!run.findings.empty() || run.alike != ReleaseRange()) runs_.push_back(std::move(run));
    }
  }

  // Returns whether any set ran.
  bool MoveTo(KedaRelease release) {
    bool ran = false;
    for (Run& run : runs_) {
      if (run.alike.Contains(release)) continue;
      run = Apply(*run.set, {release});
      ran = true;
    }
    return ran;
  }

  // Whether the last run of every set holds for this release too.
  bool HoldsFor(KedaRelease release) const {
    return std::ranges::all_of(runs_, [&](const Run& run) { return run.alike.Contains(release); });
  }

  std::vector<Finding> Findings() const {
    std::vector<Finding> findings;
    for (const Run& run : runs_) findings.insert(findings.end(), run.findings.begin(), run.findings.end());
    DropRedundantFindings(findings);
    return findings;
  }

 private:
  struct Run {
    const RuleSet* set;
    ReleaseRange alike;
    std::vector<Finding> findings{};
  };

  Run Apply(const RuleSet& set, KedaVersion version) {
    input_.release = ReleaseView(version);
    set.check(input_, report_);
    if (report_.findings().empty()) return {&set, input_.release.alike()};
    return {&set, input_.release.alike(), std::move(std::exchange(report_, {}).findings())};
  }

  const RuleInput& input_;
  Report report_;  // Empty between runs, so that the sets which find nothing share it.
  std::vector<Run> runs_;
};

// Consecutive releases with one outcome.
struct Period {
  ReleaseRange releases;
  ReleaseFindings found;
};

// The periods from `first` to the newest release.
std::vector<Period> SurveyReleases(Runner& runner, KedaRelease first) {
  std::vector<Period> periods;
  for (KedaRelease release = first; release <= kNewestRelease; release = Next(release)) {
    if (runner.MoveTo(release) || periods.empty()) {
      periods.push_back({{release, release}, ReleaseFindings(runner.Findings())});
    }
    periods.back().releases.until = release;
  }
  return periods;
}

// "2.14 to 2.16, 2.18 and later", of the periods that `wanted` picks. Empty if it picks none.
template <typename Predicate>
std::string NameReleases(std::span<const Period> periods, Predicate wanted) {
  std::vector<ReleaseRange> ranges;
  for (const Period& period : periods) {
    if (!wanted(period.found)) continue;
    if (ranges.empty() || Next(ranges.back().until) != period.releases.since)
      ranges.push_back(period.releases);
    ranges.back().until = period.releases.until;
  }
  std::string text;
  for (const ReleaseRange& range : ranges) text += (text.empty() ? "" : ", ") + range.ToString();
  return text;
}

void CompareDenial(std::span<const Period> periods, KedaVersion version, Finding& finding) {
  const auto denies = [&](const ReleaseFindings& found) { return found.DeniesScopeOf(finding); };
  if (std::ranges::all_of(periods, denies, &Period::found)) return;
  const std::string failing = NameReleases(periods, denies);
  if (version.match == KedaVersion::Match::kUnknown) {
    finding.severity = Severity::kWarn;
    finding.message += fmt::format(" (this fails on KEDA {}, and the cluster's release is unknown)", failing);
    finding.edit.reset();
    return;
  }
  const std::string accepting =
      NameReleases(periods, [&](const ReleaseFindings& found) { return found.Accepts(finding); });
  if (!accepting.empty())
    finding.message += fmt::format(" (accepted by KEDA {}, but not by {})", accepting, failing);
}

// Each scope is reported once, for the first later release that refuses it.
std::vector<Finding> UpgradeWarnings(std::span<const Period> later, const ReleaseFindings& own) {
  std::vector<Finding> warnings;
  for (size_t index = 0; index < later.size(); ++index) {
    for (const Finding& denial : later[index].found.findings()) {
      const auto denies = [&](const ReleaseFindings& found) { return found.DeniesScopeOf(denial); };
      if (!IsDenial(denial) || denies(own) || std::ranges::any_of(later.first(index), denies, &Period::found))
        continue;
      Finding& warning = warnings.emplace_back(denial);
      warning.rule = &kBreaksOnUpgrade;
      warning.severity = Severity::kWarn;
      warning.message =
          fmt::format("this will fail on KEDA {}: {}", NameReleases(later, denies), denial.message);
      warning.edit.reset();  // It suits the later release, and may not suit this one.
    }
  }
  return warnings;
}

}  // namespace

constexpr RuleSet kReleaseRules = {.title = "KEDA releases", .kinds = kScalerKinds, .rules = kRules};

void ApplyRules(std::span<const RuleSet* const> table, const RuleInput& input, KedaVersion version,
                Report& report) {
  Runner runner(table, input, version);
  std::vector<Finding>& findings = report.findings() = runner.Findings();

  // Earlier releases matter only to a denial.
  const KedaRelease first = std::ranges::any_of(findings, IsDenial) ? kOldestRelease : version.release;
  if (runner.HoldsFor(first) && runner.HoldsFor(kNewestRelease)) return;
  const std::vector<Period> periods = SurveyReleases(runner, first);
  if (periods.size() == 1) return;

  const auto later = std::ranges::find_if(
      periods, [&](const Period& period) { return period.releases.since > version.release; });
  const std::vector<Finding> warnings = UpgradeWarnings({later, periods.end()}, ReleaseFindings(findings));
  for (Finding& finding : findings) {
    if (IsDenial(finding)) CompareDenial(periods, version, finding);
  }
  // One fault gives one finding, and the upgrade says more than a warning at the same field.
  const ReleaseFindings upgraded(warnings);
  std::erase_if(findings,
                [&](const Finding& finding) { return !IsDenial(finding) && !upgraded.Accepts(finding); });
  findings.insert(findings.end(), warnings.begin(), warnings.end());
}

}  // namespace scalegate::validation
