#pragma once

#include <vector>

#include "lint/fixtures/fixture_files.h"
#include "tests/support/scenario.h"

namespace scalegate {

using fixtures::Fixture;
using fixtures::FixtureFile;

// Every file of tests/cases. Throws if one is malformed.
const std::vector<FixtureFile>& FixtureFiles();

// The cases of all of them, for property tests: `Admit(fixture.objects, fixture.options)` runs one.
const std::vector<Fixture>& AllFixtures();

}  // namespace scalegate
