#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/function/rules.h"

namespace scalegate::validation {

constexpr Rule kMalformedReference = {
    .id = "malformed-reference",
    .severity = Severity::kDeny,
    .what = "A value that starts with `{{` but is not a reference that func accepts in that field.",
    .why =
        "A named variable and a SASL credential take `{{ secret:NAME:KEY }}` or `{{ configMap:NAME:KEY }}`; "
        "an entry without a name takes the same without the key. In `run.envs`, func refuses a NAME with a "
        "dot.",
    .bad = "kind: Function\nspec: {run: {envs: [{name: TOKEN, value: \"{{ secret:api }}\"}]}}",
    .good = "kind: Function\nspec: {run: {envs: [{name: TOKEN, value: \"{{ secret:api:token }}\"}]}}",
};

namespace {

constexpr Rule kInvalidEnv = {
    .id = "invalid-env",
    .severity = Severity::kDeny,
    .what = "An environment entry without a value, or with a bad or repeated name.",
    .why = "func refuses it. A name has letters, digits and `-._`, and does not start with a digit.",
    .bad = "kind: Function\nspec: {run: {envs: [{name: 2FA, value: \"on\"}]}}",
    .good = "kind: Function\nspec: {run: {envs: [{name: USE_2FA, value: \"on\"}]}}",
};

constexpr Rule kInvalidLabel = {
    .id = "invalid-label",
    .severity = Severity::kDeny,
    .what = "An entry of `deploy.labels` that is not a Kubernetes label.",
    .why = "The API server would refuse the function's Deployment or Service.",
    .bad = "kind: Function\nspec: {deploy: {labels: [{key: team, value: Online Shop}]}}",
    .good = "kind: Function\nspec: {deploy: {labels: [{key: team, value: online-shop}]}}",
};

constexpr Rule kShellReference = {
    .id = "shell-reference",
    .severity = Severity::kWarn,
    .what = "`{{ env:NAME }}` in a variable or a label.",
    .why = "It reads the shell of whoever runs `func deploy`, which a resource in a cluster does not have.",
    .bad = "kind: Function\nspec: {run: {envs: [{name: TOKEN, value: \"{{ env:TOKEN }}\"}]}}",
    .good = "kind: Function\nspec: {run: {envs: [{name: TOKEN, value: \"{{ secret:api:token }}\"}]}}",
};

bool ConsistsOf(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(
      text, [&](char c) { return IsAlphanumeric(c) || punctuation.find(c) != std::string_view::npos; });
}

bool IsShellReference(const std::optional<Reference>& reference) {
  return reference && reference->kind == "env" && reference->key.empty() && ConsistsOf(reference->name, "_");
}

constexpr std::string_view kOnlyInShell = "is resolved only in the shell that runs func";

// A malformed value is not quoted, since it may be a secret that starts with braces.
void CheckRunValue(const Field& value, bool named, Report& report) {
  if (named && !LooksLikeReference(value.string())) return;
  const std::optional<Reference> reference = ParseReference(value.string());
  if (named && IsShellReference(reference)) {
    ReportValue(kShellReference, value, kOnlyInShell, "write the value, or \"{{ secret:NAME:KEY }}\"",
                report);
  } else if (!reference || !reference->IsToSecretOrConfigMap() || reference->key.empty() == named ||
             !ConsistsOf(reference->key, "-._")) {
    report
        .Add(kMalformedReference, value,
             named ? "this starts like a reference but names no key of a secret or configMap"
                   : "an entry without a name must import a whole secret or configMap",
             named ? "write \"{{ secret:NAME:KEY }}\" or \"{{ configMap:NAME:KEY }}\""
                   : "add a name, or write \"{{ secret:NAME }}\" or \"{{ configMap:NAME }}\"")
        .RestsOn(named);
  } else if (!IsDnsSubdomain(reference->name) || !ConsistsOf(reference->name, "-") ||
             reference->name.find("--") != std::string_view::npos) {
    report.Add(kMalformedReference, value,
               fmt::format("func cannot refer to a {} named {}", reference->kind, Quote(reference->name)),
               "use a name of lower-case letters, digits and single inner hyphens");
  }
}

void CheckBuildValue(const Field& value, bool named, Report& report) {
  if (named && LooksLikeReference(value.string()) && !IsShellReference(ParseReference(value.string()))) {
    report.Add(kMalformedReference, value, "a build variable can refer only to the builder's shell",
               "write the value, or \"{{ env:NAME }}\"");
  }
}

void CheckEntries(const Field& entries, bool for_build, Report& report) {
  std::set<std::string_view> names;
  for (const Field& entry : entries.items()) {
    const Field name = entry["name"];
    const std::string_view text = name.string();
    if (!name.present()) {
      if (for_build) report.Add(kInvalidEnv, name, "a build variable needs a name", "add one");
    } else if (text.empty() || IsDigit(text.front()) || !ConsistsOf(text, "-._")) {
      // `NAME=value` may have been written as the name, so such a name is not quoted.
      const size_t sign = text.find('=');
      report.Add(kInvalidEnv, name,
                 sign == std::string_view::npos ? fmt::format("{} is not a variable name", Quote(text))
                                                : "a variable name cannot have \"=\"",
                 "use letters, digits and \"-._\", and do not start with a digit");
    } else if (!names.insert(text).second) {
      ReportValue(kInvalidEnv, name, "is defined twice", "remove one definition", report);
    }
    if (entry["value"].present()) {
      (for_build ? CheckBuildValue : CheckRunValue)(entry["value"], name.present(), report);
    } else {
      report.Add(kInvalidEnv, entry["value"], "the entry has no value", "add one, which may be \"\"");
    }
  }
}

void CheckLabel(const Field& label, Report& report) {
  const Field key = label["key"];
  if (!IsQualifiedName(key.string())) {
    ReportValue(kInvalidLabel, key, "is not a label key",
                "use up to 63 letters, digits and inner \"-_.\", optionally after a domain and a slash",
                report);
  }
  const Field value = label["value"];
  if (IsShellReference(ParseReference(value.string()))) {
    ReportValue(kShellReference, value, kOnlyInShell, "write the value", report);
  } else if (!IsLabelValue(value.string())) {
    ReportValue(kInvalidLabel, value, "is not a label value",
                "use up to 63 letters, digits and inner \"-_.\"", report);
  }
}

void CheckEnvs(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  CheckEntries(spec["run"]["envs"], false, report);
  CheckEntries(spec["build"]["buildEnvs"], true, report);
  for (const Field& label : spec["deploy"]["labels"].items()) CheckLabel(label, report);
}

constexpr const Rule* kRules[] = {&kInvalidEnv, &kMalformedReference, &kShellReference, &kInvalidLabel};

}  // namespace

constexpr RuleSet kFunctionEnvRules = {.title = "Function: variables and labels",
                                       .kinds = {Kind::kFunction},
                                       .rules = kRules,
                                       .check = CheckEnvs};

}  // namespace scalegate::validation
