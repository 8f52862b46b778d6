#pragma once

#include "lint/input/manifests.h"

namespace scalegate::lint {

// False only if no value of the text can hold one, which is quicker to see than it is to look at each.
bool MayHavePlaceholders(std::string_view text);

// Puts in each placeholder's default, and lists the fields in the manifest's `filled` and `placeholders`.
void NotePlaceholders(Manifest& manifest);

// Sets a field that exists to `text`, read as the type that the kind's schema gives that field.
void SetFromText(Value& object, const FieldPath& field, std::string_view text);

}  // namespace scalegate::lint
