#include "validation/triggers/scaler_type.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::triggers {

constexpr Rule kUnknownScaler = {
    .id = "unknown-scaler",
    .severity = Severity::kDeny,
    .what =
        "A trigger's type is not a scaler of this KEDA release. A type that resembles no scaler of any "
        "release only warns, since a vendor's build may have it; `--catalog` describes such a scaler.",
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: promethues
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: sum(jobs), threshold: "20"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: sum(jobs), threshold: "20"})",
};

namespace {

void ReportOtherRelease(const Field& type, const ScalerSpec& spec, Report& report) {
  if (spec.release < spec.releases.since) {
    const std::string first = Name(spec.releases.since);
    report.Add(kUnknownScaler, type, fmt::format("KEDA has no {} scaler before {}", spec.type, first),
               fmt::format("upgrade KEDA to {} or later, or use another scaler", first));
  } else {
    report.Add(kUnknownScaler, type,
               fmt::format("KEDA {} removed the {} scaler", Name(Next(spec.releases.until)), spec.type),
               spec.removed.empty() ? "use another scaler" : spec.removed);
  }
}

void ReportUnknown(const validation::RuleInput& input, const Field& type, Report& report) {
  constexpr size_t kShortestPart = 3;
  const std::string_view name = type.string();
  const std::string lower = Lower(name.substr(0, 64));
  const auto types = input.catalog.types();
  std::vector<std::string_view> meant;    // By a near miss, or a short form such as "sqs".
  std::vector<std::string_view> related;  // As "kafka" is to "acme-kafka".
  if (const auto nearest = NearestMatch(name, types)) {
    meant.push_back(*nearest);
  } else if (lower.size() >= kShortestPart) {
    for (const std::string_view known : types) {
      if (known.find(lower) != std::string_view::npos) meant.push_back(known);
      if (lower.find(known) != std::string::npos) related.push_back(known);
    }
  }
  const bool is_slip = name.empty() || lower == "http" || !meant.empty();
  const std::string fix =
      lower == "http" ? "use an HTTPScaledObject, or an external-push trigger, of KEDA's HTTP add-on"
      : !meant.empty()
          ? fmt::format("did you mean {}?", QuoteList(meant))
          : fmt::format("use {}, or describe a vendor's or a newer scaler with --catalog",
                        related.empty() ? "a type that `scalegate explain` lists" : QuoteList(related));
  Finding& finding = report.Add(kUnknownScaler, type,
                                name.empty() ? "the trigger has no type"
                                             : fmt::format("{} is not a scaler of KEDA {} to {}", Quote(name),
                                                           Name(kOldestRelease), Name(kNewestRelease)),
                                fix);
  if (!name.empty() && (!is_slip || input.release.is_newer_than_known())) {
    finding.severity = Severity::kWarn;
  } else if (const auto sole = SoleNearMiss(name, types)) {
    finding.edit = Edit::Set(type.path(), *sole);
  }
}

}  // namespace

const ScalerSpec* FindScaler(const validation::RuleInput& input, const Field& type, Report& report) {
  // Another JSON type is for the schema rules to report.
  if (type.present() && !type.value().is_string()) return nullptr;
  const ScalerSpec* spec = input.catalog.Find(type.string(), input.release.Peek());
  if (spec == nullptr) {
    ReportUnknown(input, type, report);
  } else if (!input.release.Within(spec->releases)) {
    ReportOtherRelease(type, *spec, report);
    return nullptr;
  }
  return spec;
}

}  // namespace scalegate::triggers
