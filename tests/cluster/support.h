#pragma once

#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "document/json/json.h"
#include "document/value.h"

namespace scalegate::cluster {

inline testing::AssertionResult Mentions(std::string_view text, std::string_view words) {
  if (text.find(words) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << words << "\" in: " << text;
}

// In the namespace "shop", and of a Deployment.
inline Value ScaledObjectOf(const std::string& name, const std::string& target, const std::string& uid = "") {
  Value object = *ParseJson(R"({"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject"})");
  object.Set("metadata", Object{{"namespace", "shop"}, {"name", name}, {"uid", uid}});
  object.Set("spec", {}).Set("scaleTargetRef", {}).Set("name", target);
  return object;
}

}  // namespace scalegate::cluster
