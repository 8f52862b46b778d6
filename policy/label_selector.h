#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resources/finding.h"

namespace scalegate::policy {

// A Kubernetes label selector. The empty one selects everything.
struct LabelSelector {
  struct Requirement {
    std::string key;
    std::vector<std::string> values;  // Empty for any value.
    bool negated = false;

    bool MetBy(std::optional<std::string_view> value) const {
      return negated != (value && (values.empty() || std::ranges::find(values, *value) != values.end()));
    }
  };

  std::vector<Requirement> requirements;
};

// Reports what Kubernetes would refuse in a selector.
LabelSelector ReadSelector(const Field& selector, Report& report);

}  // namespace scalegate::policy
