#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "admission/pipeline.h"

namespace scalegate {

// The one document of a YAML text. Throws if it does not parse.
Value Yaml(std::string_view text);

// RFC 7386.
Value MergePatch(Value base, const Value& patch);

// The objects of tests/cases/base.yaml.
const std::vector<Value>& BaseObjects();

// `object` merged over the one of its kind in `bases`, if there is one.
Value OverBase(std::span<const Value> bases, const Value& object);

// The documents of a YAML text, each merged over the object of its kind in base.yaml.
std::vector<Value> OverBase(std::string_view text);

struct Outcome {
  Value stored;  // With its defaults.
  Array patch;
  admission::Verdict verdict{};
  std::vector<std::string> skipped_policies{};  // A line for each invalid policy of the state.

  // "deny", "warn" or "allow".
  std::string_view Decision() const;
  // The findings as kubectl shows them, a line each.
  std::string Text() const;
  // `<severity> <rule> <field>` for each finding.
  std::vector<std::string> Brief() const;
};

struct ScenarioOptions {
  bool dry_run = false;
  bool offline = false;
  KedaVersion keda{};
  std::chrono::system_clock::time_point now = std::chrono::system_clock::now();
  Value attributes{};  // The AdmissionReview's `request`.
};

// Defaults and judges the last object, with the others (policies too) as the cluster. An earlier object with
// the same key makes it an update.
Outcome Admit(const std::vector<Value>& objects, ScenarioOptions options = {});

// The same for the documents of OverBase(text), in a cluster that also has base.yaml's Namespace and
// Deployment.
Outcome AdmitExample(std::string_view text, ScenarioOptions options = {});

}  // namespace scalegate
