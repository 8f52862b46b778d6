#include "validation/upgrade_changes.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/keda/rules.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/scaler_spec.h"
#include "validation/triggers/ignored_keys.h"
#include "validation/triggers/scaler_type.h"

namespace scalegate::validation {
namespace {

constexpr Rule kChangesOnUpgrade = {
    .id = "changes-on-upgrade",
    .severity = Severity::kWarn,
    .what =
        "A setting that is ignored today and will take effect, a default that will change, or a token that "
        "will need an audience. Reported only by an audit for a later release.",
    .why =
        "The object stays valid and scales differently, though nobody changed it. The example is for an "
        "upgrade from KEDA 2.17.",
    .bad = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused-scale-out: \"true\"}}",
    .good = "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused-scale-out: \"false\"}}",
};

// Where a warning of these rules ends with a release, that release acts on the setting.
constexpr const Rule* kRulesOfIgnoredSettings[] = {&triggers::kTriggerKeyIgnored, &kMisleadingPause,
                                                   &kIneffectiveFallback, &kJobStrategy};

void CheckDormantSettings(FindingsOn before, FindingsOn after, Report& report) {
  std::set<std::vector<FieldPath::Step>> still_reported;
  std::vector<FieldPath> unread_triggers;  // Their keys have no findings because their scaler is gone.
  for (const Finding& finding : after.findings) {
    still_reported.insert(finding.field.steps);
    if (finding.rule == &triggers::kUnknownScaler)
      unread_triggers.emplace_back(finding.field).steps.pop_back();
  }
  for (const Finding& today : before.findings) {
    const auto holds_it = [&](const FieldPath& trigger) { return today.field.StartsWith(trigger); };
    if (std::ranges::count(kRulesOfIgnoredSettings, today.rule) == 0 ||
        still_reported.contains(today.field.steps) || std::ranges::any_of(unread_triggers, holds_it))
      continue;
    report
        .Add(kChangesOnUpgrade, today.field,
             fmt::format("this will take effect on KEDA {} (today: {})", Name(after.release), today.message),
             "check that it is still wanted, or remove it before the upgrade")
        .part = today.part;
  }
}

void CheckDefaults(const Field& metadata, const triggers::ScalerSpec& before,
                   const triggers::ScalerSpec& after, Report& report) {
  for (const size_t index : after.with_default) {
    const triggers::Parameter& parameter = after.parameters[index];
    const std::optional<size_t> earlier = before.FindParameter(parameter.id);
    const std::string_view was = earlier ? std::string_view(before.parameters[*earlier].default_value) : "";
    const Field field = metadata[parameter.name()];
    const bool is_read = !parameter.from.empty();
    if (was.empty() || was == parameter.default_value || (is_read && !Trim(field.string()).empty())) continue;
    report.Add(
        kChangesOnUpgrade, field,
        fmt::format("the {} scaler acts as with {} on KEDA {}, and as with {} on {}", after.type, Quote(was),
                    Name(before.release), Quote(parameter.default_value), Name(after.release)),
        is_read
            ? fmt::format("set it to {} to keep what runs today", Quote(was))
            : fmt::format("check that this suits the workload, or upgrade to KEDA {}, which reads the key",
                          Name(parameter.releases.since)));
  }
}

// Whether these will work depends on the operator's flags, which no object shows. The API server's own token
// never will, so token-audience reports that one.
void CheckTokenAudiences(const Field& spec, Report& report) {
  const auto warn = [&](const Field& field, std::string fix) {
    report.Add(
        kChangesOnUpgrade, field,
        "from KEDA 2.21 on, this login fails until its token has an audience that the operator approves "
        "and the receiver accepts",
        std::move(fix));
  };
  const std::string map_account = "map the service account to an audience in KEDA's chart, with the upgrade";
  for (const Field& token : spec["boundServiceAccountToken"].items())
    warn(token["serviceAccountName"], map_account);
  const Field vault = spec["hashiCorpVault"];
  if (vault["authentication"].string() != "kubernetes" || vault["secrets"].value().items().empty()) return;
  const Field credential = vault["credential"];
  if (!credential.present()) {
    warn(vault["authentication"], "let the Vault role accept the audience \"vault\" of KEDA's new token");
  } else if (!credential["serviceAccountName"].string().empty()) {
    warn(credential["serviceAccountName"], map_account);
  } else if (const Field file = credential["serviceAccount"];
             !file.string().empty() && !IsApiTokenFile(file.string())) {
    warn(file, "approve the token's audience in KEDA's chart, with the upgrade");
  }
}

constexpr const Rule* kRules[] = {&kChangesOnUpgrade};

}  // namespace

constexpr RuleSet kUpgradeRules = {
    .title = "Upgrading KEDA",
    .kinds = {Kind::kScaledObject, Kind::kScaledJob, Kind::kHttpScaledObject, Kind::kTriggerAuthentication,
              Kind::kClusterTriggerAuthentication},
    .rules = kRules};

void CheckUpgradeChanges(const Subject& subject, const triggers::ScalerCatalog& catalog, FindingsOn before,
                         FindingsOn after, Report& report) {
  if (!kUpgradeRules.kinds.Contains(subject.kind())) return;
  CheckDormantSettings(before, after, report);
  for (const Field& trigger : subject.triggers().items()) {
    const triggers::ScalerSpec* old_spec = catalog.Find(trigger["type"].string(), before.release);
    if (old_spec != nullptr && old_spec->releases.Contains(before.release) &&
        old_spec->releases.Contains(after.release))
      CheckDefaults(trigger["metadata"], *old_spec, *catalog.Find(old_spec->type, after.release), report);
  }
  if (before.release < kFirstWithAudiences && after.release >= kFirstWithAudiences)
    CheckTokenAudiences(subject.spec(), report);
}

}  // namespace scalegate::validation
