#include "webhook/admission_service.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/claims.h"
#include "admission/messages.h"
#include "base/duration.h"
#include "base/text.h"
#include "base/wording.h"
#include "cluster/cluster.h"
#include "webhook/http/incidents.h"

namespace scalegate::webhook {
namespace {

using Clock = std::chrono::steady_clock;

using Status = AdmissionResponse::Status;
using namespace std::chrono_literals;

constexpr std::string_view kJson = "application/json";
constexpr std::string_view kUntrustedCaller = "untrusted_caller";

bool IsJson(std::string_view content_type) {
  return content_type == kJson || Lower(Trim(content_type.substr(0, content_type.find(';')))) == kJson;
}

std::variant<Phase, http::Response> Route(const http::Request& request) {
  const std::string_view path = request.path();
  if (path != "/validate" && path != "/mutate" && path != "/impact") {
    return http::Refusal(
        http::Status::kNotFound, "not_found",
        fmt::format("there is nothing at {}; post an AdmissionReview to /validate, /mutate or /impact",
                    Quote(path)));
  }
  if (request.method != "POST") {
    http::Response refusal =
        http::Refusal(http::Status::kMethodNotAllowed, "method",
                      fmt::format("the method is {}, but must be POST", Quote(request.method)));
    refusal.allow = "POST";
    return refusal;
  }
  if (!IsJson(request.content_type)) {
    return http::Refusal(
        http::Status::kUnsupportedMediaType, "content_type",
        fmt::format("the Content-Type is {}, but must be {}", Quote(request.content_type), kJson));
  }
  return path == "/mutate" ? Phase::kMutate : path == "/impact" ? Phase::kImpact : Phase::kValidate;
}

// The status is 200 for a denial too: the API server takes any other for a failure of the call.
http::Response Reply(std::string_view uid, AdmissionResponse response) {
  return {.content_type = kJson, .body = EncodeResponse(uid, std::move(response))};
}

AdmissionResponse CannotJudge(Status status, std::string_view cause, bool warn_only) {
  std::string message = fmt::format("scalegate could not judge this object: {}", Printable(cause, 400));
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

void ReportFailure(const admission::Verdict& verdict, Kind kind, bool warn_only,
                   AdmissionResponse& response) {
  if (verdict.failure.empty() || response.status != Status::kAllowed) return;
  if (admission::MustRetry(verdict, kind, warn_only)) {
    response.status = Status::kRetry;
    response.message = fmt::format("{}; retry in a moment", verdict.failure);
  } else {
    response.warnings.insert(response.warnings.begin(),
                             fmt::format("scalegate did not finish its checks: {}", verdict.failure));
  }
}

ReviewResult ResultOf(const AdmissionResponse& response) {
  if (response.status == Status::kRetry) return ReviewResult::kRetry;
  if (response.status != Status::kAllowed) return ReviewResult::kDenied;
  if (!response.patch.empty()) return ReviewResult::kPatched;
  return response.warnings.empty() ? ReviewResult::kAllowed : ReviewResult::kWarned;
}

}  // namespace

AdmissionService::AdmissionService(const Reviewer& reviewer, telemetry::Metrics& metrics, Options options)
    : reviewer_(reviewer), options_(std::move(options)), recorder_(metrics) {
  // Prometheus sees no increase in a series that starts at 1, so the alert would miss the first caller.
  if (options_.callers != nullptr) http::RefusedRequests(metrics, kUntrustedCaller);
}

awaitable<http::Screening> AdmissionService::Screen(std::string address) {
  if (options_.callers == nullptr) co_return http::Screening();
  const cluster::Caller caller = co_await options_.callers->Identify(std::move(address));
  http::Screening screening{.valid_until = caller.ask_again_at};
  if (caller.untrusted_namespace) {
    screening.refusal = http::Refusal(
        http::Status::kForbidden, kUntrustedCaller,
        fmt::format("scalegate serves only the API server, and this call comes from a pod in namespace {}; "
                    "if that pod "
                    "relays "
                    "the API server's calls, add its namespace to the chart value webhook.trustedNamespaces",
                    Quote(*caller.untrusted_namespace)));
  }
  co_return screening;
}

awaitable<http::Response> AdmissionService::Serve(http::Request request) {
  const Clock::time_point start = Clock::now();
  std::variant<Phase, http::Response> route = Route(request);
  if (auto* refusal = std::get_if<http::Response>(&route)) co_return std::move(*refusal);
  const Phase phase = std::get<Phase>(route);

  const auto decoded =
      DecodeReview(std::move(request.body), phase == Phase::kValidate ? Skip::kManagedFields : Skip::kStatus);
  if (const auto* review = std::get_if<AdmissionReview>(&decoded)) {
    co_return co_await Answer(*review, phase, start, start + TimeToWait(request.QueryParameter("timeout")));
  }
  const UnreadableReview& unreadable = std::get<UnreadableReview>(decoded);
  if (unreadable.uid.empty())
    co_return http::Refusal(http::Status::kBadRequest, "malformed_review", unreadable.message);
  // An HTTP error would let the object in under `failurePolicy: Ignore`.
  http::Response reply =
      Reply(unreadable.uid, CannotJudge(Status::kDenied, unreadable.message, OnlyWarns(phase)));
  reply.refusal = "too_complex";
  co_return reply;
}

awaitable<http::Response> AdmissionService::Answer(const AdmissionReview& review, Phase phase,
                                                   Clock::time_point start, Clock::time_point deadline) {
  const std::optional<admission::Request> request =
      phase == Phase::kImpact ? review.ToImpactRequest() : review.ToRequest();
  AdmissionResponse response;
  admission::Verdict verdict;
  std::string error;
  try {
    if (request && !HasSynced()) {
      co_return http::Refusal(http::Status::kUnavailable, "not_ready",
                              "scalegate has not finished reading the cluster; try again");
    }
    if (request && phase == Phase::kMutate) {
      admission::Mutation mutation = co_await reviewer_.Mutate(*request, deadline);
      response.patch = std::move(mutation.patch);
      // In warn-only mode the validating call gives the warning.
      if (!options_.warn_only) verdict.failure = std::move(mutation.failure);
    } else if (request && phase == Phase::kImpact) {
      verdict = co_await reviewer_.AssessImpact(*request, deadline);
      response = ResponseTo(verdict);
    } else if (request) {
      verdict = co_await reviewer_.Validate(*request, deadline);
      response = ResponseTo(verdict);
    }
    if (request) ReportFailure(verdict, request->kind, options_.warn_only, response);
  } catch (const std::exception& exception) {
    error = exception.what();
    response = CannotJudge(Status::kFailed, fmt::format("internal error ({}); please report it", error),
                           OnlyWarns(phase));
  }
  const ReviewResult result = !request        ? ReviewResult::kSkipped
                              : error.empty() ? ResultOf(response)
                                              : ReviewResult::kError;
  http::Response reply = Reply(review.uid(), std::move(response));
  recorder_.Record({phase, review.kind(), result, Clock::now() - start, review.request(), verdict, error});
  co_return reply;
}

// A tenant chooses the size of an object, and an HTTP error would let an HPA in unjudged.
http::Response AdmissionService::Refuse(const http::Request& start, http::Response refusal) const {
  const std::variant<Phase, http::Response> route = Route(start);
  const std::string uid = UidFromPrefix(std::string_view(start.body).substr(0, kReviewStartBytes));
  const bool is_too_large = refusal.status == http::Status::kContentTooLarge;
  // The API server may call through an untrusted pod. An impostor learns no more from this than from the 403.
  const bool is_relayed_hpa = refusal.status == http::Status::kForbidden &&
                              start.user_agent.starts_with("kube-apiserver") &&
                              start.body.find(R"("kind":"HorizontalPodAutoscaler")") != std::string::npos;
  if (!std::holds_alternative<Phase>(route) || uid.empty() ||
      !(is_too_large || is_relayed_hpa || refusal.is_temporary()))
    return refusal;
  const Status status = refusal.is_temporary() ? Status::kRetry : Status::kDenied;
  http::Response reply =
      Reply(uid, CannotJudge(status, Trim(refusal.body), OnlyWarns(std::get<Phase>(route))));
  reply.refusal = refusal.refusal;
  return reply;
}

size_t AdmissionService::WorkingMemory(const http::Request& request) const {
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
