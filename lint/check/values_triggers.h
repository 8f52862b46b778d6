#pragma once

#include <span>
#include <vector>

#include "lint/check/checked_object.h"

namespace scalegate::lint {

// Judges each list that is surely KEDA's triggers, in the values of charts that are not at hand. A chart may
// add, quote or template keys, so nothing is denied and nothing counts as missing. Gives one object for each
// document with such a list, and a note that names them.
std::vector<CheckedObject> CheckTriggersInValues(std::span<const Document> values,
                                                 const admission::Settings& settings, Inputs& inputs);

}  // namespace scalegate::lint
