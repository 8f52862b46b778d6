#include <fmt/core.h>

#include "base/text.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"
#include "validation/schema/newer_fields.h"
#include "validation/triggers/grammars/go_url.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidPodIdentity = {
    .id = "invalid-pod-identity",
    .severity = Severity::kDeny,
    .what = "A podIdentity whose provider was removed, or whose fields are empty or contradict each other.",
    .why =
        "KEDA cannot build a credential from it, so every trigger that refers to it fails. The providers "
        "azure and aws-kiam end with 2.14. Only KEDA's own webhook refuses an empty tenant, an authority "
        "without a tenant, or an externalID without a role, so those only warn.",
    .bad = "kind: TriggerAuthentication\nspec: {podIdentity: {provider: azure-workload, identityId: \"\"}}",
    .good = "kind: TriggerAuthentication\nspec: {podIdentity: {provider: azure-workload}}",
};

constexpr Rule kInvalidOauth2 = {
    .id = "invalid-oauth2",
    .severity = Severity::kDeny,
    .what = "An oauth2 block without a client id or an http(s) token URL.",
    .why = "KEDA cannot ask for a token. It knows only the clientCredentials grant.",
    .bad = R"(kind: TriggerAuthentication
spec: {oauth2: {type: clientCredentials, clientId: keda, tokenUrl: login.example.com}})",
    .good = R"(kind: TriggerAuthentication
spec: {oauth2: {type: clientCredentials, clientId: keda, tokenUrl: "https://login.example.com/token"}})",
};

constexpr Rule kInvalidServicePrincipal = {
    .id = "invalid-service-principal",
    .severity = Severity::kDeny,
    .what =
        "An azureServicePrincipal without its ids or exactly one credential, or with a directory endpoint "
        "that "
        "does not suit its cloud.",
    .why = "KEDA, which has this block from 2.21, cannot build a credential from it.",
    .bad = R"(kind: TriggerAuthentication
spec: {azureServicePrincipal: {tenantId: shop, clientId: keda}})",
    .good = R"(kind: TriggerAuthentication
spec:
  azureServicePrincipal:
    tenantId: shop
    clientId: keda
    clientSecret: {valueFrom: {secretKeyRef: {name: pipelines, key: secret}}})",
};

constexpr Rule kInvalidFilePath = {
    .id = "invalid-file-path",
    .severity = Severity::kDeny,
    .what = "A filePath in a TriggerAuthentication, or one that is absolute or has `..`.",
    .why =
        "KEDA reads files from its own pod only for a ClusterTriggerAuthentication, and only below one "
        "folder.",
    .bad = "kind: TriggerAuthentication\nspec: {filePath: kafka.json}",
    .good = "kind: ClusterTriggerAuthentication\nspec: {filePath: kafka.json}",
};

bool IsSet(const Field& field) { return !field.string().empty(); }

void CheckAzureIdentity(const Field& identity, Report& report) {
  const Field tenant = identity["identityTenantId"];
  if (identity["identityId"].value() == "") {
    report.Add(kInvalidPodIdentity, identity["identityId"], "identityId must not be empty",
               "set the client id, or remove the field to use KEDA's own identity");
  }
  if (IsSet(identity["identityAuthorityHost"]) && !IsSet(tenant)) {
    report
        .Add(kInvalidPodIdentity, tenant, "identityAuthorityHost is ignored without a tenant",
             "set the tenant's id")
        .severity = Severity::kWarn;
  } else if (tenant.value() == "") {
    report
        .Add(kInvalidPodIdentity, tenant, "identityTenantId must not be empty",
             "set the tenant's id, or remove the field")
        .severity = Severity::kWarn;
  }
}

void CheckAwsIdentity(const Field& identity, Report& report) {
  const Field role = identity["roleArn"];
  if (role.present() && identity["identityOwner"].string() == "workload") {
    report.Add(kInvalidPodIdentity, role,
               "with identityOwner \"workload\" the role comes from the workload's service account",
               "remove roleArn, or use identityOwner \"keda\"");
  } else if (IsSet(identity["externalID"]) && !IsSet(role)) {
    report
        .Add(kInvalidPodIdentity, role, "externalID is ignored without a role to assume",
             "set roleArn, or remove externalID")
        .severity = Severity::kWarn;
  }
}

void CheckIdentity(const RuleInput& input, const Field& identity, Report& report) {
  const std::string_view provider = identity["provider"].string();
  if (!CheckProviderExists(input, identity["provider"], report)) return;
  if (provider == "azure-workload" || provider == "azure") CheckAzureIdentity(identity, report);
  if (provider == "aws") CheckAwsIdentity(identity, report);
}

bool IsHttpUrl(std::string_view text) {
  const std::optional<triggers::Url> url = triggers::ParseUrl(text);
  return url && (url->scheme == "http" || url->scheme == "https") && !url->host.empty();
}

void CheckOauth2(const RuleInput& input, const Field& oauth2, Report& report) {
  if (oauth2["type"].present() && oauth2["type"].value() != "clientCredentials") {
    if (input.release.is_newer_than_known()) return;  // It may have more, with other fields.
    report.Add(kInvalidOauth2, oauth2["type"], "KEDA knows only one grant type", "use \"clientCredentials\"");
  }
  if (!IsSet(oauth2["clientId"]))
    report.Add(kInvalidOauth2, oauth2["clientId"], "clientId is required", "set the client's id");
  // A URL may hold a password, so it is not quoted.
  if (!IsHttpUrl(oauth2["tokenUrl"].string())) {
    report.Add(kInvalidOauth2, oauth2["tokenUrl"], "this is not an http or https URL",
               "write the token endpoint in full, as in \"https://login.example.com/token\"");
  }
}

void CheckServicePrincipal(const Subject& subject, const Field& principal, Report& report) {
  const auto deny = [&](std::string_view key, std::string message, std::string fix) {
    report.Add(kInvalidServicePrincipal, principal[key], std::move(message), std::move(fix));
  };
  for (const char* key : {"tenantId", "clientId"}) {
    if (!IsSet(principal[key])) deny(key, fmt::format("{} is required", key), "set it");
  }
  const bool has_secret = principal["clientSecret"].present();
  const bool has_certificate = principal["clientCertificate"].present();
  if (has_secret && has_certificate) {
    deny("clientCertificate", "clientSecret and clientCertificate are mutually exclusive",
         "keep one of them");
  } else if (!has_secret && !has_certificate && !HoldsUnknownField(subject, principal)) {
    deny("clientSecret", "the service principal has no credential", "set clientSecret or clientCertificate");
  } else if (!has_certificate && principal["clientCertificatePassword"].present()) {
    deny("clientCertificatePassword", "there is no clientCertificate for this password", "remove it");
  }
  const bool is_private = Lower(principal["cloud"].string()) == "private";
  if (is_private && !IsSet(principal["activeDirectoryEndpoint"])) {
    deny("activeDirectoryEndpoint", "the cloud \"Private\" needs a directory endpoint", "set it");
  } else if (!is_private && IsSet(principal["activeDirectoryEndpoint"])) {
    deny("activeDirectoryEndpoint", "KEDA takes a directory endpoint only for the cloud \"Private\"",
         "remove it, or set cloud to \"Private\"");
  }
}

void CheckFilePath(Kind kind, const Field& path, Report& report) {
  if (kind == Kind::kTriggerAuthentication) {
    report.Add(kInvalidFilePath, path, "KEDA reads a file only for a ClusterTriggerAuthentication",
               "use that kind, or a secretTargetRef");
  } else if (path.string().starts_with('/') || path.string().find("..") != std::string_view::npos) {
    // The file's content may have been pasted in its place, so it is not quoted.
    report.Add(kInvalidFilePath, path, "KEDA refuses a path that is absolute or has \"..\"",
               "write it relative to the operator's --filepath-auth-root-path");
  }
}

void CheckAuthentication(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  CheckIdentity(input, spec["podIdentity"], report);
  if (spec["oauth2"].present()) CheckOauth2(input, spec["oauth2"], report);
  if (const Field principal = spec["azureServicePrincipal"]; principal.present())
    CheckServicePrincipal(input.subject, principal, report);
  if (IsSet(spec["filePath"])) CheckFilePath(input.subject.kind(), spec["filePath"], report);
}

constexpr const Rule* kRules[] = {&kInvalidPodIdentity, &kInvalidOauth2, &kInvalidServicePrincipal,
                                  &kInvalidFilePath};

}  // namespace

// There is no edit, since the successors need to be set up in the cloud account too.
bool CheckProviderExists(const RuleInput& input, const Field& provider, Report& report) {
  const bool is_azure = provider.string() == "azure";
  if ((!is_azure && provider.string() != "aws-kiam") || !input.release.Since(KedaRelease::k2_15)) return true;
  ReportValue(
      kInvalidPodIdentity, provider, "is no longer a provider",
      is_azure ? "set up Workload Identity and use \"azure-workload\"" : "set up an IAM role and use \"aws\"",
      report);
  return false;
}

constexpr RuleSet kAuthenticationRules = {
    .title = "TriggerAuthentication",
    .kinds = {Kind::kTriggerAuthentication, Kind::kClusterTriggerAuthentication},
    .rules = kRules,
    .check = CheckAuthentication};

}  // namespace scalegate::validation
