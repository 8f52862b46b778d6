#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <optional>
#include <span>

#include "admission/pipeline.h"
#include "resources/finding.h"
#include "resources/kinds.h"
#include "telemetry/metrics.h"

// What a review leaves behind: metrics, a log line and audit annotations.
namespace scalegate::webhook {

enum class Phase : uint8_t { kMutate, kValidate, kImpact };
enum class ReviewResult : uint8_t { kAllowed, kWarned, kDenied, kPatched, kSkipped, kRetry, kError };

// It borrows everything.
struct ReviewRecord {
  Phase phase;
  std::optional<Kind> kind{};
  ReviewResult result;
  std::chrono::steady_clock::duration duration;
  const Value& request;  // The AdmissionReview's.
  const admission::Verdict& verdict;
  std::string_view error{};
};

// Thread-safe. `metrics` must outlive it.
class ReviewRecorder {
 public:
  explicit ReviewRecorder(telemetry::Metrics& metrics);

  // A review without findings is logged only at the debug level.
  void Record(const ReviewRecord& record);

 private:
  static constexpr size_t kResults = static_cast<size_t>(ReviewResult::kError) + 1;
  // Each is looked up once, when it is first needed.
  using ResultCounters = std::array<std::atomic<telemetry::Counter*>, kResults>;
  struct PhaseMetrics {
    PhaseMetrics(telemetry::Metrics& metrics, Phase phase);

    telemetry::Histogram& duration;
    std::vector<ResultCounters> by_kind;  // The last is for all other kinds.
  };

  telemetry::Metrics& metrics_;
  std::array<PhaseMetrics, 3> phases_;
};

// `deny-findings`, `warn-findings` and `audit-findings`, each if there are any: as JSON, their count and the
// first few.
Object AuditAnnotations(std::span<const Finding> findings);

}  // namespace scalegate::webhook
