#pragma once

#include "validation/rule_set.h"
#include "validation/triggers/catalog/trigger.h"

namespace scalegate::triggers {

extern const Rule kAuthenticationKind;
extern const Rule kAuthenticationNotFound;

// Reports kLiteralPassword.
void CheckLiteralPasswords(Trigger& trigger);

// Checks a trigger's authenticationRef, and returns what it refers to if that is known. Each object that is
// looked up may cost the server a request, so `looked_up` keeps them for the review, and their number is
// bounded.
const inventory::Authentication* FollowReference(const validation::RuleInput& input, const Field& trigger,
                                                 std::vector<ObjectKey>& looked_up, Report& report);

}  // namespace scalegate::triggers
