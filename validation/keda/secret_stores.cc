#include <array>

#include <fmt/core.h>

#include "validation/checks.h"
#include "validation/keda/rules.h"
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
    ReportValue(kSecretStoreLogin, provider, "cannot log in to this store",
                fmt::format("use \"{}\", or credentials", kind.provider), report);
  } else if (store["credentials"].present()) {
    for (const std::string_view key : kind.credentials) {
      if (!key.empty()) Require(store["credentials"][key], "to log in without a pod identity", report);
    }
  } else {
    const bool has_outer_identity = input.subject.spec()["podIdentity"].present();
    report.Add(
        kSecretStoreLogin, store,
        fmt::format("the store has no credentials or podIdentity of its own{}",
                    has_outer_identity ? ", and does not use spec.podIdentity" : ""),
        fmt::format("add \"podIdentity: {{provider: {}}}\" or credentials inside this block", kind.provider));
  }
}

void CheckVault(const Field& vault, std::string_view ns, Report& report) {
  CheckAddress(vault["address"], "https://vault.example.com:8200", report);
  // Without a namespace, a bare name can only mean a Vault beside KEDA.
  if (!ns.empty() && vault["address"].string().starts_with("http"))
    triggers::CheckServiceNames(vault["address"], vault["address"].string(), ns, report);
  Require(vault["authentication"], "to log in to Vault", report);
  CheckChoice(kSecretStoreLogin, vault["authentication"], "a way for KEDA to log in to Vault",
              {"token", "kubernetes"}, report);
  if (vault["authentication"].string() != "kubernetes") return;
  for (const char* key : {"mount", "role"}) Require(vault[key], "for Vault's kubernetes method", report);
  // Only without the block does KEDA fall back on its own service account.
  const Field credential = vault["credential"];
  if (credential.present() && IsBlank(credential["serviceAccount"]) &&
      IsBlank(credential["serviceAccountName"])) {
    report.Add(kSecretStoreLogin, credential, "Vault's kubernetes method needs a service account",
               "set serviceAccount to a token file, or remove this block to use KEDA's own");
  }
}

void CheckSecretStores(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  for (const CloudStore& kind : kCloudStores) {
    if (IsUsed(spec[kind.key])) CheckCloudStore(input, kind, report);
  }
  if (const Field store = spec["azureKeyVault"]; IsUsed(store))
    CheckAddress(store["vaultUri"], "https://NAME.vault.azure.net", report);
  if (const Field store = spec["hashiCorpVault"]; IsUsed(store))
    CheckVault(store, input.subject.key().ns, report);
}

constexpr const Rule* kRules[] = {&kSecretStoreLogin};

}  // namespace

constexpr RuleSet kSecretStoreRules = {
    .title = "Secret stores",
    .kinds = {Kind::kTriggerAuthentication, Kind::kClusterTriggerAuthentication},
    .rules = kRules,
    .check = CheckSecretStores};

}  // namespace scalegate::validation
