#pragma once

#include <string_view>
#include <vector>

#include "lint/fixtures/scenario.h"

namespace scalegate {

using fixtures::AdmissionResult;
using fixtures::Admit;
using fixtures::MergePatch;
using fixtures::ScenarioOptions;

// The one document of a YAML text. Throws if it does not parse.
Value Yaml(std::string_view text);

// The documents of a YAML text, each merged over the object of its kind in tests/cases/base.yaml.
std::vector<Value> OverBase(std::string_view text);

// Admits the last document of OverBase(text), in a cluster that has the others and base.yaml's Namespace and
// Deployment.
AdmissionResult AdmitExample(std::string_view text, ScenarioOptions options = {});

}  // namespace scalegate
