#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "resources/finding.h"

namespace scalegate::admission {

// Turns a denial into a warning that says why.
void Downgrade(Finding& finding, std::string_view reason);

// The faults of one version of an object, for telling which findings of another version are new. Two findings
// are the same fault if they have the same rule, policy, field and values, wherever they stand in a list.
class KnownFaults {
 public:
  KnownFaults() = default;
  KnownFaults(std::span<const Finding> findings, const Value& object) { Add(findings, object); }

  // Adds the findings of another form of the object. A fault that several forms share counts once.
  void Add(std::span<const Finding> findings, const Value& object);

  // Whether the fault is known, and was at least as severe. Each known fault matches once, so a second copy
  // of a broken trigger is a new fault.
  bool Match(const Finding& finding, const Value& object);

 private:
  std::multimap<std::string, Severity> faults_;
};

}  // namespace scalegate::admission
