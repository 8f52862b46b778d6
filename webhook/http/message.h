#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// HTTP messages, reduced to what scalegate reads and writes.
namespace scalegate::http {

enum class Status : uint16_t {
  kOk = 200,
  kBadRequest = 400,
  kForbidden = 403,
  kNotFound = 404,
  kMethodNotAllowed = 405,
  kRequestTimeout = 408,
  kContentTooLarge = 413,
  kUnsupportedMediaType = 415,
  kTooManyRequests = 429,
  kHeadersTooLarge = 431,
  kInternalError = 500,
  kUnavailable = 503,
};

// What is kept of a refused request: enough to hold the uid of an AdmissionReview.
inline constexpr size_t kRequestStartBytes = 256;

struct Request {
  std::string method{};
  std::string target{};
  std::string content_type{};
  std::string body{};
  std::string user_agent{};

  std::string_view path() const;
  // As written, not percent-decoded. Empty if it is absent.
  std::string_view QueryParameter(std::string_view name) const;
};

// The views are of constants.
struct Response {
  Status status = Status::kOk;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body{};
  std::string_view allow{};    // The methods, with kMethodNotAllowed.
  std::string_view refusal{};  // Why the request was turned away, as a metric's label.

  // Whether another try may succeed. It gets a Retry-After, on which the API server does try again.
  bool is_temporary() const { return status == Status::kTooManyRequests || status == Status::kUnavailable; }
};

Response Refusal(Status status, std::string_view reason, std::string_view message);

// "64 KiB" or "7 MiB", for the message that names a limit.
std::string ByteSizeText(size_t bytes);

struct Framing {
  bool close = false;
  bool head_only = false;
};

// Head and body together, so that one TLS record and one system call carry them.
std::string Serialize(const Response& response, Framing framing);

}  // namespace scalegate::http
