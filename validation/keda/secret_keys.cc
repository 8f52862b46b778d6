#include "validation/keda/secret_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::validation {
namespace {

constexpr Rule kSecretKeyMissing = {
    .id = "secret-key-missing",
    .severity = Severity::kWarn,
    .what = "A TriggerAuthentication that names a key which its Secret lacks.",
    .why =
        "KEDA passes the scaler an empty value. Only `check` reports this, for a Secret that is deployed "
        "with "
        "it and has other keys.",
    .bad = R"(apiVersion: v1
kind: Secret
metadata: {name: broker, namespace: shop}
stringData: {password: example}
---
kind: TriggerAuthentication
spec: {secretTargetRef: [{parameter: password, name: broker, key: pasword}]})",
    .good = R"(apiVersion: v1
kind: Secret
metadata: {name: broker, namespace: shop}
stringData: {password: example}
---
kind: TriggerAuthentication
spec: {secretTargetRef: [{parameter: password, name: broker, key: password}]})",
};

constexpr const Rule* kRules[] = {&kSecretKeyMissing};

}  // namespace

constexpr RuleSet kSecretKeyRules = {
    .title = "Secrets", .kinds = {Kind::kTriggerAuthentication}, .rules = kRules};

void CheckSecretKeys(const Subject& subject,
                     const std::function<const Value&(std::string_view name)>& find_secret, Report& report) {
  if (!kSecretKeyRules.kinds.Contains(subject.kind())) return;
  for (const Field& reference : subject.spec()["secretTargetRef"].items()) {
    const Value& secret = find_secret(reference["name"].string());
    std::vector<std::string_view> keys;
    for (const char* map : {"data", "stringData"}) {
      for (const Member& member : secret[map].members()) keys.push_back(member.key);
    }
    // A controller fills in a Secret that is deployed empty.
    const Field key = reference["key"];
    if (keys.empty() || key.string().empty() || std::ranges::count(keys, key.string()) > 0) continue;
    const std::optional<std::string_view> meant = NearestMatch(key.string(), keys);
    // The key is not repeated, since people put the secret itself there by mistake.
    report
        .Add(kSecretKeyMissing, key,
             fmt::format("Secret {} has no such key", Quote(reference["name"].string())),
             meant ? fmt::format("did you mean {}?", Quote(*meant)) : "add it, or use " + QuoteList(keys))
        .secrecy = meant ? Secrecy::kPublic : Secrecy::kSecret;
  }
}

}  // namespace scalegate::validation
