// The edges of each rule. A row of verdicts/*.yaml gives `objects`, which are merged over base.yaml, and
// every finding that the last one gets. `says` is text that the findings must hold.

#include <gtest/gtest.h>

#include "document/json/json.h"
#include "tests/support/case_files.h"
#include "tests/support/scenario.h"

namespace scalegate::validation {
namespace {

class Verdicts : public testing::TestWithParam<std::string> {};

TEST_P(Verdicts, AreAsListed) {
  const Value rows = Yaml(ReadWholeFile("tests/validation/verdicts/" + GetParam() + ".yaml"));
  ASSERT_FALSE(rows.members().empty());
  for (const auto& [name, row, position] : rows.members()) {
    std::string example;
    for (const Value& object : row["objects"].items()) example += "---\n" + ToJson(object) + "\n";
    const Outcome outcome = AdmitExample(example, {.offline = row["offline"].boolean().value_or(false)});
    std::vector<std::string> expected;
    for (const Value& finding : row["findings"].items()) expected.emplace_back(finding.string());
    EXPECT_EQ(outcome.Brief(), expected) << name << "\n" << outcome.Text();
    EXPECT_NE(outcome.Text().find(row["says"].string()), std::string::npos) << name << "\n" << outcome.Text();
    EXPECT_EQ(outcome.Text().find("hunter2"), std::string::npos) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(All, Verdicts, testing::Values("function", "keda", "workload"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace scalegate::validation
