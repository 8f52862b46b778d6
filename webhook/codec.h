#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "admission/pipeline.h"
#include "document/json/json.h"

// AdmissionReview of admission.k8s.io/v1, in both directions.
namespace scalegate::webhook {

// Two objects of 10,000 triggers each have about 160,000.
inline constexpr size_t kMaxReviewValues = 250'000;

// A review whose envelope is in order. What it returns points into it.
class AdmissionReview {
 public:
  explicit AdmissionReview(JsonDocument document) : document_(std::move(document)) {}

  const Value& request() const { return document_.root()["request"]; }
  std::string_view uid() const { return request()["uid"].string(); }
  // Absent for a kind that scalegate does not know.
  std::optional<Kind> kind() const;
  // Absent unless this creates or updates an object of a judged kind.
  std::optional<admission::Request> ToRequest() const;
  // Absent unless this updates or deletes something that scalers depend on.
  std::optional<admission::Request> ToImpactRequest() const;

 private:
  JsonDocument document_;
};

struct UnreadableReview {
  std::string message;
  // Set if the review is past a limit but its start is in order. The user can then be told in a verdict.
  std::string uid{};
};

// What is left unparsed. Validation reads no managedFields, which are often half of a review, and only a
// policy's expressions read status.
enum class Skip { kManagedFields, kStatus };

std::variant<AdmissionReview, UnreadableReview> DecodeReview(std::string body, Skip skip);

// What the API server writes first, the uid and the kind, is within this many bytes.
inline constexpr size_t kReviewStartBytes = 256;
// Empty if the text does not start like a review.
std::string UidFromPrefix(std::string_view start);

// An upper estimate of the memory that decoding takes, in far less time.
size_t DecodedSize(std::string_view body);

struct AdmissionResponse {
  enum class Status { kAllowed, kDenied, kRetry, kFailed };

  Status status = Status::kAllowed;
  std::string message{};  // Unless it is allowed.
  std::vector<std::string> warnings{};
  Object audit_annotations{};
  Array patch{};
};

std::string EncodeResponse(std::string_view uid, AdmissionResponse response);

}  // namespace scalegate::webhook
