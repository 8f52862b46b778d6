#include "tests/support/all_fixtures.h"

#include <filesystem>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "document/yaml/yaml.h"
#include "tests/support/files.h"

namespace scalegate {
namespace {

FixtureFile ReadFixtureFile(const std::filesystem::path& path) {
  const auto read_file = [&](std::string_view name) {
    return ParseYaml(ReadWholeFile(path.parent_path() / name));
  };
  const Result<std::vector<Value>> documents = ParseYaml(ReadWholeFile(path));
  if (documents && documents->size() != 1)
    throw std::invalid_argument(path.string() + " is not one document");
  Result<std::vector<Fixture>> fixtures =
      documents ? ReadFixtures(documents->front(), BaseObjects(), read_file) : documents.error();
  if (fixtures) return {path, *std::move(fixtures)};
  const Error& error = fixtures.error();
  throw std::invalid_argument(fmt::format("{}:{}: {}", path.string(), error.position.line, error.message));
}

}  // namespace

const std::vector<FixtureFile>& FixtureFiles() {
  static const std::vector<FixtureFile> files = [] {
    std::set<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/cases")) {
      if (entry.path().string().ends_with(kFixtureSuffix)) paths.insert(entry.path());
    }
    std::vector<FixtureFile> read;
    for (const std::filesystem::path& path : paths) read.push_back(ReadFixtureFile(path));
    return read;
  }();
  return files;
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
