#pragma once

#include <cstdlib>
#include <filesystem>
#include <map>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "document/yaml/yaml.h"
#include "tests/cli/run.h"
#include "tests/support/scenario.h"

namespace scalegate::cli {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

// A manifest, merged over the valid one of its kind, with no namespace.
inline std::string Of(std::string_view kind, std::string_view spec = "{}") {
  return ToYaml(
      OverBase(fmt::format("{{kind: {}, metadata: {{namespace: null}}, spec: {}}}", kind, spec)).front());
}

inline std::string Scaler(std::string_view spec = "{}") { return Of("ScaledObject", spec); }
inline std::string Broken() { return Scaler("{minReplicaCount: 9, maxReplicaCount: 2}"); }
inline std::string OnCpu(std::string_view more = "minReplicaCount: 1") {
  return Scaler(fmt::format(
      "{{{}, triggers: [{{type: cpu, metricType: Utilization, metadata: {{value: '60'}}}}]}}", more));
}
inline std::string Workload(std::string_view container) {
  return Of("Deployment", fmt::format("{{template: {{spec: {{containers: [{}]}}}}}}", container));
}

// Runs in an empty folder of its own.
class Repository : public testing::Test {
 protected:
  void SetUp() override {
    Scaler();  // Reads base.yaml while it can be found.
    fs::current_path(folder_.path());
  }
  void TearDown() override {
    fs::current_path(home_);
    SetPath(path_);
  }

  static void SetPath(const std::string& folders) { setenv("PATH", folders.c_str(), 1); }

  // Leaves no other program on PATH.
  static void Install(const std::string& program, const std::string& script) {
    Write({{".bin/" + program, "#!/bin/sh\n" + script}});
    fs::permissions(".bin/" + program, fs::perms::owner_all);
    SetPath(fs::absolute(".bin"));
  }

  static void Write(const std::map<std::string, std::string>& files) {
    for (const auto& [name, text] : files) {
      fs::create_directories(fs::absolute(name).parent_path());
      e2e::WriteText(name, text);
    }
  }

  // `<file> <severity> <rule>` for each finding, and `<file> error` for each unreadable input.
  Lines Check(Lines words = {"."}, const std::string& input = "") {
    words.insert(words.begin(), {"check", "-o", "json"});
    last_ = Cli(words, input);
    const Result<Value> report = ParseJson(last_.out);
    if (!report) return {last_.err};
    Lines lines;
    for (const Value& each : (*report)["findings"].items())
      lines.push_back(
          fmt::format("{} {} {}", each["file"].string(), each["severity"].string(), each["rule"].string()));
    for (const Value& each : (*report)["errors"].items())
      lines.push_back(fmt::format("{} error", each["file"].string()));
    return lines;
  }

  // `<file>:<line> in <what rendered it>`, and ` from <file>:<line>` for a value, of the last check's
  // findings.
  Lines Origins() const {
    Lines lines;
    const Result<Value> report = ParseJson(last_.out);
    for (const Value& each : (*report)["findings"].items()) {
      std::string& line =
          lines.emplace_back(fmt::format("{}:{} in", each["file"].string(), *each["line"].integer()));
      for (const Value& name : each["renderedWith"].items()) line += fmt::format(" [{}]", name.string());
      if (const Value& value = each["valueAt"]; value.is_object())
        line += fmt::format(" from {}:{}", value["file"].string(), *value["line"].integer());
    }
    return lines;
  }

  const std::string path_ = std::getenv("PATH");
  const fs::path home_ = fs::current_path();
  const e2e::TemporaryFolder folder_;
  e2e::Output last_;
};

}  // namespace scalegate::cli
