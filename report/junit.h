#pragma once

#include <span>
#include <string>
#include <vector>

namespace scalegate::report {

struct TestCase {
  std::string name;
  uint32_t line = 0;
  std::vector<std::string> failures{};  // A line each. None if it passed.
};

struct TestSuite {
  std::string file;
  std::vector<TestCase> cases{};
};

// In the XML that CI systems read.
std::string JunitReport(std::span<const TestSuite> suites);

}  // namespace scalegate::report
