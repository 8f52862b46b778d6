#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"
#include "resources/keda_release.h"

// Strict reading of a catalog's values. An absent value reads as empty. A wrong one throws an Error, which
// ReadScaler catches, so that no step has to return a status.
namespace scalegate::triggers::syntax {

[[noreturn]] void Fail(Position position, std::string message);

const Value& Expect(const Value& value, Value::Type type);
void ExpectKeys(const Value& map, std::span<const std::string_view> keys);
// The index of `word` among `choices`.
size_t Choose(std::string_view word, std::span<const std::string_view> choices, std::string_view noun,
              Position position);

bool Flag(const Value& value);
std::span<const Value> Items(const Value& list);
// Numbers and booleans need no quotes.
std::string Text(const Value& scalar);
std::vector<std::string> Texts(const Value& list);

KedaRelease Release(const Value& scalar);
// From the map's `since` and `until`.
ReleaseRange Releases(const Value& map);

}  // namespace scalegate::triggers::syntax
