#pragma once

#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "document/value.h"
#include "inventory/cluster_view.h"
#include "inventory/summaries.h"
#include "resources/finding.h"
#include "resources/keda_release.h"
#include "resources/kinds.h"

// The one path from an object to its defaults and its verdict. Pure: the server and the CLI both call it.
namespace scalegate::policy {
class PolicySet;
}

namespace scalegate::triggers {
class ScalerCatalog;
}

namespace scalegate::admission {

// A create or an update. It borrows everything.
struct Request {
  Kind kind;
  std::string_view ns;
  const Value& object;
  const Value& old_object = Value::Null();
  const Value& attributes = Value::Null();  // The AdmissionReview's `request`, for policy expressions.
  bool dry_run = false;                     // A server dry run, which cannot see the rest of a release.
  bool offline = false;                     // No API server has checked the object against its schema.
  bool func_yaml = false;                   // The Function was written as a func.yaml.

  Subject subject() const { return Subject(kind, ns, object); }
  // Nothing unless this is an update.
  std::optional<Subject> old_subject() const {
    return old_object.is_object() ? std::make_optional<Subject>(kind, ns, old_object) : std::nullopt;
  }
};

struct Settings {
  const triggers::ScalerCatalog& catalog;
  const policy::PolicySet& policies;
  std::chrono::system_clock::time_point now;
  bool warn_only = false;  // Every denial becomes a warning.
  KedaVersion keda{};
};

// In both results, `reads` lists what the answer rests on but the view could not vouch for. A caller that has
// an API server reads those, refreshes the view and asks again (see ReadLoop). Other callers ignore them.

struct Mutation {
  std::optional<Value> object{};  // With its defaults. Absent if nothing changes.
  Array patch{};                  // The same change as JSON Patch operations.
  std::vector<inventory::Read> reads{};
  std::string failure{};  // As in Verdict.
};

struct Verdict {
  ObjectKey key{};
  std::vector<Finding> findings{};
  std::vector<inventory::Read> reads{};
  // Set if storing the object would make it a workload's scaler or resume it, and the request is allowed and
  // real.
  std::optional<inventory::Scaler> claim{};
  // Why scalegate could not finish judging. It is no denial: see MustRetry.
  std::string failure{};
  // The failure is not only an outage: a tenant may have caused it, and a limit is at stake.
  bool failure_guards_limit = false;
  // The first few policies that could not be applied, for want of the object's Namespace.
  std::vector<std::string> undecided_policies{};
  // The rules that only warn because of Settings::warn_only.
  std::vector<const Rule*> would_deny{};

  bool allowed() const;
};

Mutation Mutate(const Request& request, const Settings& settings, inventory::ClusterView& cluster);
Verdict Validate(const Request& request, const Settings& settings, inventory::ClusterView& cluster);

}  // namespace scalegate::admission
