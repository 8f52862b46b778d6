#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cel/program.h"
#include "defaults/central_defaults.h"
#include "policy/label_selector.h"
#include "resources/finding.h"
#include "resources/kinds.h"

namespace scalegate::policy {

inline constexpr size_t kMaxMessageCharacters = 300;

// What to do about a finding. Nothing stands for Ignore, and orders below every severity.
using Action = std::optional<Severity>;

struct Limits {
  std::optional<int64_t> max_replicas;
  std::optional<int64_t> namespace_replicas;
  std::optional<int64_t> min_polling_interval;
  std::optional<std::vector<std::string>> trigger_types;
  std::optional<std::vector<std::string>> cluster_authentications;

  // The ids of the rules that report the limits that are set.
  std::vector<std::string_view> RuleIds() const;
  // Takes each of `other`'s limits that is looser. A limit that is absent here stays absent.
  void Loosen(const Limits& other);
  bool operator==(const Limits&) const = default;
};

// Empty for every kind.
using Kinds = std::vector<Kind>;
inline bool Includes(const Kinds& kinds, Kind kind) {
  return kinds.empty() || std::ranges::count(kinds, kind) > 0;
}

struct Validation {
  std::string name;
  Kinds kinds;
  std::string expression;
  cel::Program program;
  std::string message;                          // Empty if the author wrote none.
  std::optional<cel::Program> message_program;  // Its result replaces `message`.
  std::optional<Severity> action;               // In place of the policy's.
};

// An empty field matches anything.
struct Exemption {
  std::string kind;
  std::vector<std::string> users;
  std::vector<std::string> groups;
  std::vector<std::string> rules;  // Rule ids and names of validations, with the ids of `limits`.
  Limits limits;                   // These loosen the policy's limits, instead of lifting them.
  std::optional<std::chrono::sys_seconds> expires;
  std::string expires_text;
};

// By the namespace and the name that each is for, either of which may be empty.
using Exemptions = std::multimap<std::pair<std::string, std::string>, Exemption>;

// A ScalingPolicy, read and compiled. It owns its content.
struct ScalingPolicy {
  std::string name;
  Kinds kinds;
  LabelSelector namespace_selector;
  LabelSelector object_selector;
  Severity action = Severity::kDeny;
  std::map<std::string, Action, std::less<>> rules;
  Limits limits;
  std::vector<std::string> http_scaler_addresses;
  defaults::CentralDefaults defaults;
  std::vector<Validation> validations;
  Exemptions exemptions;
};

// The result must not be applied if a denial was reported.
ScalingPolicy ReadPolicy(const Field& root, uint64_t max_compile_cost, Report& report);

}  // namespace scalegate::policy
