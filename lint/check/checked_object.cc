#include "lint/check/checked_object.h"

#include <algorithm>

#include "admission/known_faults.h"
#include "admission/read_loop.h"
#include "lint/check/safe_edits.h"
#include "lint/input/objects.h"
#include "lint/input/placeholders.h"
#include "validation/schema/shape_check.h"

namespace scalegate::lint {
namespace {

// A placeholder is tried as each of these. A finding on another field stands only if it stands for them all.
constexpr std::string_view kTrialValues[] = {"", "1", "1000"};

Finding Keda1Finding() {
  return {.rule = &validation::kSchemaViolation,
          .field = {{"apiVersion"}},
          .message = "keda.k8s.io is the API of KEDA 1, which KEDA 2 does not serve",
          .fix = "migrate it to keda.sh/v1alpha1, where scaleTargetRef has a name and a job has a ScaledJob"};
}

bool IsWithin(const FieldPath& field, const std::vector<FieldPath>& fields) {
  return std::ranges::any_of(fields, [&](const FieldPath& each) { return field.StartsWith(each); });
}

// These say which objects are meant, and are matched as text.
bool IsIdentity(const FieldPath& field) {
  return field == FieldPath{{"metadata", "name"}} || field == FieldPath{{"spec", "scaleTargetRef", "name"}};
}

CheckedObject Admit(const Manifest& manifest, const Value& object, std::string_view ns,
                    const admission::Settings& settings, OfflineCluster& cluster) {
  const auto request = [&](const Value& form) {
    return admission::Request{.kind = FindJudgedKind(manifest.key.group, manifest.key.kind).value(),
                              .ns = ns,
                              .object = form,
                              .offline = true,
                              .func_yaml = manifest.from_func_yaml};
  };
  CheckedObject checked{&manifest};
  admission::ReadLoop([&] {
    inventory::ClusterView view(cluster.inventory(), inventory::ClusterView::Coverage::kManifests);
    checked.defaulted = admission::Mutate(request(object), settings, view).object;
    admission::Verdict verdict =
        admission::Validate(request(checked.defaulted ? *checked.defaulted : object), settings, view);
    checked.findings = std::move(verdict.findings);
    checked.undecided_policies = std::move(verdict.undecided_policies);
    return cluster.Unanswered(std::move(verdict.reads));
  }).Run([&](const OfflineCluster::Reads& reads) { cluster.Answer(reads); });
  return checked;
}

}  // namespace

bool CheckedObject::denied() const {
  return std::ranges::count(findings, Severity::kDeny, &Finding::severity) > 0;
}

void CheckedObject::Regrade(const Severities& severities) {
  std::erase_if(findings, [&](const Finding& finding) {
    const auto asked = severities.find(finding.rule);
    return std::ranges::count(manifest->ignored, finding.rule) > 0 ||
           (asked != severities.end() && !asked->second);
  });
  for (Finding& finding : findings) {
    if (const auto asked = severities.find(finding.rule); asked != severities.end())
      finding.severity = *asked->second;
  }
}

CheckedObject CheckObject(const Manifest& manifest, std::string_view ns, const admission::Settings& settings,
                          OfflineCluster& cluster, std::optional<KedaRelease> running) {
  if (IsForKeda1(manifest.object)) return {.manifest = &manifest, .findings = {Keda1Finding()}};
  CheckedObject checked = Admit(manifest, manifest.object, ns, settings, cluster);
  std::erase_if(checked.findings, [&](const Finding& finding) {
    // What a policy only records is for `audit`; whoever applies the manifest would not see it.
    return finding.severity == Severity::kAudit ||
           (finding.part == Part::kValue && IsWithin(finding.field, manifest.placeholders));
  });
  for (const std::string_view text : kTrialValues) {
    if (manifest.placeholders.empty() || checked.findings.empty()) break;
    Value trial = manifest.object;
    for (const FieldPath& field : manifest.placeholders) {
      if (!IsIdentity(field)) SetFromText(trial, field, text);
    }
    admission::KnownFaults standing(Admit(manifest, trial, ns, settings, cluster).findings, manifest.object);
    std::erase_if(checked.findings,
                  [&](const Finding& finding) { return !standing.Match(finding, manifest.object); });
  }
  // An edit needs the text that the file holds, and the user did not ask to change the settings' policies.
  for (Finding& finding : checked.findings) {
    if (finding.edit &&
        (manifest.rendered || manifest.supporting || IsWithin(finding.edit->field, manifest.filled)))
      finding.edit.reset();
  }
  DropHarmfulEdits(checked);
  DropEditsAheadOfRelease(checked, settings.keda.release, running,
                          [&](const Value& object, KedaRelease release) {
                            admission::Settings other = settings;
                            other.keda = {release};
                            return Admit(manifest, object, ns, other, cluster).findings;
                          });
  return checked;
}

bool HasLike(const std::vector<Finding>& findings, const Finding& finding) {
  return std::ranges::any_of(findings, [&](const Finding& each) {
    return each.rule == finding.rule && each.policy == finding.policy && each.field == finding.field;
  });
}

}  // namespace scalegate::lint
