#include <ostream>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "lint/fixtures/fixture_files.h"
#include "lint/input/source.h"
#include "report/junit.h"

namespace scalegate::cli {
namespace {

struct Flags {
  enum class Format : uint8_t { kText, kJunit };

  std::vector<std::string> paths;
  std::vector<std::string> catalogs;
  std::string run;
  Format format{};
};

report::TestCase RunCase(const fixtures::Fixture& fixture) {
  report::TestCase result = {fixture.name, fixture.position.line};
  for (const std::string& failure : fixtures::RunFixture(fixture)) {
    for (const std::string_view line : Split(failure, '\n')) result.failures.emplace_back(line);
  }
  return result;
}

void PrintFailure(const std::string& place, const report::TestCase& result, const Console& console) {
  console.out << fmt::format("FAIL {}: {}\n", place, Printable(result.name));
  for (const std::string& line : result.failures) console.out << "  " << Printable(line) << '\n';
}

Exit Run(const Flags& flags, const Console& console) {
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) return console.Fail(catalog.error().message);
  const bool is_text = flags.format == Flags::Format::kText;
  std::vector<report::TestSuite> suites;
  int passed = 0;
  int failed = 0;
  for (const std::string& path : flags.paths) {
    Result<std::vector<fixtures::FixtureFile>> files = fixtures::LoadFixtureFiles(path);
    if (!files) return console.Fail(files.error().message);
    if (files->empty())
      return console.Fail(fmt::format("{} has no *{} file", Printable(path), fixtures::kFixtureSuffix));
    for (fixtures::FixtureFile& file : *files) {
      suites.push_back({file.path});
      for (fixtures::Fixture& fixture : file.fixtures) {
        if (fixture.name.find(flags.run) == std::string::npos) continue;
        fixture.options.catalog = &*catalog;
        const report::TestCase& result = suites.back().cases.emplace_back(RunCase(fixture));
        ++(result.failures.empty() ? passed : failed);
        if (is_text && !result.failures.empty())
          PrintFailure(FormatPlace(file.path, fixture.position), result, console);
      }
    }
  }
  if (passed + failed == 0) {
    return console.Fail(flags.run.empty() ? "the files hold no case"
                                          : "no case's name contains " + Quote(flags.run));
  }
  console.out << (is_text ? fmt::format("{} passed, {} failed\n", passed, failed)
                          : report::JunitReport(suites));
  return failed > 0 ? Exit::kDenied : Exit::kOk;
}

}  // namespace

Command TestCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "test",
      .summary = "Run test cases for policies and scalers",
      .details =
          "A *.test.yaml file maps the names of cases to a state, an object and the findings that the object "
          "must get, and may give a load and the replicas to expect. It exits with 1 if a case fails.",
      .examples =
          "# Every case under a folder\n"
          "scalegate test examples/policies\n"
          "# Some of them\n"
          "scalegate test examples/policies --run exemption\n"
          "# A report for CI\n"
          "scalegate test . -o junit > report.xml",
      .operands = {.name = "PATH",
                   .help = "A file of cases, or a folder to search for *.test.yaml",
                   .required = true,
                   .repeatable = true,
                   .into = &flags->paths},
      .options = {{.name = "run",
                   .value_name = "TEXT",
                   .help = "Run only the cases whose name contains this",
                   .into = &flags->run},
                  EnumOption(flags->format, {.name = "output",
                                             .letter = 'o',
                                             .value_name = "FORMAT",
                                             .help = "What to print",
                                             .default_value = "text",
                                             .choices = {"text", "junit"}}),
                  CatalogOption(flags->catalogs)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
