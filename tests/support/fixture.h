#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tests/support/scenario.h"

// Test cases as data. tests/cases/README.md describes the format.
namespace scalegate {

inline constexpr std::string_view kFixtureSuffix = ".test.yaml";

struct Fixture {
  std::string name;
  Position position{};
  std::vector<Value> objects{};  // The state, then the old object if there is one, and last the object.
  bool is_update = false;
  ScenarioOptions options{};            // With the first of `releases`.
  std::vector<KedaVersion> releases{};  // Never empty.

  std::vector<std::string> findings{};  // As Outcome::Brief gives them, in any order.
  std::vector<std::string> says{};
  std::vector<std::string> never_says{};
  Value defaults{};  // What the stored object must have, by dotted path.
};

// Gives the objects of a file that a case names in its `state`.
using ObjectFileReader = std::function<Result<std::vector<Value>>(std::string_view path)>;

// The cases of a document, with each object merged over the one of its kind in `bases`.
Result<std::vector<Fixture>> ReadFixtures(const Value& document, std::span<const Value> bases,
                                          const ObjectFileReader& read_file);

// A line for each way in which the case fails. None if it passes.
std::vector<std::string> RunFixture(const Fixture& fixture);

}  // namespace scalegate
