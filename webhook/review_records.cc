#include "webhook/review_records.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "telemetry/log.h"

namespace scalegate::webhook {
namespace {

constexpr double kDurationBounds[] = {0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5};
constexpr size_t kMaxListedFindings = 10;
constexpr size_t kMaxTextLength = 500;

std::string_view Name(Phase phase) {
  constexpr std::string_view kNames[] = {"mutate", "validate", "impact"};
  return kNames[static_cast<size_t>(phase)];
}

std::string_view Name(ReviewResult result) {
  constexpr std::string_view kNames[] = {"allowed", "warned", "denied", "patched",
                                         "skipped", "retry",  "error"};
  return kNames[static_cast<size_t>(result)];
}

std::string_view KindLabel(std::optional<Kind> kind) { return kind ? Info(*kind).name : "other"; }

Array DistinctRules(std::span<const Finding> findings) {
  Array ids;
  for (const Finding& finding : findings) {
    const auto same = [&](const Value& id) { return id.string() == finding.rule->id; };
    if (std::ranges::none_of(ids, same)) ids.emplace_back(finding.rule->id);
  }
  return ids;
}

void LogReview(const ReviewRecord& record) {
  using enum telemetry::LogLevel;
  const admission::Verdict& verdict = record.verdict;
  const auto level = !record.error.empty()       ? kError
                     : !verdict.failure.empty()  ? kWarning
                     : !verdict.findings.empty() ? kInfo
                                                 : kDebug;
  if (!telemetry::IsLogged(level)) return;
  const auto bounded = [](const Value& text) { return Printable(text.string(), kMaxNameLength); };
  const Value& request = record.request;
  Object fields{
      {"webhook", Name(record.phase)},
      {"verdict", Name(record.result)},
      {"operation", request["operation"].string()},
      {"kind", bounded(request["kind"]["kind"])},
      {"namespace", bounded(request["namespace"])},
      {"name", bounded(request[request["object"].is_null() ? "oldObject" : "object"]["metadata"]["name"])},
      {"user", bounded(request["userInfo"]["username"])},
      {"dry_run", request["dryRun"].boolean().value_or(false)},
      {"uid", request["uid"].string()},
      {"duration_us", record.duration / std::chrono::microseconds(1)}};
  if (!record.verdict.findings.empty()) fields.push_back({"rules", DistinctRules(record.verdict.findings)});
  Array would_deny;
  for (const Rule* rule : verdict.would_deny) would_deny.emplace_back(rule->id);
  if (!would_deny.empty()) fields.push_back({"would_deny", std::move(would_deny)});
  if (!verdict.failure.empty()) fields.push_back({"failure", verdict.failure});
  if (!record.error.empty()) fields.push_back({"error", record.error});
  telemetry::Log(level, "reviewed", fields);
}

Object Describe(const Finding& finding) {
  Object described{{"rule", finding.rule->id},
                   {"field", Printable(finding.field.ToString(), kMaxTextLength)},
                   {"message", Printable(finding.message, kMaxTextLength)}};
  if (!finding.policy.empty()) described.push_back({"policy", finding.policy});
  return described;
}

}  // namespace

ReviewRecorder::PhaseMetrics::PhaseMetrics(telemetry::Metrics& metrics, Phase phase)
    : duration(metrics.GetHistogram("scalegate_review_duration_seconds",
                                    "Time from a request's last byte to its verdict.", kDurationBounds,
                                    {{"webhook", Name(phase)}})),
      by_kind(AllKinds().size() + 1) {}

ReviewRecorder::ReviewRecorder(telemetry::Metrics& metrics)
    : metrics_(metrics),
      phases_{{{metrics, Phase::kMutate}, {metrics, Phase::kValidate}, {metrics, Phase::kImpact}}} {}

void ReviewRecorder::Record(const ReviewRecord& record) {
  PhaseMetrics& phase = phases_[static_cast<size_t>(record.phase)];
  phase.duration.Observe(std::chrono::duration<double>(record.duration).count());
  ResultCounters& counters =
      record.kind ? phase.by_kind[static_cast<size_t>(*record.kind)] : phase.by_kind.back();
  std::atomic<telemetry::Counter*>& reviews = counters[static_cast<size_t>(record.result)];
  if (reviews == nullptr) {
    reviews = &metrics_.GetCounter("scalegate_reviews_total", "Admission reviews that were answered.",
                                   {{"webhook", Name(record.phase)},
                                    {"kind", KindLabel(record.kind)},
                                    {"verdict", Name(record.result)}});
  }
  reviews.load()->Increment();
  for (const Finding& finding : record.verdict.findings) {
    metrics_
        .GetCounter("scalegate_findings_total", "Findings of validating reviews.",
                    {{"rule", finding.rule->id}, {"severity", Name(finding.severity)}})
        .Increment();
  }
  for (const Rule* rule : record.verdict.would_deny) {
    metrics_
        .GetCounter("scalegate_would_deny_total",
                    "Reviews that a rule would have denied but for warn-only mode.",
                    {{"kind", KindLabel(record.kind)}, {"rule", rule->id}})
        .Increment();
  }
  LogReview(record);
}

Object AuditAnnotations(std::span<const Finding> findings) {
  Object annotations;
  for (const Severity severity : {Severity::kDeny, Severity::kWarn, Severity::kAudit}) {
    Array listed;
    size_t count = 0;
    for (const Finding& finding : findings) {
      if (finding.severity == severity && ++count <= kMaxListedFindings)
        listed.emplace_back(Describe(finding));
    }
    if (count == 0) continue;
    annotations.push_back({fmt::format("{}-findings", Name(severity)),
                           ToJson(Object{{"count", count}, {"findings", std::move(listed)}})});
  }
  return annotations;
}

}  // namespace scalegate::webhook
