#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "resources/finding.h"

namespace scalegate::admission {

// Turns a denial into a warning that says why.
void Downgrade(Finding& finding, std::string_view reason);

// Only new faults deny an update, so a broken object can always be paused, or fixed step by step. A fault is
// kept if the old object had one of the same rule with the same values, wherever it now stands in a list.
class OldFaults {
 public:
  // Notes the denials of one form of the old object. A fault that several forms share counts once.
  void Add(const std::vector<Finding>& findings, const Value& object);

  // Each old fault excuses one new one: a second copy of a broken trigger is a new fault.
  void DowngradeExistingFaults(std::vector<Finding>& findings, const Value& object) &&;

 private:
  std::multiset<std::string> faults_;
};

}  // namespace scalegate::admission
