#include <stdexcept>

#include <fmt/core.h>

#include "document/yaml/yaml.h"
#include "tests/support/scenario.h"

namespace scalegate {

std::string_view BaseObjectsText();

namespace {

std::vector<Value> Documents(std::string_view text) {
  Result<std::vector<Value>> documents = ParseYaml(text);
  if (!documents) {
    throw std::invalid_argument(
        fmt::format("line {}: {}\n{}", documents.error().position.line, documents.error().message, text));
  }
  return *std::move(documents);
}

}  // namespace

Value Yaml(std::string_view text) { return Documents(text).at(0); }

std::vector<Value> OverBase(std::string_view text) {
  static const std::vector<Value> bases = Documents(BaseObjectsText());
  std::vector<Value> objects = Documents(text);
  for (Value& object : objects) object = fixtures::MergeOverBase(bases, object);
  return objects;
}

AdmissionResult AdmitExample(std::string_view text, ScenarioOptions options) {
  std::vector<Value> objects = OverBase("kind: Namespace\n---\nkind: Deployment");
  for (Value& object : OverBase(text)) objects.push_back(std::move(object));
  return Admit(objects, options);
}

}  // namespace scalegate
