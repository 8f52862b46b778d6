#pragma once

#include <map>
#include <optional>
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
// their kind in tests/cases/base.yaml; the last is judged, and the others are the cluster. An earlier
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
  kCluster,      // Other objects, which are read live before the finding stands.
  kPodTemplate,  // The target's pod template: as kCluster, and only a warning on a server dry run.
};

// Which part of a map's entry is at fault.
enum class Part : uint8_t { kValue, kKey };

// Whether a report may show the field's value.
enum class Secrecy : uint8_t {
  kUnknown,  // Output decides by the name of the key.
  kPublic,
  kSecret,
};

// The one right change that removes a finding.
struct Edit {
  enum class Action : uint8_t { kSet, kRename, kMove, kRemove };

  static Edit Set(FieldPath field, Value value);
  static Edit Rename(FieldPath field, std::string key);
  static Edit Move(FieldPath field, FieldPath to);
  static Edit Remove(FieldPath field);

  Action action;
  FieldPath field;
  Value value{};   // For kSet.
  FieldPath to{};  // For kRename and kMove.
};

// Shown as `<field>: <message>; <fix> [<rule>]`, so both texts are lower-case phrases without a full stop.
// The texts are only for people: code decides by the other members.
struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::kDeny;
  FieldPath field{};
  std::string message{};  // The value and why it cannot work. It never holds a credential.
  std::string fix{};
  Basis basis = Basis::kObject;
  std::string policy{};  // The ScalingPolicy that asked for it or changed its severity.
  // What it rests on, besides the field's own scalar value. If an update changes one, the fault is a new one.
  // They are never shown, and hold no list index.
  Array values{};
  Part part = Part::kValue;
  Secrecy secrecy = Secrecy::kUnknown;
  std::optional<Edit> edit{};

  Finding& RestsOn(Value value);
};

inline bool IsDenial(const Finding& finding) { return finding.severity == Severity::kDeny; }

// Collects findings in the order in which they are made.
class Report {
 public:
  // Bounds what a huge list of faulty items can cost. It is for each rule, so one cannot crowd out another.
  static constexpr size_t kMaxFindingsPerRule = 1000;

  // The result is for setting the other members, and is valid until the next call. Being cold, these make
  // the compiler move the code that words a finding away from the code that every review runs.
  [[gnu::cold]] Finding& Add(const Rule& rule, const Field& field, std::string message, std::string fix);
  [[gnu::cold]] Finding& Add(const Rule& rule, FieldPath field, std::string message, std::string fix);

  std::vector<Finding>& findings() { return findings_; }

 private:
  std::vector<Finding> findings_;
  std::map<const Rule*, size_t> counts_;
  std::optional<Finding> discarded_;
};

}  // namespace scalegate
