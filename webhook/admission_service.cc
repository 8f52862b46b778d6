#include "webhook/admission_service.h"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "admission/messages.h"
#include "base/duration.h"
#include "base/text.h"
#include "base/wording.h"
#include "webhook/codec.h"

namespace scalegate::webhook {
namespace {

using Clock = std::chrono::steady_clock;
using Phase = PendingReview::Phase;
using Status = AdmissionResponse::Status;
using namespace std::chrono_literals;

constexpr std::string_view kJson = "application/json";

bool IsJson(std::string_view content_type) {
  return content_type == kJson || Lower(Trim(content_type.substr(0, content_type.find(';')))) == kJson;
}

std::variant<Phase, http::HttpResponse> Route(const http::HttpRequest& request) {
  const std::string_view path = request.path();
  if (path != "/validate" && path != "/mutate") {
    return http::Refusal(
        http::HttpStatus::kNotFound, "not_found",
        fmt::format("there is nothing at {}; post an AdmissionReview to /validate or /mutate", Quote(path)));
  }
  if (request.method != "POST") {
    http::HttpResponse refusal =
        http::Refusal(http::HttpStatus::kMethodNotAllowed, "method",
                      fmt::format("the method is {}, but must be POST", Quote(request.method)));
    refusal.allow = "POST";
    return refusal;
  }
  if (!IsJson(request.content_type)) {
    return http::Refusal(
        http::HttpStatus::kUnsupportedMediaType, "content_type",
        fmt::format("the Content-Type is {}, but must be {}", Quote(request.content_type), kJson));
  }
  return path == "/mutate" ? Phase::kMutate : Phase::kValidate;
}

// The status is 200 for a denial too: the API server takes any other for a failure of the call.
http::HttpResponse Reply(std::string_view uid, AdmissionResponse response) {
  return {.content_type = kJson, .body = EncodeResponse(uid, std::move(response))};
}

AdmissionResponse Unjudged(Status status, std::string_view cause, bool warn_only) {
  std::string message = fmt::format("scalegate could not judge this object: {}", Printable(cause, 200));
  if (warn_only) return {.warnings = {std::move(message)}};
  return {.status = status, .message = std::move(message)};
}

AdmissionResponse ResponseTo(const admission::Verdict& verdict) {
  if (verdict.findings.empty()) return {};
  AdmissionResponse response{.warnings = admission::WarningMessages(verdict),
                             .audit_annotations = AuditAnnotations(verdict.findings)};
  if (!verdict.allowed()) {
    response.status = Status::kDenied;
    response.message = admission::DenialMessage(verdict);
  }
  return response;
}

ReviewResult ResultOf(const AdmissionResponse& response) {
  if (response.status != Status::kAllowed) return ReviewResult::kDenied;
  if (!response.patch.empty()) return ReviewResult::kPatched;
  return response.warnings.empty() ? ReviewResult::kAllowed : ReviewResult::kWarned;
}

}  // namespace

// One review, which outlives the call of Serve if it has to wait for the API server.
class AdmissionService::Job : public std::enable_shared_from_this<Job> {
 public:
  Job(AdmissionService& service, http::Exchange& exchange, Phase phase, Clock::time_point start,
      AdmissionReview review)
      : service_(service), exchange_(exchange), phase_(phase), start_(start), review_(std::move(review)) {}

  void Start(std::string_view timeout) {
    Guarded([&] {
      const std::optional<admission::Request> request = review_.ToRequest();
      if (!request) return Finish({}, ReviewResult::kSkipped);
      if (!service_.HasSynced()) {
        return exchange_.Respond(http::Refusal(http::HttpStatus::kUnavailable, "not_ready",
                                               "scalegate has not finished reading the cluster; try again"));
      }
      pending_.emplace(service_.reviewer_, *request, phase_, start_ + TimeToWait(timeout));
      Continue();
    });
  }

 private:
  void Continue() {
    if (!pending_->Evaluate()) {
      pending_->Wait([self = shared_from_this()]() mutable {
        http::Exchange& exchange = self->exchange_;
        exchange.Post([self = std::move(self)] { self->Guarded([&] { self->Continue(); }); });
      });
      return;
    }
    AdmissionResponse response = ResponseTo(pending_->verdict());
    response.patch = std::move(pending_->mutation().patch);
    const ReviewResult result = ResultOf(response);
    Finish(std::move(response), result, pending_->verdict().findings);
  }

  template <typename Step>
  void Guarded(Step step) {
    try {
      step();
    } catch (const std::exception& error) {
      pending_.reset();  // It may be what has used up the memory.
      const std::string cause = fmt::format("internal error ({}); please report it", error.what());
      Finish(Unjudged(Status::kFailed, cause, service_.options_.warn_only), ReviewResult::kError, {},
             error.what());
    }
  }

  void Finish(AdmissionResponse response, ReviewResult result, std::span<const Finding> findings = {},
              std::string_view error = {}) {
    http::HttpResponse reply = Reply(review_.uid(), std::move(response));
    service_.recorder_.Record(
        {phase_, review_.kind(), result, Clock::now() - start_, review_.request(), findings, error});
    exchange_.Respond(std::move(reply));
  }

  AdmissionService& service_;
  http::Exchange& exchange_;
  const Phase phase_;
  const Clock::time_point start_;
  const AdmissionReview review_;
  std::optional<PendingReview> pending_;
};

AdmissionService::AdmissionService(const Reviewer& reviewer, telemetry::Metrics& metrics, Options options)
    : reviewer_(reviewer), options_(std::move(options)), recorder_(metrics) {}

void AdmissionService::Serve(http::HttpRequest request, http::Exchange& exchange) {
  const Clock::time_point start = Clock::now();
  std::variant<Phase, http::HttpResponse> route = Route(request);
  if (auto* refusal = std::get_if<http::HttpResponse>(&route)) return exchange.Respond(std::move(*refusal));
  const Phase phase = std::get<Phase>(route);

  auto decoded = DecodeReview(std::move(request.body),
                              phase == Phase::kMutate ? ManagedFields::kKeep : ManagedFields::kDrop);
  if (auto* review = std::get_if<AdmissionReview>(&decoded)) {
    std::make_shared<Job>(*this, exchange, phase, start, std::move(*review))
        ->Start(request.QueryParameter("timeout"));
    return;
  }
  const UnreadableReview& unreadable = std::get<UnreadableReview>(decoded);
  if (unreadable.uid.empty()) {
    return exchange.Respond(
        http::Refusal(http::HttpStatus::kBadRequest, "malformed_review", unreadable.message));
  }
  // An HTTP error would let the object in under `failurePolicy: Ignore`.
  http::HttpResponse reply =
      Reply(unreadable.uid, Unjudged(Status::kDenied, unreadable.message, options_.warn_only));
  reply.refusal = "too_complex";
  exchange.Respond(std::move(reply));
}

size_t AdmissionService::WorkingMemory(const http::HttpRequest& request) const {
  return DecodedSize(request.body);
}

// A cache that falls behind later is the reviewer's concern: it still judges, but grants no claim.
bool AdmissionService::HasSynced() {
  if (!has_synced_ && options_.is_synced()) has_synced_ = true;
  return has_synced_;
}

std::chrono::nanoseconds TimeToWait(std::string_view timeout) {
  const std::optional<int64_t> given = timeout.empty() ? std::nullopt : ParseGoDuration(timeout);
  const auto stated =
      std::clamp<std::chrono::nanoseconds>(given ? std::chrono::nanoseconds(*given) : 10s, 1s, 30s);
  // The API server rounds what is left up to a whole second, and the reply has yet to travel.
  return std::max(stated - 1200ms, stated / 2);
}

}  // namespace scalegate::webhook
