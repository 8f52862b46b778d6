#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "resources/finding.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::triggers {

struct AdmissionResult {
  std::vector<Finding> findings;
  ReleaseRange alike{};  // The releases on which the rules said that they would find the same.

  bool Denies() const;
  bool Has(std::string_view rule) const;
  // `<severity> <rule> <field>` for each finding, with "; " between them, and without `spec.triggers`.
  std::string Brief() const;
  // `<message>; <fix>`, a line each.
  std::string Text() const;
};

// Applies the trigger and modifier rules to the last object. The others are the cluster.
AdmissionResult Judge(const std::vector<Value>& objects, KedaVersion keda = {},
                      const ScalerCatalog& catalog = ScalerCatalog::BuiltIn());

// An object of one of KEDA's kinds, named "orders".
Value KedaObject(std::string_view kind, Value spec);

// The one document of a YAML text.
Value Parsed(std::string_view yaml);

}  // namespace scalegate::triggers
