#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/field.h"

namespace scalegate {

// From mildest to strictest. Rules warn or deny; only a policy can ask for kAudit: recorded, but not shown.
enum class Severity : uint8_t { kAudit, kWarn, kDeny };

// "audit", "warn" or "deny".
std::string_view Name(Severity severity);

// A rule and its page in the manual.
//
// `bad` and `good` are also its fixtures. Each is YAML whose documents are merged over the valid object of
// their kind in tests/support/base.yaml; the last is judged, and the others are the cluster. An earlier
// document of the same kind and name makes it an update. A test holds that `bad` breaks the rule and `good`
// breaks none.
struct Rule {
  std::string_view id;  // Kebab-case, named after the problem, and stable.
  Severity severity;    // The strictest that it reports.
  std::string_view what;
  std::string_view why;
  std::string_view bad;
  std::string_view good;
};

// What a finding rests on, which decides how far it is trusted.
enum class Basis : uint8_t {
  kObject,       // The object alone.
  kCluster,      // Other objects, which are read afresh before the finding stands.
  kPodTemplate,  // The target's pod template: as kCluster, and only a warning on a server dry run.
};

// Shown as `<field>: <message>; <fix> [<rule>]`, so both texts are lower-case phrases without a full stop.
struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::kDeny;
  FieldPath field{};
  // The value and why it cannot work. It never holds a credential, nor a list index: an update is compared
  // with the old object by this text.
  std::string message{};
  std::string fix{};
  Basis basis = Basis::kObject;
  std::string policy{};   // The ScalingPolicy that asked for it or changed its severity.
  uint64_t evidence = 0;  // A digest of values that it rests on but does not show. Updates compare it too.
};

// Collects findings in the order in which they are made.
class Report {
 public:
  // The result is for adjusting severity or basis, and is valid until the next call.
  Finding& Add(const Rule& rule, const Field& field, std::string message, std::string fix);
  Finding& Add(const Rule& rule, FieldPath field, std::string message, std::string fix);

  std::vector<Finding>& findings() { return findings_; }

 private:
  std::vector<Finding> findings_;
};

}  // namespace scalegate
