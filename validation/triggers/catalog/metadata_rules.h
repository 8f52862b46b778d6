#pragma once

#include "resources/finding.h"
#include "validation/triggers/catalog/trigger.h"

// The rules that a catalog entry gives rise to.
namespace scalegate::triggers {

// values.cc
extern const Rule kTriggerValue;
extern const Rule kTriggerKeyRemoved;
extern const Rule kTriggerTarget;
void CheckValues(Trigger& trigger);
// For a term that is known not to hold of a value that is written.
void ReportValue(Trigger& trigger, const Term& term, std::string_view circumstances, std::string_view fix);
// `number` is the parameter's value, which becomes the target of a metric.
void CheckTarget(Trigger& trigger, size_t parameter, double number);

// missing.cc
extern const Rule kTriggerParameterMissing;
extern const Rule kTriggerCredentialMissing;
extern const Rule kAuthenticationMismatch;
extern const Rule kCredentialUnused;

// ../pitfalls.cc
extern const Rule kMetricNotATotal;
extern const Rule kUnusableQuery;
extern const Rule kWindowTooShort;
extern const Rule kJobCountedTwice;

// scalers/
extern const Rule kCronWindow;
extern const Rule kResourceTargetUnit;

// What kResourceTargetUnit reports of a target for cpu or memory, in a trigger or a plain HPA.
std::optional<Flaw> DiagnoseAverageValue(std::string_view resource, std::string_view text);

// conditions.cc
extern const Rule kTriggerConflict;
// Required parameters, then the declared conditions.
void CheckConditions(Trigger& trigger);

}  // namespace scalegate::triggers
