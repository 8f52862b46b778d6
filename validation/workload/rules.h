#pragma once

#include "validation/rule_set.h"

// Rules that hold for every kind of scaler, and those that compare one with its workload.
namespace scalegate::validation {

extern const RuleSet kNameRules;
extern const RuleSet kReplicaRules;
extern const RuleSet kTargetRules;
extern const RuleSet kContainerRules;
extern const RuleSet kRequestRules;
extern const RuleSet kOneScalerRules;
extern const RuleSet kCapacityRules;

extern const Rule kIntervalOutOfRange;
extern const Rule kUnknownContainer;
extern const Rule kOneScalerPerWorkload;

// The finding that `rival` scales the subject's target already.
Finding& ReportSecondScaler(const Subject& subject, const ObjectKey& rival, Report& report);

// For a field that names a container which `pod` lacks.
Finding& ReportUnknownContainer(const Field& name, const inventory::PodTemplate& pod, Report& report);

}  // namespace scalegate::validation
