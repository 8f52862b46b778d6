#pragma once

#include <functional>
#include <string_view>

#include "validation/rule_set.h"

namespace scalegate::validation {

// It has no `check`: scalegate may not read a cluster's Secrets.
extern const RuleSet kSecretKeyRules;

// `find_secret` gives a Secret of the subject's namespace, or null if it is not at hand.
void CheckSecretKeys(const Subject& subject,
                     const std::function<const Value&(std::string_view name)>& find_secret, Report& report);

}  // namespace scalegate::validation
