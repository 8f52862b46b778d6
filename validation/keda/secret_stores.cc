#include <array>

#include <fmt/core.h>

#include "validation/checks.h"
#include "validation/keda/rules.h"
#include "validation/schema/newer_fields.h"
#include "validation/triggers/addresses.h"
#include "validation/triggers/grammars/go_url.h"

namespace scalegate::validation {
namespace {

constexpr Rule kSecretStoreLogin = {
    .id = "secret-store-login",
    .severity = Severity::kDeny,
    .what = "A Key Vault, Secret Manager or Vault block with which KEDA cannot log in.",
    .why =
        "A cloud store uses only its own `credentials` or `podIdentity`, never spec.podIdentity. Vault's "
        "kubernetes method needs a mount and a role. Its token may come from the operator's environment.",
    .bad = R"(kind: TriggerAuthentication
spec:
  podIdentity: {provider: aws}
  awsSecretManager: {secrets: [{parameter: host, name: rabbit}]})",
    .good = R"(kind: TriggerAuthentication
spec:
  awsSecretManager: {podIdentity: {provider: aws}, secrets: [{parameter: host, name: rabbit}]})",
};

constexpr Rule kTokenAudience = {
    .id = "token-audience",
    .severity = Severity::kWarn,
    .what = "A Vault login with the token that KEDA's operator has for the API server.",
    .why =
        "From 2.21, KEDA sends Vault only a token with an approved audience, unless its operator is in the "
        "legacy mode.",
    .bad = R"(kind: TriggerAuthentication
spec:
  hashiCorpVault:
    address: https://vault.example.com
    authentication: kubernetes
    mount: kubernetes
    role: keda
    credential: {serviceAccount: /var/run/secrets/kubernetes.io/serviceaccount/token}
    secrets: [{parameter: host, path: kv/data/rabbit, key: host}])",
    .good = R"(kind: TriggerAuthentication
spec:
  hashiCorpVault:
    address: https://vault.example.com
    authentication: kubernetes
    mount: kubernetes
    role: keda
    secrets: [{parameter: host, path: kv/data/rabbit, key: host}])",
};

struct CloudStore {
  std::string_view key;
  std::string_view provider;
  std::string_view former_provider;             // Up to KEDA 2.14.
  std::array<std::string_view, 3> credentials;  // Those that it needs without a pod identity.
};

constexpr CloudStore kCloudStores[] = {
    {"azureKeyVault", "azure-workload", "azure", {"clientId", "tenantId", "clientSecret"}},
    {"awsSecretManager", "aws", "", {"accessKey", "accessSecretKey"}},
    {"gcpSecretManager", "gcp", "", {"clientSecret"}},
};

bool IsBlank(const Field& field) { return !field.present() || field.value() == ""; }

// KEDA does not log in to a store from which nothing is read.
bool IsUsed(const Field& store) { return !store["secrets"].value().items().empty(); }

void Require(const Field& field, std::string_view purpose, Report& report) {
  if (IsBlank(field))
    report.Add(kSecretStoreLogin, field, fmt::format("{} is required {}", field.key(), purpose), "set it");
}

// A URL may hold a password, so it is not quoted.
void CheckAddress(const Field& address, std::string_view example, Report& report) {
  const std::optional<triggers::Url> url = triggers::ParseUrl(address.string());
  if (url &&
      (url->scheme == "unix" || ((url->scheme == "http" || url->scheme == "https") && !url->host.empty())))
    return;
  report.Add(kSecretStoreLogin, address, "this is not an http or https URL",
             fmt::format("write it in full, as in \"{}\"", example));
}

void CheckCloudStore(const RuleInput& input, const CloudStore& kind, Report& report) {
  const Field store = input.subject.spec()[kind.key];
  const Field provider = store["podIdentity"]["provider"];
  if (!IsBlank(provider) && provider.string() != "none") {
    if (!CheckProviderExists(input, provider, report)) return;
    if (provider.string() == kind.provider || provider.string() == kind.former_provider) return;
    Finding& finding = ReportValue(kSecretStoreLogin, provider, "cannot log in to this store",
                                   fmt::format("use \"{}\", or credentials", kind.provider), report);
    if (input.release.is_newer_than_known()) finding.severity = Severity::kWarn;
  } else if (store["credentials"].present()) {
    if (HoldsUnknownField(input.subject, store["credentials"])) return;
    for (const std::string_view key : kind.credentials) {
      if (!key.empty()) Require(store["credentials"][key], "to log in without a pod identity", report);
    }
  } else if (!HoldsUnknownField(input.subject, store)) {
    const bool has_outer_identity = input.subject.spec()["podIdentity"].present();
    report.Add(
        kSecretStoreLogin, store,
        fmt::format("the store has no credentials or podIdentity of its own{}",
                    has_outer_identity ? ", and does not use spec.podIdentity" : ""),
        fmt::format("add \"podIdentity: {{provider: {}}}\" or credentials inside this block", kind.provider));
  }
}

void WarnOfApiToken(const RuleInput& input, const Field& file, Report& report) {
  const bool fails_now = input.release.Since(kFirstWithAudiences);
  report
      .Add(kTokenAudience, file,
           fails_now
               ? "KEDA does not send this token to Vault, unless its operator is in the legacy mode"
               : "this will fail on KEDA 2.21 and later, which do not send the API server's token to Vault",
           fmt::format("{}remove credential, and let the Vault role accept the audience \"vault\"",
                       fails_now ? "" : "with the upgrade, "))
      .RestsOn(fails_now);
}

void CheckVault(const RuleInput& input, const Field& vault, Report& report) {
  CheckAddress(vault["address"], "https://vault.example.com:8200", report);
  triggers::CheckUrlHost(vault["address"], input.subject.key().ns, report);
  Require(vault["authentication"], "to log in to Vault", report);
  // A newer release may have more ways, and its CRD lists them.
  if (!input.release.is_newer_than_known()) {
    CheckChoice(kSecretStoreLogin, vault["authentication"], "a way for KEDA to log in to Vault",
                {"token", "kubernetes"}, report);
  }
  if (vault["authentication"].string() != "kubernetes") return;
  for (const char* key : {"mount", "role"}) Require(vault[key], "for Vault's kubernetes method", report);
  // Only without the block does KEDA fall back on its own service account.
  const Field credential = vault["credential"];
  if (credential.present() && IsBlank(credential["serviceAccount"]) &&
      IsBlank(credential["serviceAccountName"]) && !HoldsUnknownField(input.subject, credential)) {
    report.Add(kSecretStoreLogin, credential, "Vault's kubernetes method needs a service account",
               "set serviceAccount to a token file, or remove this block to use KEDA's own");
  } else if (IsBlank(credential["serviceAccountName"]) &&
             IsApiTokenFile(credential["serviceAccount"].string())) {
    WarnOfApiToken(input, credential["serviceAccount"], report);
  }
}

void CheckSecretStores(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  for (const CloudStore& kind : kCloudStores) {
    if (IsUsed(spec[kind.key])) CheckCloudStore(input, kind, report);
  }
  if (const Field store = spec["azureKeyVault"]; IsUsed(store))
    CheckAddress(store["vaultUri"], "https://NAME.vault.azure.net", report);
  if (const Field store = spec["hashiCorpVault"]; IsUsed(store)) CheckVault(input, store, report);
}

constexpr const Rule* kRules[] = {&kSecretStoreLogin, &kTokenAudience};

}  // namespace

// It is mounted below /var/run, which images link to /run.
bool IsApiTokenFile(std::string_view path) {
  return path.ends_with("/run/secrets/kubernetes.io/serviceaccount/token");
}

constexpr RuleSet kSecretStoreRules = {
    .title = "Secret stores",
    .kinds = {Kind::kTriggerAuthentication, Kind::kClusterTriggerAuthentication},
    .rules = kRules,
    .check = CheckSecretStores};

}  // namespace scalegate::validation
