#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inventory/summaries.h"
#include "resources/finding.h"
#include "resources/subject.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {

// Three-valued, because Secrets and variables are never read. The least of two is their conjunction.
enum class Truth : uint8_t { kNo, kMaybe, kYes };

// What is known of one parameter of one trigger.
struct Setting {
  const Member* written = nullptr;  // Its entry in the metadata, unless that counts as absent.
  size_t alias = 0;                 // Which of its names `written` has.
  bool names_variable = false;      // `<name>FromEnv` is set.
  bool reported = false;            // It has a finding, so later checks treat it as unknown.
  Truth set = Truth::kNo;
  std::optional<std::string_view> value{};  // What KEDA will use, a default included. Absent if unknown.
};

// What the object around a trigger decides.
struct TriggerContext {
  const Subject& subject;
  ReleaseView& release;
  bool in_scaled_job = false;
  bool uses_modifiers = false;
  bool is_only_trigger = true;
};

// One trigger, with its metadata looked up as KEDA will. It borrows all that it is given.
//
// At first its authenticationRef, if it has one, may supply anything, so a finding is certain and denies.
// After SetAuthentication, the same checks find what that TriggerAuthentication lacks, and only warn.
class Trigger {
 public:
  Trigger(const Field& field, const ScalerSpec& spec, TriggerContext context, Report& report);

  void SetAuthentication(const inventory::Authentication& authentication);

  const Field& field() const { return field_; }
  const Field& metadata() const { return metadata_; }
  const ScalerSpec& spec() const { return spec_; }
  const TriggerContext& context() const { return context_; }
  Report& report() const { return report_; }
  const inventory::Authentication* authentication() const { return authentication_; }
  // The parameters that the metadata gives a value, in the scaler's order.
  std::span<const size_t> written() const { return written_; }
  // Entries of the metadata that are neither blank nor among the scaler's keys.
  std::span<const Member* const> other_keys() const { return other_keys_; }

  // The scaler must have this parameter.
  size_t IndexOf(std::string_view name) const { return spec_.FindParameter(name).value(); }
  const Setting& setting(size_t parameter) const { return settings_[parameter]; }
  // These give nothing for a value that is unknown or has been reported. An absent number is zero.
  std::optional<std::string_view> Text(size_t parameter) const;
  std::optional<double> Number(size_t parameter) const;
  // Whether the TriggerAuthentication has the parameter, even if the metadata wins.
  Truth AuthenticationSupplies(size_t parameter) const;
  Truth Holds(const Term& term) const;
  Truth AllHold(const Terms& terms) const;
  Truth Holds(const Guard& guard) const;

  // Where the parameter is written, or should be.
  Field FieldOf(size_t parameter) const;
  // Its value in quotes, or "the value" if that may hold a credential.
  std::string QuotedValue(size_t parameter) const;

  // A parameter gets at most one finding. The result is valid until the next call.
  [[gnu::cold]] Finding& AddFinding(const Rule& rule, size_t parameter, std::string message, std::string fix);
  // For a field that is not one parameter. No TriggerAuthentication changes such a fault, so after
  // SetAuthentication the finding is discarded.
  [[gnu::cold]] Finding& AddFinding(const Rule& rule, const Field& field, std::string message,
                                    std::string fix);
  void MarkReported(size_t parameter) { settings_[parameter].reported = true; }

 private:
  void ResolveAll();
  void Resolve(size_t parameter);
  bool IsSecret(size_t parameter) const;

  const Field& field_;
  Field metadata_;
  const ScalerSpec& spec_;
  TriggerContext context_;
  Report& report_;
  bool has_reference_;
  const inventory::Authentication* authentication_ = nullptr;
  std::vector<Setting> settings_;  // In the order of spec_.parameters.
  std::vector<size_t> written_;
  std::vector<const Member*> other_keys_;
  std::optional<Finding> discarded_;
};

}  // namespace scalegate::triggers
