#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "inventory/cluster_view.h"
#include "resources/finding.h"
#include "resources/keda_release.h"
#include "resources/subject.h"

namespace scalegate::triggers {
class ScalerCatalog;
}

namespace scalegate::validation {

struct RuleInput {
  const Subject& subject;
  const Subject* old;  // Null unless this is an update.
  inventory::ClusterView& cluster;
  const triggers::ScalerCatalog& catalog;
  // No API server has seen the object, so what its schema would refuse or prune is reported too.
  bool offline;
  mutable ReleaseView release = ReleaseView();  // Asking it is noted, like asking the cluster.
  bool func_yaml = false;  // The Function was written as a func.yaml, which is its `spec` alone.
  mutable std::optional<inventory::Lookup<inventory::Workload>> known_workload{};

  // The subject's target, which is looked up once for all rules. Unknown if it has none.
  inventory::Lookup<inventory::Workload> Workload() const {
    if (!known_workload && subject.target()) known_workload = cluster.FindWorkload(*subject.target());
    return known_workload.value_or(inventory::Lookup<inventory::Workload>());
  }

  // A dotted path from the object's root, as the user would write it. Messages name fields through this.
  std::string_view FieldName(std::string_view path) const {
    if (path.empty() || (func_yaml && path == "spec")) return "the top level";
    return func_yaml && path.starts_with("spec.") ? path.substr(path.find('.') + 1) : path;
  }
};

class KindSet {
 public:
  constexpr KindSet(std::initializer_list<Kind> kinds) {
    for (const Kind kind : kinds) bits_ |= Bit(kind);
  }
  // The kinds whose row in the table of kinds passes a test.
  constexpr explicit KindSet(bool (*test)(const KindInfo&)) : test_(test) {}
  bool Contains(Kind kind) const { return test_ != nullptr ? test_(Info(kind)) : (bits_ & Bit(kind)) != 0; }

 private:
  static constexpr unsigned Bit(Kind kind) { return 1U << static_cast<unsigned>(kind); }
  unsigned bits_ = 0;
  bool (*test_)(const KindInfo&) = nullptr;
};

inline constexpr KindSet kScalerKinds([](const KindInfo& kind) { return !kind.scaler.max.empty(); });

// Rules on one topic and the pure function that applies them: one file, and one row of the rule table.
// A rule belongs to one set, though another set's check may report it.
struct RuleSet {
  std::string_view title;  // Its heading in docs/rules.md.
  KindSet kinds;
  std::span<const Rule* const> rules;
  void (*check)(const RuleInput& input, Report& report) = nullptr;  // Null if policy/ applies them.
};

}  // namespace scalegate::validation
