#include <ostream>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "lint/fixtures/fixture_files.h"
#include "lint/input/source.h"

namespace scalegate::cli {
namespace {

struct Flags {
  std::vector<std::string> paths;
  std::vector<std::string> catalogs;
  std::string run;
};

// True if the case passes.
bool RunCase(const fixtures::FixtureFile& file, const fixtures::Fixture& fixture, const Console& console) {
  const std::vector<std::string> failures = fixtures::RunFixture(fixture);
  if (failures.empty()) return true;
  console.out << fmt::format("FAIL {}: {}\n", FormatPlace(file.path, fixture.position),
                             Printable(fixture.name));
  for (const std::string& failure : failures) {
    for (const std::string_view line : Split(failure, '\n')) console.out << "  " << Printable(line) << '\n';
  }
  return false;
}

Exit Run(const Flags& flags, const Console& console) {
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) return console.Fail(catalog.error().message);
  int passed = 0;
  int failed = 0;
  for (const std::string& path : flags.paths) {
    Result<std::vector<fixtures::FixtureFile>> files = fixtures::LoadFixtureFiles(path);
    if (!files) return console.Fail(files.error().message);
    if (files->empty())
      return console.Fail(fmt::format("{} has no *{} file", Printable(path), fixtures::kFixtureSuffix));
    for (fixtures::FixtureFile& file : *files) {
      for (fixtures::Fixture& fixture : file.fixtures) {
        if (fixture.name.find(flags.run) == std::string::npos) continue;
        fixture.options.catalog = &*catalog;
        ++(RunCase(file, fixture, console) ? passed : failed);
      }
    }
  }
  if (passed + failed == 0) {
    return console.Fail(flags.run.empty() ? "the files hold no case"
                                          : "no case's name contains " + Quote(flags.run));
  }
  console.out << fmt::format("{} passed, {} failed\n", passed, failed);
  return failed > 0 ? Exit::kDenied : Exit::kOk;
}

}  // namespace

Command TestCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "test",
      .summary = "Run test cases for policies",
      .details =
          "A *.test.yaml file maps the names of cases to a state, an object and the findings that the object "
          "must get. It exits with 1 if a case fails.",
      .examples =
          "# Every case under a folder\n"
          "scalegate test examples/policies\n"
          "# Some of them\n"
          "scalegate test examples/policies --run exemption",
      .operands = {.name = "PATH",
                   .help = "A file of cases, or a folder to search for *.test.yaml",
                   .required = true,
                   .repeatable = true,
                   .into = &flags->paths},
      .options = {{.name = "run",
                   .value_name = "TEXT",
                   .help = "Run only the cases whose name contains this",
                   .into = &flags->run},
                  CatalogOption(flags->catalogs)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
