#pragma once

#include "validation/rule_set.h"

// Rules on the fields of KEDA's kinds, other than triggers.
namespace scalegate::validation {

extern const RuleSet kFallbackRules;
extern const RuleSet kPauseRules;
extern const RuleSet kBehaviorRules;
extern const RuleSet kScaledJobRules;
extern const RuleSet kEventRules;
extern const RuleSet kAuthenticationRules;
extern const RuleSet kSecretStoreRules;

// Reports a pod identity provider that this release of KEDA has removed. Returns whether it passed.
bool CheckProviderExists(const RuleInput& input, const Field& provider, Report& report);

}  // namespace scalegate::validation
