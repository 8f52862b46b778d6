#include "lint/check/safe_edits.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "admission/known_faults.h"
#include "document/json/json.h"
#include "resources/edits.h"
#include "validation/apply_rules.h"

namespace scalegate::lint {
namespace {

using Steps = std::span<const FieldPath::Step>;

// Each trial judges the whole object again. Further edits wait for the next round of fixing.
constexpr int kMaxTrials = 200;

// Of a list's item, the key of the list.
std::string_view LastKey(const FieldPath& path) {
  for (size_t index = path.steps.size(); index-- > 0;) {
    if (const auto* key = std::get_if<std::string>(&path.steps[index])) return *key;
  }
  return "";
}

// The path of the innermost list item around a field.
Steps ItemOf(const FieldPath& path) {
  Steps steps = path.steps;
  while (!steps.empty() && !std::holds_alternative<size_t>(steps.back()))
    steps = steps.first(steps.size() - 1);
  return steps;
}

bool ChangesScope(const Edit& edit, const Value& object) {
  if (edit.action != Edit::Action::kMove) return false;
  const FieldPath block{{edit.to.steps.begin(), edit.to.steps.end() - 1}};
  return !block.Resolve(object).is_object() || !std::ranges::equal(ItemOf(edit.field), ItemOf(edit.to));
}

// Selectors, actions, severities and exemptions all decide what a policy lets pass, so only what adds a bound
// or a denial is safe.
bool TightensPolicy(const FieldPath& field, const Value& value) {
  const std::string_view key = LastKey(field);
  if (field.StartsWith({{"spec", "exemptions"}}) || key == "httpScalerAddresses") return false;
  return value == "Deny" || field.StartsWith({{"spec", "limits"}}) ||
         field.StartsWith({{"spec", "defaults"}}) ||
         (field.StartsWith({{"spec", "validations"}}) && key != "kinds" && key != "action");
}

bool Loosens(const Edit& edit, const Manifest& manifest) {
  const Value& old = edit.field.Resolve(manifest.object);
  const bool is_set = edit.action == Edit::Action::kSet;
  const bool only_requotes =
      is_set && (edit.value.string() == ToJson(old) || old.string() == ToJson(edit.value));
  if (only_requotes) return false;
  const FieldPath& field = edit.to.steps.empty() ? edit.field : edit.to;
  const Value& value = is_set ? edit.value : old;
  return manifest.key.Is(Kind::kScalingPolicy) ? !TightensPolicy(field, value)
                                               : WeakensSecurity(LastKey(field), value);
}

// Whether each of `findings` that `counts` is among the known faults.
bool AreKnown(std::span<const Finding> findings, const Value& object, admission::KnownFaults known,
              bool (*counts)(const Finding&)) {
  return std::ranges::all_of(findings,
                             [&](const Finding& each) { return !counts(each) || known.Match(each, object); });
}

// What the upgrade itself breaks is for the findings on the later release to say.
bool IsFaultToday(const Finding& finding) { return finding.rule != &validation::kBreaksOnUpgrade; }

}  // namespace

void DropHarmfulEdits(CheckedObject& checked) {
  for (Finding& finding : checked.findings) {
    if (finding.edit &&
        (ChangesScope(*finding.edit, checked.manifest->object) || Loosens(*finding.edit, *checked.manifest)))
      finding.edit.reset();
  }
}

void DropEditsAheadOfRelease(CheckedObject& checked, KedaRelease target, std::optional<KedaRelease> running,
                             const JudgeOnRelease& judge) {
  const Value& object = checked.stored();
  const auto has_edit = [](const Finding& finding) { return finding.edit.has_value(); };
  int trials = 0;
  for (KedaRelease release = running.value_or(Previous(target)); release >= running.value_or(kOldestRelease);
       release = Previous(release)) {
    if (release == target || std::ranges::none_of(checked.findings, has_edit)) return;
    const std::vector<Finding> before = judge(object, release);
    // A release with denials of its own cannot be the one that runs the object.
    if (!running && !AreKnown(before, object, {checked.findings, object}, IsDenial)) continue;
    admission::KnownFaults unmatched(before, object);
    for (Finding& finding : checked.findings) {
      if (!finding.edit) continue;
      // Where the fault is the same, an edit can only do harm by turning a warning into a denial.
      const bool is_shared = unmatched.Match(finding, object);
      if (is_shared && IsDenial(finding)) continue;
      if (++trials > kMaxTrials) {
        finding.edit.reset();
        continue;
      }
      Value edited = object;
      ApplyEdit(*finding.edit, edited);
      // What the edit brings to light on both releases is no matter of timing.
      const std::vector<Finding> on_target = judge(edited, target);
      std::vector<Finding> after = judge(edited, release);
      std::erase_if(after, [&](const Finding& each) { return HasLike(on_target, each); });
      if (AreKnown(after, edited, {before, object}, is_shared ? IsDenial : IsFaultToday)) continue;
      finding.edit.reset();
      finding.fix += fmt::format(" (not while you run KEDA {})", Name(release));
    }
  }
}

}  // namespace scalegate::lint
