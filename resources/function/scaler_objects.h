#pragma once

#include <string_view>
#include <vector>

#include "resources/subject.h"

namespace scalegate {

// The objects that make KEDA scale a Function, in the order in which to apply them: an HTTPScaledObject with
// its bridge Service, or a Kafka ScaledObject with its TriggerAuthentication. None unless its deployer is
// keda. Pure. The Function must be valid, and the HTTP add-on's interceptor runs in `interceptor_namespace`.
std::vector<Value> ScalerObjects(const Subject& function, std::string_view interceptor_namespace);

}  // namespace scalegate
