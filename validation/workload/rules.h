#pragma once

#include "validation/rule_set.h"

// Rules that hold for every kind of scaler, and those that compare one with its workload.
namespace scalegate::validation {

extern const RuleSet kNameRules;
extern const RuleSet kReplicaRules;
extern const RuleSet kHpaRules;
extern const RuleSet kTargetRules;
extern const RuleSet kContainerRules;
extern const RuleSet kRequestRules;
extern const RuleSet kOneScalerRules;
extern const RuleSet kCapacityRules;

extern const Rule kIntervalOutOfRange;
extern const Rule kNameTooLong;
extern const Rule kTargetMissing;
extern const Rule kTargetUnnamed;
extern const Rule kUnknownContainer;
extern const Rule kOneScalerPerWorkload;
extern const Rule kReplacedScalerRemains;

// Whether the field is below `floor`, and KEDA's CRDs refuse that. They have bounds only from 2.20, and the
// operator has always coped with the values that this is asked about.
inline bool IsBelowCrdFloor(const RuleInput& input, const Field& field, int64_t floor) {
  return field.integer().value_or(floor) < floor && input.release.Since(KedaRelease::k2_20);
}

// The finding that `rival` scales the subject's target already.
Finding& ReportSecondScaler(const Subject& subject, const ObjectKey& rival, Report& report);

// For a field that names a container which `pod` lacks.
Finding& ReportUnknownContainer(const Field& name, const inventory::PodTemplate& pod, Report& report);

}  // namespace scalegate::validation
