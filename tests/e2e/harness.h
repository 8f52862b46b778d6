#pragma once

#include <string>

#include <gtest/gtest.h>

#include "tests/e2e/control_plane.h"
#include "tests/e2e/installation.h"
#include "tests/e2e/network.h"
#include "tests/e2e/process.h"

namespace scalegate::e2e {

// A test with a namespace of its own in the binary's one cluster, where scalegate is installed and answers.
// It must delete the cluster-scoped objects that it creates, or make them select only its namespace.
class InstalledTest : public testing::Test {
 protected:
  // In this test's namespace.
  Output Kubectl(Arguments arguments, const std::string& input = "") const {
    arguments.insert(arguments.begin(), "--namespace=" + ns_);
    return cluster_.Kubectl(arguments, input);
  }
  Output Apply(const std::string& manifests) const { return Kubectl({"apply", "-f", "-"}, manifests); }
  HttpReply Create(const std::string& manifest) const { return cluster_.Create(Yaml(manifest), ns_); }

  ControlPlane& cluster_ = ControlPlane::Shared();
  Installation& installation_ = Installation::Shared();
  const std::string ns_ = cluster_.NewNamespace();
};

}  // namespace scalegate::e2e
