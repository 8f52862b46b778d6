#include "cluster/client/api.h"

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "resources/kinds.h"

namespace scalegate::cluster {
namespace {

// A fifth of what client-go asks for, so that a page of large objects still arrives within its timeout.
constexpr std::string_view kPageSize = "100";

// The API server unescapes a path before it splits it, so escaping alone would not contain a slash.
bool IsSegment(std::string_view text) {
  constexpr size_t kLongest = 2 * kMaxNameLength;
  return text != "." && text != ".." && text.find_first_of("/%") == std::string_view::npos &&
         text.size() <= kLongest;
}

}  // namespace

std::string EscapeForUrl(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (IsAlphanumeric(c) || c == '-' || c == '.' || c == '_' || c == '~') {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return escaped;
}

bool ResourcePath::IsAddressable() const {
  if (lists_groups) return true;
  const std::vector<std::string_view> version = Split(api_version, '/');
  const auto is_named = [](std::string_view part) { return !part.empty() && IsSegment(part); };
  return version.size() <= 2 && std::all_of(version.begin(), version.end(), is_named) && IsSegment(plural) &&
         IsSegment(ns) && IsSegment(name) && IsSegment(subresource);
}

std::string ResourcePath::ToString() const {
  if (lists_groups) return "/apis";
  std::string path = GroupOf(api_version).empty() ? "/api" : "/apis";
  const auto append = [&](std::string_view segment) {
    if (!segment.empty()) path.append("/").append(EscapeForUrl(segment));
  };
  for (const std::string_view part : Split(api_version, '/')) append(part);
  if (!ns.empty()) append("namespaces");
  for (const std::string* segment : {&ns, &plural, &name, &subresource}) append(*segment);
  return path;
}

std::string ResourcePath::ResourceName() const {
  const std::string_view group = GroupOf(api_version);
  return fmt::format("{}{}{}{}{}", plural, group.empty() ? "" : ".", group, subresource.empty() ? "" : "/",
                     subresource);
}

void ApiRequest::AddParameter(std::string_view name, std::string_view value) {
  query += fmt::format("{}{}={}", query.empty() ? "" : "&", name, EscapeForUrl(value));
}

ResourcePath CrdPath(std::string_view name) {
  return {"apiextensions.k8s.io/v1", "customresourcedefinitions", "", std::string(name)};
}

ApiRequest WatchRequest(ResourcePath collection, std::string_view version, std::chrono::seconds length) {
  ApiRequest request{.path = std::move(collection)};
  request.AddParameter("watch", "true");
  request.AddParameter("resourceVersion", version);
  request.AddParameter("timeoutSeconds", std::to_string(length.count()));
  return request;
}

awaitable<ApiReply> Api::Get(const ResourcePath& path, Deadline deadline) {
  return Send({.path = path, .deadline = deadline});
}

awaitable<ApiReply> Api::Write(std::string_view method, const ResourcePath& path, const Value& body,
                               Deadline deadline) {
  return Send({.method = method, .path = path, .body = ToJson(body), .deadline = deadline});
}

awaitable<ApiReply> Api::List(ApiRequest request, std::chrono::milliseconds page_timeout) {
  request.AddParameter("limit", kPageSize);
  if (request.deadline == Deadline()) request.deadline = Deadline::max();
  std::string token;
  while (true) {
    ApiRequest page = request;
    page.deadline = std::min(request.deadline, Now() + page_timeout);
    if (!token.empty()) page.AddParameter("continue", token);
    ApiReply reply = co_await Send(std::move(page));
    if (!reply.ok()) co_return reply;
    // Taking any other document for an empty list would empty the cache.
    if (reply.body["metadata"]["resourceVersion"].string().empty()) {
      co_return ApiReply{.error = "the reply is not a list"};
    }
    token = reply.body["metadata"]["continue"].string();
    if (token.empty()) co_return reply;
  }
}

std::string InternalError(const std::exception& error) {
  return fmt::format("internal error ({}); please report it", Printable(error.what()));
}

std::chrono::milliseconds Jitter(std::chrono::milliseconds base) {
  thread_local std::minstd_rand random(std::random_device{}());
  return base +
         std::chrono::milliseconds(std::uniform_int_distribution<int64_t>(0, base.count() / 2)(random));
}

}  // namespace scalegate::cluster
