#include "webhook/http/message.h"

#include <algorithm>

#include <fmt/core.h>

namespace scalegate::http {
namespace {

std::string_view StatusText(Status status) {
  switch (status) {
    case Status::kOk:
      return "200 OK";
    case Status::kBadRequest:
      return "400 Bad Request";
    case Status::kForbidden:
      return "403 Forbidden";
    case Status::kNotFound:
      return "404 Not Found";
    case Status::kMethodNotAllowed:
      return "405 Method Not Allowed";
    case Status::kRequestTimeout:
      return "408 Request Timeout";
    case Status::kContentTooLarge:
      return "413 Content Too Large";
    case Status::kUnsupportedMediaType:
      return "415 Unsupported Media Type";
    case Status::kTooManyRequests:
      return "429 Too Many Requests";
    case Status::kHeadersTooLarge:
      return "431 Request Header Fields Too Large";
    case Status::kUnavailable:
      return "503 Service Unavailable";
    case Status::kInternalError:
      break;
  }
  return "500 Internal Server Error";
}

}  // namespace

std::string_view Request::path() const { return std::string_view(target).substr(0, target.find('?')); }

std::string_view Request::QueryParameter(std::string_view name) const {
  std::string_view rest = std::string_view(target).substr(path().size());
  while (!rest.empty()) {
    rest.remove_prefix(1);
    const std::string_view pair = rest.substr(0, rest.find('&'));
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('='))
      return pair.substr(name.size() + 1);
    rest.remove_prefix(pair.size());
  }
  return {};
}

Response Refusal(Status status, std::string_view reason, std::string_view message) {
  return {.status = status, .body = fmt::format("{}\n", message), .refusal = reason};
}

std::string ByteSizeText(size_t bytes) {
  if (bytes % (1 << 20) == 0) return fmt::format("{} MiB", bytes >> 20);
  if (bytes % (1 << 10) == 0) return fmt::format("{} KiB", bytes >> 10);
  return fmt::format("{} bytes", bytes);
}

std::string Serialize(const Response& response, Framing framing) {
  constexpr size_t kUsualHeadSize = 128;
  std::string text;
  text.reserve(kUsualHeadSize + response.body.size());
  text.append("HTTP/1.1 ").append(StatusText(response.status));
  text.append("\r\nContent-Type: ").append(response.content_type);
  text.append("\r\nContent-Length: ").append(std::to_string(response.body.size()));
  if (!response.allow.empty()) text.append("\r\nAllow: ").append(response.allow);
  if (response.is_temporary()) text.append("\r\nRetry-After: 1");
  if (framing.close) text.append("\r\nConnection: close");
  text.append("\r\n\r\n");
  if (!framing.head_only) text.append(response.body);
  return text;
}

}  // namespace scalegate::http
