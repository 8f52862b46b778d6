#include "tests/support/all_fixtures.h"

#include <stdexcept>

namespace scalegate {

const std::vector<FixtureFile>& FixtureFiles() {
  static const Result<std::vector<FixtureFile>> files = fixtures::LoadFixtureFiles("tests/cases");
  if (!files) throw std::invalid_argument(files.error().message);
  return *files;
}

const std::vector<Fixture>& AllFixtures() {
  static const std::vector<Fixture> fixtures = [] {
    std::vector<Fixture> all;
    for (const FixtureFile& file : FixtureFiles())
      all.insert(all.end(), file.fixtures.begin(), file.fixtures.end());
    return all;
  }();
  return fixtures;
}

}  // namespace scalegate
