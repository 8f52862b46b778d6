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
  cel::Program program;
  std::string message;
  std::optional<cel::Program> message_program;  // Its result replaces `message`.
};

// An empty field matches anything.
struct Exemption {
  std::string ns;
  std::string kind;
  std::string name;
  std::vector<std::string> rules;  // Rule ids and names of validations.
  std::optional<std::chrono::sys_seconds> expires;
  std::string expires_text;

  bool MatchesObject(const ObjectKey& object) const;
  bool CoversRule(std::string_view rule, std::string_view validation) const;
  bool ExpiredAt(std::chrono::system_clock::time_point now) const;
};

// A ScalingPolicy, read and compiled. It owns its content.
struct ScalingPolicy {
  std::string name;
  Kinds kinds;
  LabelSelector namespace_selector;
  LabelSelector object_selector;
  Severity action = Severity::kDeny;
  std::map<std::string, Action, std::less<>> rules;
  Limits limits;
  defaults::CentralDefaults defaults;
  std::vector<Validation> validations;
  std::vector<Exemption> exemptions;
};

// The result must not be applied if a denial was reported.
ScalingPolicy ReadPolicy(const Field& root, uint64_t max_compile_cost, Report& report);

}  // namespace scalegate::policy
