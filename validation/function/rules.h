#pragma once

#include "validation/rule_set.h"

// Rules on a Function's spec, which is a func.yaml.
namespace scalegate::validation {

extern const RuleSet kFunctionScaleRules;
extern const RuleSet kFunctionKafkaRules;
extern const RuleSet kFunctionEnvRules;
extern const RuleSet kFunctionPodRules;
extern const RuleSet kFunctionDeployRules;
extern const RuleSet kLegacyLayoutRules;

extern const Rule kMalformedReference;

// For advice: where the user is to write the setting that is at `path` today. That depends on a func.yaml's
// specVersion.
std::string_view NameOfPlace(const RuleInput& input, std::string_view path);

}  // namespace scalegate::validation
