#include "validation/triggers/catalog/trigger.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/credentials.h"
#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"

namespace scalegate::triggers {
namespace {

Truth TruthOf(bool fact) { return fact ? Truth::kYes : Truth::kNo; }

Setting Known(std::string_view value) { return {.set = TruthOf(!value.empty()), .value = value}; }

// KEDA ignores one without a name. One of the wrong type is for the schema rules to report.
bool IsReference(const Value& reference) {
  if (!reference.is_object()) return !reference.is_null();
  const Value& name = reference["name"];
  return name.is_string() ? !name.string().empty() : !name.is_null();
}

bool Equals(const Parameter& parameter, std::string_view value, std::span<const std::string> operands) {
  const auto is_operand = [&](std::string_view text) {
    return std::ranges::any_of(operands, [&](const std::string& operand) {
      return operand.size() == text.size() &&
             (parameter.any_case ? Lower(operand) == Lower(text) : operand == text);
    });
  };
  if (value.empty() || !parameter.is_list()) return is_operand(value);
  return std::ranges::any_of(Split(value, ','), is_operand, Trim);
}

}  // namespace

bool Parameter::ComesFrom(Source source) const { return std::ranges::find(from, source) != from.end(); }

std::optional<size_t> ScalerSpec::FindParameter(std::string_view name) const {
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (parameters[index].id == name || std::ranges::count(parameters[index].names, name) > 0) return index;
  }
  return std::nullopt;
}

bool ScalerSpec::NeverHolds(const Term& term) const {
  const Parameter& parameter = parameters[term.parameter];
  const bool is_refused = !parameter.removed.empty() && parameter.from == std::vector{Source::kMetadata};
  if (term.parameter < kFirstOwnParameter || !(parameter.from.empty() || is_refused)) return false;
  if (term.test == Term::Test::kSet) return true;
  // An absent number is 0, and an absent boolean false.
  const bool matches_absent = parameter.grammar->number != nullptr && term.number == 0;
  return term.test == Term::Test::kEquals && parameter.default_value.empty() && !matches_absent;
}

Trigger::Trigger(const Field& field, const ScalerSpec& spec, TriggerContext context, Report& report)
    : field_(field),
      metadata_(field["metadata"]),
      spec_(spec),
      context_(context),
      report_(report),
      has_reference_(IsReference(field.value()["authenticationRef"])),
      settings_(spec.parameters.size(), Known("")) {
  written_.reserve(std::min(spec.parameters.size(), metadata_.value().members().size()));
  bool has_unread_keys = false;
  for (const Member& member : metadata_.value().members()) {
    const auto entry = spec.keys.find(member.key);
    const Parameter* parameter =
        entry != spec.keys.end() ? &spec.parameters[entry->second.parameter] : nullptr;
    const std::string_view text =
        parameter != nullptr && parameter->raw ? member.value.string() : Trim(member.value.string());
    const bool takes_empty = parameter != nullptr && parameter->takes_empty && !entry->second.names_variable;
    if (member.value.is_null()) continue;
    // Another release may take a blank value for set, or read a key that this one ignores.
    has_unread_keys |= parameter == nullptr;
    if (parameter != nullptr) context.release.HoldsFor(parameter->alike);
    if (member.value.is_string() && text.empty() && !takes_empty) continue;
    if (entry == spec.keys.end()) {
      other_keys_.push_back(&member);
      continue;
    }
    const ScalerSpec::Key& key = entry->second;
    Setting& setting = settings_[key.parameter];
    if (key.names_variable) {
      setting.names_variable = true;
    } else if (setting.written == nullptr || key.alias < setting.alias) {
      if (setting.written == nullptr) written_.push_back(key.parameter);
      setting.written = &member;
      setting.alias = key.alias;
    }
    Resolve(key.parameter);
  }
  std::ranges::sort(written_);
  context.release.HoldsFor(spec.alike);
  if (has_reference_) context.release.HoldsFor(spec.alike_with_reference);
  if (has_unread_keys) {
    for (const Parameter& parameter : spec.parameters) context.release.HoldsFor(parameter.alike);
  }
  const Value& metric_type = field.value()["metricType"];
  settings_[kMetricType] = Known(metric_type.string());
  settings_[kMetricType].reported = !metric_type.is_null() && !metric_type.is_string();
  settings_[kPodIdentity] = has_reference_ ? Setting{.set = Truth::kMaybe} : Known("");
  settings_[kScalingModifiers] = Known(context.uses_modifiers ? "true" : "");
  for (const size_t parameter : spec.with_default) Resolve(parameter);
  if (has_reference_) ResolveAll();
}

void Trigger::SetAuthentication(const inventory::Authentication& authentication) {
  authentication_ = &authentication;
  std::string_view provider = authentication.pod_identity;
  // The two providers that left with 2.15 serve the same scalers as their successors.
  if ((provider == "azure" || provider == "aws-kiam") && !context_.release.Since(KedaRelease::k2_15))
    provider = provider == "azure" ? "azure-workload" : "aws-eks";
  settings_[kPodIdentity] = Known(provider);
  ResolveAll();
}

void Trigger::ResolveAll() {
  for (size_t parameter = kFirstOwnParameter; parameter < settings_.size(); ++parameter) Resolve(parameter);
}

void Trigger::Resolve(size_t index) {
  const Parameter& parameter = spec_.parameters[index];
  Setting& setting = settings_[index];
  setting.set = Truth::kNo;
  setting.value = std::nullopt;
  for (const Source source : parameter.from) {
    if (source == Source::kMetadata && setting.written != nullptr) {
      if (parameter.default_yields && setting.written->value.string() == parameter.default_value) continue;
      // An earlier source may mask it. One that is not a string is for the schema rules to report.
      if (const Value& value = setting.written->value; setting.set == Truth::kNo && value.is_string()) {
        setting.value = parameter.raw ? value.string() : Trim(value.string());
      }
      setting.set = Truth::kYes;
    } else if (source == Source::kEnv && setting.names_variable) {
      setting.set = Truth::kMaybe;
    } else if (source == Source::kAuth) {
      setting.set = std::max(setting.set, AuthenticationSupplies(index));
    }
    if (setting.set == Truth::kYes) return;
  }
  if (setting.set == Truth::kNo) setting.value = parameter.default_value;
}

Truth Trigger::AuthenticationSupplies(size_t parameter) const {
  if (authentication_ == nullptr) return has_reference_ ? Truth::kMaybe : Truth::kNo;
  const auto has_any = [&](const std::vector<std::string>& names) {
    return std::ranges::find_first_of(names, authentication_->parameters) != names.end();
  };
  if (has_any(spec_.parameters[parameter].names) || has_any(spec_.parameters[parameter].auth_aliases))
    return Truth::kYes;
  return authentication_->has_unlisted_parameters ? Truth::kMaybe : Truth::kNo;
}

std::optional<std::string_view> Trigger::Text(size_t parameter) const {
  return settings_[parameter].reported ? std::nullopt : settings_[parameter].value;
}

std::optional<double> Trigger::Number(size_t parameter) const {
  const auto text = Text(parameter);
  const auto read = spec_.parameters[parameter].grammar->number;
  if (!text || read == nullptr) return std::nullopt;
  const std::optional<double> number = text->empty() ? 0 : read(*text);
  // A hand-written parser takes NaN, which then passes each of its comparisons.
  return number && std::isnan(*number) ? std::nullopt : number;
}

Truth Trigger::Holds(const Term& term) const {
  const Setting& setting = settings_[term.parameter];
  const Parameter& parameter = spec_.parameters[term.parameter];
  if (setting.reported) return Truth::kMaybe;
  if (term.test == Term::Test::kSet) return setting.set;
  if (!setting.value) return Truth::kMaybe;
  if (term.test == Term::Test::kIs)
    return TruthOf(setting.value->empty() || !term.grammar->Inspect(*setting.value));
  if (parameter.grammar->number == nullptr) {
    return TruthOf(Equals(parameter, *setting.value, term.operands) == (term.test == Term::Test::kEquals));
  }
  const std::optional<double> number = Number(term.parameter);
  if (!number) return Truth::kMaybe;
  switch (term.test) {
    case Term::Test::kEquals:
      return TruthOf(*number == term.number);
    case Term::Test::kDiffers:
      return TruthOf(*number != term.number);
    case Term::Test::kAbove:
      return TruthOf(*number > term.number);
    case Term::Test::kAtLeast:
      return TruthOf(*number >= term.number);
    default:
      return TruthOf(*number <= term.number);
  }
}

Truth Trigger::AllHold(const Terms& terms) const {
  Truth all = Truth::kYes;
  for (const Term& term : terms) all = std::min(all, Holds(term));
  return all;
}

Truth Trigger::Holds(const Guard& guard) const {
  Truth any = Truth::kNo;
  for (const Term& term : guard.unless) any = std::max(any, Holds(term));
  return std::min(AllHold(guard.when), any == Truth::kMaybe ? any : TruthOf(any == Truth::kNo));
}

Field Trigger::FieldOf(size_t index) const {
  const Parameter& parameter = spec_.parameters[index];
  if (index == kMetricType) return field_["metricType"];
  if (settings_[index].written != nullptr) return metadata_.Child(*settings_[index].written);
  return parameter.ComesFrom(Source::kMetadata) ? metadata_[parameter.name()] : field_["authenticationRef"];
}

bool Trigger::IsSecret(size_t index) const {
  const Parameter& parameter = spec_.parameters[index];
  const Member* written = settings_[index].written;
  return parameter.secret || parameter.sensitive ||
         (written != nullptr && MayHoldCredential(written->value.string()));
}

std::string Trigger::QuotedValue(size_t index) const {
  return IsSecret(index) ? "the value" : Quote(settings_[index].value.value_or(""));
}

Finding& Trigger::AddFinding(const Rule& rule, size_t parameter, std::string message, std::string fix) {
  if (std::exchange(settings_[parameter].reported, true)) return discarded_.emplace();
  const bool is_mismatch = authentication_ != nullptr && rule.severity == Severity::kDeny;
  // The reference is blamed only for what is absent, and that it could supply.
  const bool blames_reference = is_mismatch && settings_[parameter].written == nullptr &&
                                spec_.parameters[parameter].ComesFrom(Source::kAuth);
  Finding& finding = report_.Add(is_mismatch ? kAuthenticationMismatch : rule,
                                 blames_reference ? field_["authenticationRef"] : FieldOf(parameter),
                                 std::move(message), std::move(fix));
  if (&rule == &kTriggerValue && spec_.parameters[parameter].unchecked) {
    finding.severity = Severity::kWarn;
    if (spec_.parameters[parameter].grammar->number != nullptr)
      finding.message += ", so KEDA uses its default";
  }
  // A release that is newer than the catalog may take one of the unknown keys in place of what is missing.
  if ((&rule == &kTriggerParameterMissing || &rule == &kTriggerCredentialMissing) && !other_keys_.empty() &&
      context_.release.is_newer_than_known())
    finding.severity = Severity::kWarn;
  finding.basis = authentication_ != nullptr ? Basis::kCluster : Basis::kObject;
  finding.secrecy = IsSecret(parameter) ? Secrecy::kSecret : Secrecy::kPublic;
  return finding.RestsOn(spec_.type).RestsOn(spec_.parameters[parameter].name());
}

Finding& Trigger::AddFinding(const Rule& rule, const Field& field, std::string message, std::string fix) {
  if (authentication_ != nullptr) return discarded_.emplace();
  return report_.Add(rule, field, std::move(message), std::move(fix)).RestsOn(spec_.type);
}

}  // namespace scalegate::triggers
