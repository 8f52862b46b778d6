#pragma once

#include <span>
#include <vector>

#include "lint/check/checked_object.h"
#include "lint/output/masker.h"
#include "report/results.h"

// Gives findings and errors their places in the files, with an excerpt of the line.
namespace scalegate::lint {

// A finding is placed where its field is written, or else at the nearest field around it that is.
report::ObjectResult PlaceFindings(const CheckedObject& checked, Masker& masker);
std::vector<report::InputError> PlaceErrors(std::span<const InputError> errors);
report::Results PlaceResults(std::span<const CheckedObject> objects, std::span<const InputError> errors,
                             const triggers::ScalerCatalog& catalog);

}  // namespace scalegate::lint
