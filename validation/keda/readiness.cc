#include "validation/keda/readiness.h"

#include <fmt/core.h>

#include "base/names.h"
#include "base/redaction.h"
#include "base/wording.h"

namespace scalegate::validation {
namespace {

constexpr size_t kMaxMessageLength = 300;

constexpr Rule kKedaNotReady = {
    .id = "keda-not-ready",
    .severity = Severity::kWarn,
    .what = "A stored scaler that KEDA marks not Ready.",
    .why =
        "Only `scalegate audit` reports this, with KEDA's reason. It shows faults that no manifest does, "
        "such "
        "as a broker that is down or a Secret that is gone.",
    .bad = R"(
kind: ScaledObject
status: {conditions: [{type: Ready, status: "False", reason: TriggerError}]})",
    .good = R"(
kind: ScaledObject
status: {conditions: [{type: Ready, status: "True", reason: ScaledObjectReady}]})",
};

// Unknown also means that KEDA has yet to look, which is no fault.
bool ReportsFault(const Value& condition) {
  return condition["status"] == "False" ||
         (condition["status"] == "Unknown" && condition["reason"] == "PartialTriggerError");
}

std::string DescribeCause(const Value& condition) {
  const std::string_view reason = condition["reason"].string();
  const std::string_view message = condition["message"].string();
  std::string cause = reason.empty() ? "" : fmt::format(" ({})", Printable(reason, kMaxLabelLength));
  if (!message.empty()) cause += ": " + Printable(RedactDriverText(message), kMaxMessageLength);
  return cause;
}

constexpr const Rule* kRules[] = {&kKedaNotReady};

}  // namespace

constexpr RuleSet kReadinessRules = {
    .title = "KEDA's status",
    .kinds = {Kind::kScaledObject, Kind::kScaledJob, Kind::kHttpScaledObject},
    .rules = kRules,
};

void CheckReadiness(const Subject& subject, Report& report) {
  if (!kReadinessRules.kinds.Contains(subject.kind())) return;
  // Older releases of the HTTP add-on append a Ready condition at each step, so the last one counts.
  const Field conditions = subject.root()["status"]["conditions"];
  for (size_t index = conditions.value().items().size(); index-- > 0;) {
    const Value& condition = conditions.value().At(index);
    if (condition["type"] != "Ready") continue;
    if (ReportsFault(condition)) {
      report.Add(kKedaNotReady, conditions, "KEDA marks it not Ready" + DescribeCause(condition),
                 "see its events and the log of KEDA's operator");
    }
    return;
  }
}

}  // namespace scalegate::validation
