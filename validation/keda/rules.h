#pragma once

#include "validation/rule_set.h"

// Rules on the fields of KEDA's kinds, other than triggers.
namespace scalegate::validation {

extern const RuleSet kFallbackRules;
extern const RuleSet kCooldownRules;
extern const RuleSet kPauseRules;
extern const RuleSet kBehaviorRules;
extern const RuleSet kScaledJobRules;
extern const RuleSet kEventRules;
extern const RuleSet kAuthenticationRules;
extern const RuleSet kSecretStoreRules;

extern const Rule kIneffectiveFallback;
extern const Rule kJobStrategy;
extern const Rule kMisleadingPause;

// The first release whose operator sends a service account's token only with an approved audience.
inline constexpr KedaRelease kFirstWithAudiences = KedaRelease::k2_21;

// Whether a pod has the API server's own token at this path.
bool IsApiTokenFile(std::string_view path);

// Reports a pod identity provider that this release of KEDA has removed. Returns whether it passed.
bool CheckProviderExists(const RuleInput& input, const Field& provider, Report& report);

}  // namespace scalegate::validation
