#pragma once

#include <string>
#include <string_view>

#include "document/value.h"

// Objects and reviews as the API server sends them.
namespace scalegate::test {

inline constexpr std::string_view kUid = "705ab4f5-6393-11e8-b7cc-42010a800002";

// Throws unless the text is JSON.
Value Json(std::string_view text);

// Valid, with a Kafka trigger, for the Deployment of the same name.
Value ScaledObject(std::string_view ns, std::string_view name);
// Valid, and in need of defaults.
Value Function(std::string_view ns, std::string_view name);

// A create, or with `old_object` an update.
Value Review(const Value& object, const Value& old_object = {});

// Sets the member at a path such as "spec.maxReplicaCount", making its parents.
Value With(Value root, std::string_view path, Value value);

}  // namespace scalegate::test
