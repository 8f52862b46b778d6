#include "validation/triggers/catalog/catalog_syntax.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "document/json/json.h"

namespace scalegate::triggers::syntax {

void Fail(Position position, std::string message) { throw Error{std::move(message), position}; }

const Value& Expect(const Value& value, Value::Type type) {
  if (!value.is_null() && value.type() != type) {
    Fail(value.position(), fmt::format("expected {}, not {}", Describe(type), Describe(value.type())));
  }
  return value;
}

void ExpectKeys(const Value& map, std::span<const std::string_view> keys) {
  for (const Member& member : Expect(map, Value::Type::kObject).members())
    Choose(member.key, keys, "key", member.position);
}

size_t Choose(std::string_view word, std::span<const std::string_view> choices, std::string_view noun,
              Position position) {
  const auto choice = std::ranges::find(choices, word);
  if (choice == choices.end()) {
    Fail(position, fmt::format("unknown {} {}; {}", noun, Quote(word), SuggestChoice(word, choices)));
  }
  return choice - choices.begin();
}

bool Flag(const Value& value) { return Expect(value, Value::Type::kBool).boolean().value_or(false); }

std::span<const Value> Items(const Value& list) { return Expect(list, Value::Type::kArray).items(); }

std::string Text(const Value& scalar) {
  if (scalar.number() || scalar.boolean()) return ToJson(scalar);
  return std::string(Expect(scalar, Value::Type::kString).string());
}

std::vector<std::string> Texts(const Value& list) {
  std::vector<std::string> texts;
  for (const Value& item : Items(list)) texts.push_back(Text(item));
  return texts;
}

KedaRelease Release(const Value& scalar) {
  // YAML reads an unquoted 2.20 as the number 2.2.
  const auto release = ParseRelease(scalar.number() ? fmt::format("{:.2f}", *scalar.number()) : Text(scalar));
  if (!release) Fail(scalar.position(), release.error().message);
  return *release;
}

ReleaseRange Releases(const Value& map) {
  ReleaseRange range;
  if (!map["since"].is_null()) range.since = Release(map["since"]);
  if (!map["until"].is_null()) range.until = Release(map["until"]);
  if (range.since > range.until) Fail(map.position(), "since is later than until");
  return range;
}

}  // namespace scalegate::triggers::syntax
