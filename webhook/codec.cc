#include "webhook/codec.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/base64.h"
#include "base/wording.h"

namespace scalegate::webhook {
namespace {

constexpr std::string_view kApiVersion = "admission.k8s.io/v1";
constexpr std::string_view kReviewKind = "AdmissionReview";
constexpr std::string_view kOperations[] = {"CREATE", "UPDATE", "DELETE", "CONNECT"};
constexpr size_t kMaxUidLength = 128;

// Remembers the first thing that is wrong with an envelope.
class EnvelopeCheck {
 public:
  void Optional(const Value& value, std::string_view path, Value::Type type) {
    if (value.is_null() || value.type() == type || problem_) return;
    problem_ = fmt::format("{} is {}, but must be {}", path, Describe(value.type()), Describe(type));
  }

  void Required(const Value& value, std::string_view path, Value::Type type) {
    Optional(value, path, type);
    const bool missing = value.is_null() || (value.is_string() && value.string().empty());
    if (missing && !problem_) problem_ = fmt::format("{} is missing", path);
  }

  void OneOf(const Value& value, std::string_view path, std::span<const std::string_view> choices) {
    Required(value, path, Value::Type::kString);
    if (problem_ || std::ranges::find(choices, value.string()) != choices.end()) return;
    problem_ = fmt::format("{} is {}, but must be {}", path, Quote(value.string()), QuoteList(choices));
  }

  const std::optional<std::string>& problem() const { return problem_; }

 private:
  std::optional<std::string> problem_;
};

std::optional<Kind> JudgedKindOf(const Value& request) {
  return FindJudgedKind(request["kind"]["group"].string(), request["kind"]["kind"].string());
}

bool IsJudgedWrite(const Value& request) {
  const std::string_view operation = request["operation"].string();
  return (operation == "CREATE" || operation == "UPDATE") && request["subResource"].string().empty() &&
         JudgedKindOf(request);
}

std::optional<std::string> FindEnvelopeProblem(const Value& review) {
  using enum Value::Type;
  const Value& request = review["request"];
  EnvelopeCheck check;
  check.Required(review, "the review", kObject);
  check.OneOf(review["apiVersion"], "apiVersion", {&kApiVersion, 1});
  check.OneOf(review["kind"], "kind", {&kReviewKind, 1});
  check.Required(request, "request", kObject);
  check.Required(request["uid"], "request.uid", kString);
  check.Required(request["kind"], "request.kind", kObject);
  check.Optional(request["kind"]["group"], "request.kind.group", kString);
  check.Required(request["kind"]["kind"], "request.kind.kind", kString);
  check.OneOf(request["operation"], "request.operation", kOperations);
  check.Optional(request["namespace"], "request.namespace", kString);
  check.Optional(request["subResource"], "request.subResource", kString);
  check.Optional(request["dryRun"], "request.dryRun", kBool);
  check.Optional(request["oldObject"], "request.oldObject", kObject);
  if (IsJudgedWrite(request)) check.Required(request["object"], "request.object", kObject);
  if (!check.problem() && request["uid"].string().size() > kMaxUidLength) {
    return fmt::format("request.uid is longer than the limit of {} bytes", kMaxUidLength);
  }
  return check.problem();
}

void AppendStatus(std::string& out, const AdmissionResponse& response) {
  // Never 422 or 409: `kubectl apply --force` and Flux answer those by deleting the live object.
  using enum AdmissionResponse::Status;
  out += R"(,"status":{"status":"Failure",)";
  if (response.status == kDenied) out += R"("code":403,"reason":"Forbidden")";
  // The API server turns the details into a Retry-After, on which client-go tries again by itself.
  if (response.status == kRetry)
    out += R"("code":429,"reason":"TooManyRequests","details":{"retryAfterSeconds":1})";
  if (response.status == kFailed) out += R"("code":500,"reason":"InternalError")";
  out += R"(,"message":)";
  AppendJsonString(out, response.message);
  out += '}';
}

}  // namespace

std::optional<Kind> AdmissionReview::kind() const {
  return FindKind(request()["kind"]["group"].string(), request()["kind"]["kind"].string());
}

std::optional<admission::Request> AdmissionReview::ToImpactRequest() const {
  const Value& attributes = request();
  const std::optional<Kind> changed = kind();
  if (!changed || !Info(*changed).has_impact || !attributes["oldObject"].is_object() ||
      !attributes["subResource"].string().empty())
    return std::nullopt;
  return admission::Request{.kind = *changed,
                            .ns = attributes["namespace"].string(),
                            .object = attributes["object"],
                            .old_object = attributes["oldObject"],
                            .attributes = attributes};
}

std::optional<admission::Request> AdmissionReview::ToRequest() const {
  const Value& attributes = request();
  if (!IsJudgedWrite(attributes)) return std::nullopt;
  const bool is_update = attributes["operation"].string() == "UPDATE";
  const Value& object = attributes["object"];
  const std::string_view ns = attributes["namespace"].string();
  return admission::Request{.kind = *kind(),
                            .ns = ns.empty() ? object["metadata"]["namespace"].string() : ns,
                            .object = object,
                            .old_object = is_update ? attributes["oldObject"] : Value::Null(),
                            .attributes = attributes,
                            .dry_run = attributes["dryRun"].boolean().value_or(false)};
}

// The API server writes the uid before the objects, so the text up to it can be closed and read by itself.
std::string UidFromPrefix(std::string_view start) {
  for (size_t end = start.find(','); end != std::string_view::npos; end = start.find(',', end + 1)) {
    const Result<Value> review = ParseJson(std::string(start.substr(0, end)) + "}}");
    const std::string_view uid = review ? (*review)["request"]["uid"].string() : "";
    if (!uid.empty()) return std::string(uid);
  }
  return "";
}

std::variant<AdmissionReview, UnreadableReview> DecodeReview(std::string body, Skip skip) {
  std::array<char, kReviewStartBytes> start;  // Parsing uses the text up.
  const size_t start_size = body.copy(start.data(), start.size());
  Result<JsonDocument> review =
      JsonDocument::Parse(std::move(body), {.max_values = kMaxReviewValues,
                                            .drop_managed_fields = skip == Skip::kManagedFields,
                                            .drop_status = skip == Skip::kStatus});
  if (!review) {
    const std::string& cause = review.error().message;
    if (review.error().code != ErrorCode::kOverLimit) {
      return UnreadableReview{fmt::format("the body is not valid JSON: {}", cause)};
    }
    return UnreadableReview{fmt::format("the review is too complex: {}", cause),
                            UidFromPrefix({start.data(), start_size})};
  }
  if (const std::optional<std::string> problem = FindEnvelopeProblem(review->root())) {
    return UnreadableReview{fmt::format("the body is not an AdmissionReview: {}", *problem)};
  }
  return AdmissionReview(*std::move(review));
}

size_t DecodedSize(std::string_view body) {
  // Every value but the outermost follows one of these. Blocks of a fixed size let the compiler vectorise.
  const auto starts_value = [](char c) { return (c == ',') | (c == '[') | (c == '{'); };
  constexpr size_t kBlock = 64;
  size_t values = 1;
  size_t offset = 0;
  for (; offset + kBlock <= body.size(); offset += kBlock) {
    uint8_t in_block = 0;
    for (size_t index = 0; index < kBlock; ++index) in_block += starts_value(body[offset + index]);
    values += in_block;
  }
  values += std::ranges::count_if(body.substr(offset), starts_value);
  return body.size() + values * sizeof(Member);
}

std::string EncodeResponse(std::string_view uid, AdmissionResponse response) {
  constexpr size_t kUsualSize = 160;
  const bool allowed = response.status == AdmissionResponse::Status::kAllowed;
  std::string out;
  out.reserve(kUsualSize);
  out += R"({"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","response":{"uid":)";
  AppendJsonString(out, uid);
  out += allowed ? R"(,"allowed":true)" : R"(,"allowed":false)";
  if (!allowed) AppendStatus(out, response);
  if (!response.warnings.empty()) {
    out += R"(,"warnings":)";
    AppendJson(out, Array(response.warnings.begin(), response.warnings.end()));
  }
  if (!response.audit_annotations.empty()) {
    out += R"(,"auditAnnotations":)";
    AppendJson(out, std::move(response.audit_annotations));
  }
  if (allowed && !response.patch.empty()) {
    out += R"(,"patchType":"JSONPatch","patch":")";
    out += EncodeBase64(ToJson(std::move(response.patch)));
    out += '"';
  }
  out += "}}";
  return out;
}

}  // namespace scalegate::webhook
