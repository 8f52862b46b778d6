#include "report/junit.h"

#include <algorithm>

#include <fmt/core.h>

#include "report/xml.h"

namespace scalegate::report {

std::string JunitReport(std::span<const TestSuite> suites) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"scalegate\">\n";
  for (const TestSuite& suite : suites) {
    const std::string file = EscapeXml(suite.file);
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n", file, suite.cases.size(),
        std::ranges::count_if(suite.cases, [](const TestCase& each) { return !each.failures.empty(); }));
    for (const TestCase& each : suite.cases) {
      xml += fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}")",
                         EscapeXml(each.name), file, each.line);
      if (each.failures.empty()) {
        xml += "/>\n";
        continue;
      }
      xml += fmt::format(">\n      <failure message=\"{}\">", EscapeXml(each.failures.front()));
      for (const std::string& line : each.failures) xml += EscapeXml(line) + '\n';
      xml += "</failure>\n    </testcase>\n";
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace scalegate::report
