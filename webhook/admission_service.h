#pragma once

#include <atomic>
#include <functional>

#include "telemetry/metrics.h"
#include "webhook/codec.h"
#include "webhook/http/service.h"
#include "webhook/review_records.h"
#include "webhook/reviewer.h"

namespace scalegate::webhook {

// POST /validate and POST /mutate: decodes a review, takes it through the reviewer and encodes the answer.
// It does no I/O itself. Thread-safe. The reviewer and the metrics must outlive it.
class AdmissionService : public http::Service {
 public:
  struct Options {
    // A review that cannot be judged is then let in with a warning.
    bool warn_only = false;
    // No object is judged until this has once been true.
    std::function<bool()> is_synced = [] { return true; };
    // Where callers' addresses are looked up. Without it, everyone is served.
    cluster::Cluster* callers = nullptr;
  };

  AdmissionService(const Reviewer& reviewer, telemetry::Metrics& metrics, Options options);

  awaitable<http::Response> Serve(http::Request request) override;
  awaitable<http::Screening> Screen(std::string address) override;
  http::Response Refuse(const http::Request& start, http::Response refusal) const override;
  size_t WorkingMemory(const http::Request& request) const override;

 private:
  awaitable<http::Response> Answer(const AdmissionReview& review, Phase phase, cluster::Deadline start,
                                   cluster::Deadline deadline);

  bool HasSynced();
  bool OnlyWarns(Phase phase) const { return options_.warn_only || phase == Phase::kImpact; }

  const Reviewer& reviewer_;
  const Options options_;
  ReviewRecorder recorder_;
  std::atomic<bool> has_synced_ = false;
};

// How long a review may wait for the API server, given the `timeout` of its URL.
std::chrono::nanoseconds TimeToWait(std::string_view timeout);

}  // namespace scalegate::webhook
