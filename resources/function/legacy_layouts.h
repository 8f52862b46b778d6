#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "document/value.h"
#include "resources/function/function.h"

// Where older versions of func.yaml kept their settings. Migration goes by shape, so that no setting is lost
// on the way to a Function. Advice on a func.yaml goes by its specVersion, as func does.
namespace scalegate {

struct LegacyLayout {
  std::string_view from;  // Both are dotted paths from the object's root.
  std::string_view to;
  int moved_in;  // The first specVersion, as the N of 0.N, at which func no longer reads `from`.
  // The value in today's shape, or null if none of it has a place at `to`. Absent: it is copied as it is.
  Value (*convert)(const Value& old, Deployer deployer) = nullptr;
  // What stands at `to` wins as a whole, unless this is set.
  bool by_field = false;

  // Null too for an empty list or map, which older versions of func wrote for every unused setting.
  Value Convert(const Value& old, Deployer deployer) const;
};

// Of two with one destination, the first wins.
std::span<const LegacyLayout> LegacyLayouts();

// The N of a specVersion 0.N.x, and more than any such for 1.0 and later. Nothing if it is no version.
std::optional<int> ParseSpecVersion(std::string_view text);

// Where func, at that specVersion, reads the setting that is at `to` today.
std::string_view PlaceAt(std::string_view to, int spec_version);

// The settings of Knative's autoscaler, which once stood beside `min` and `max`.
inline constexpr std::string_view kKpaFields[] = {"metric", "target", "utilization"};

}  // namespace scalegate
