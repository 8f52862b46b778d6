// Makes a test of each case in this folder, named as `keda/cron.cron_start_equals_end`.

#include <algorithm>
#include <iostream>

#include <gtest/gtest.h>

#include "base/text.h"
#include "tests/support/all_fixtures.h"

namespace scalegate {
namespace {

class CaseTest : public testing::Test {
 public:
  CaseTest(const FixtureFile& file, const Fixture& fixture) : file_(file), fixture_(fixture) {}

  void TestBody() override {
    for (const std::string& failure : RunFixture(fixture_)) {
      ADD_FAILURE_AT(file_.path.c_str(), static_cast<int>(fixture_.position.line)) << failure;
    }
  }

 private:
  const FixtureFile& file_;
  const Fixture& fixture_;
};

// A filter gives '-' and ':' a meaning.
std::string TestName(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !IsAlphanumeric(c) && c != '/'; }, '_');
  return name;
}

void RegisterCases() {
  for (const FixtureFile& file : FixtureFiles()) {
    std::string suite = file.path.substr(std::string_view("tests/cases/").size());
    suite.resize(suite.size() - fixtures::kFixtureSuffix.size());
    for (const Fixture& fixture : file.fixtures) {
      testing::RegisterTest(TestName(suite).c_str(), TestName(fixture.name).c_str(), nullptr, nullptr,
                            file.path.c_str(), static_cast<int>(fixture.position.line),
                            [&] { return new CaseTest(file, fixture); });
    }
  }
}

TEST(Cases, AreFound) { EXPECT_GT(AllFixtures().size(), 250); }

}  // namespace
}  // namespace scalegate

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  scalegate::RegisterCases();
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
