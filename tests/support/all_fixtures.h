#pragma once

#include <string>
#include <vector>

#include "tests/support/fixture.h"

namespace scalegate {

struct FixtureFile {
  std::string path;
  std::vector<Fixture> fixtures;
};

// Every file of tests/cases, sorted by path. Throws if one is malformed.
const std::vector<FixtureFile>& FixtureFiles();

// The cases of all of them, for property tests: `Admit(fixture.objects, fixture.options)` runs one.
const std::vector<Fixture>& AllFixtures();

}  // namespace scalegate
