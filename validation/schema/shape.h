#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "resources/keda_release.h"
#include "resources/kinds.h"

namespace scalegate::validation {

struct Property;

struct Choice {
  std::string value;
  ReleaseRange releases{};
};

// What the API server's schema accepts in one place, on any release of KEDA.
struct Shape {
  enum class Type : uint8_t {
    kBoolean,
    kInteger,
    kNumber,
    kString,
    kIntegerOrString,
    kNumberOrString,
    kList,    // Of `element`.
    kMap,     // With any keys. Without an `element`, it is not looked into.
    kStruct,  // With `properties`.
  };

  explicit Shape(Type of_type);

  Type type;
  std::vector<Property> properties;
  std::vector<Shape> element;  // At most one.
  std::vector<Choice> choices;
  int64_t minimum = std::numeric_limits<int64_t>::min();
  int64_t maximum = std::numeric_limits<int64_t>::max();
  KedaRelease limits_since = kOldestRelease;  // Before it, the choices and the minimum are not enforced.

  bool DependsOnRelease() const;

  // The shape of a member with this key. Null if there is no such field.
  const Shape* Find(std::string_view key) const;
};

struct Property {
  std::string name;
  Shape shape;
  bool required = false;
  std::optional<KedaRelease> non_empty_since{};  // Nothing if it may always be empty.
  ReleaseRange releases{};
};

// The shape of a whole object, which lives as long as the process. Null for an unknown version. Thread-safe.
const Shape* FindShape(Kind kind, std::string_view api_version);

}  // namespace scalegate::validation
