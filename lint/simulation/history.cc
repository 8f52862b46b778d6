#include "lint/simulation/history.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/go_values.h"
#include "base/text.h"
#include "base/wording.h"
#include "cluster/client/blocking_client.h"
#include "scaling/hpa.h"
#include "scaling/simulation/wording.h"

namespace scalegate::lint {
namespace {

using scaling::Seconds;

constexpr Seconds kStep = scaling::kSyncPeriod;
// Prometheus refuses more than 11,000 points for each series.
constexpr int64_t kPointsPerRequest = 10'000;
// More would make a reply too large, and KEDA takes only one.
constexpr size_t kMaxSeries = 50;

struct Point {
  int series = 0;
  double value = 0;
};

Result<cluster::Config> MakeConfig(const PrometheusAccess& access) {
  const Result<cluster::ServerUrl> url = cluster::ParseServerUrl(access.url);
  if (!url || access.url.find("://") == std::string::npos ||
      access.url.find_first_of("?#") != std::string::npos)
    return Error{"--prometheus must be a URL such as http://localhost:9090, with no user, password or query"};
  // As after `kubectl port-forward`.
  const bool is_local = url->host == "localhost" || url->host == "127.0.0.1" || url->host == "::1";
  if (!url->tls && !access.token_file.empty() && !is_local)
    return Error{"a token is sent only over https, or to localhost"};
  if (!url->tls && !access.ca_file.empty()) return Error{"--ca-file needs an https URL"};
  cluster::Config config = {.server = *url,
                            .certificate_authority = {.file = access.ca_file},
                            .token = {.file = access.token_file}};
  config.sends_token_without_tls = is_local;
  return config;
}

// The reply's `data`.
Result<Value> Ask(cluster::BlockingClient& client, const char* endpoint, const Value& metadata,
                  std::string parameters) {
  for (const char* key : {"query", "namespace"}) {
    if (!metadata[key].string().empty())
      parameters += fmt::format("&{}={}", key, cluster::EscapeForUrl(metadata[key].string()));
  }
  cluster::ApiReply reply = client.Query({"v1", endpoint}, std::move(parameters));
  if (reply.ok() && reply.body["data"]["result"].is_array())
    return std::move(*reply.body.FindMutable("data"));
  if (reply.body["error"].is_string())
    return Error{"Prometheus refused the query: " + Printable(reply.body["error"].string(), 400)};
  if (reply.status == 401 || reply.forbidden())
    return Error{
        fmt::format("Prometheus refused the request with HTTP {}; check --token-file", reply.status)};
  return Error{reply.ok() ? "the reply is not one of Prometheus"
                          : "Prometheus gave no result: " + reply.error};
}

// Asks as KEDA does, since a range query also takes what KEDA cannot read.
std::optional<Error> CheckInstant(cluster::BlockingClient& client, const Value& metadata, Seconds time) {
  const Result<Value> data = Ask(client, "query", metadata, fmt::format("time={}", time));
  if (!data) return data.error();
  if ((*data)["resultType"] != "vector")
    return Error{fmt::format("the query gives a {}, and KEDA reads only an instant vector",
                             Quote((*data)["resultType"].string()))};
  if (const size_t count = (*data)["result"].items().size(); count > kMaxSeries)
    return Error{fmt::format(
        "the query gives {} series, and KEDA fails on several; aggregate them, as with sum()", count)};
  return std::nullopt;
}

Result<std::vector<Point>> FetchPoints(cluster::BlockingClient& client, const Value& metadata, Seconds start,
                                       Seconds span) {
  std::vector<Point> points(span / kStep + 1);
  for (int64_t first = 0; first < std::ssize(points); first += kPointsPerRequest) {
    const int64_t last = std::min(first + kPointsPerRequest, std::ssize(points)) - 1;
    const Result<Value> data =
        Ask(client, "query_range", metadata,
            fmt::format("start={}&end={}&step={}", start + first * kStep, start + last * kStep, kStep));
    if (!data) return data.error();
    for (const Value& series : (*data)["result"].items()) {
      for (const Value& sample : series["values"].items()) {
        // A query frontend may align the times to the step.
        const double index =
            std::ceil((sample.At(0).number().value_or(-1e9) - static_cast<double>(start)) / kStep);
        if (index < static_cast<double>(first) || index > static_cast<double>(last)) continue;
        Point& point = points[static_cast<size_t>(index)];
        point = {point.series + 1, ParseGoFloat(sample.At(1).string()).value_or(NAN)};
      }
    }
  }
  return points;
}

}  // namespace

Result<History> FetchHistory(const PrometheusAccess& access, const Value& metadata, Seconds start,
                             Seconds span) {
  const Result<cluster::Config> config = MakeConfig(access);
  if (!config) return config.error();
  const auto client = cluster::BlockingClient::Create(*config, std::chrono::minutes(2));
  if (!client) return client.error();
  if (std::optional<Error> error = CheckInstant(**client, metadata, start + span)) return *std::move(error);
  const Result<std::vector<Point>> points = FetchPoints(**client, metadata, start, span);
  if (!points) return points.error();

  const bool ignores_null = ParseGoBool(Trim(metadata["ignoreNullValues"].string())).value_or(true);
  History history;
  int64_t several = 0;
  int64_t empty = 0;
  int64_t not_finite = 0;
  for (size_t index = 0; index < points->size(); ++index) {
    const Point& point = (*points)[index];
    scaling::Reading value = point.value;
    if (point.series != 1 || !std::isfinite(point.value)) {
      ++(point.series > 1 ? several : point.series == 0 ? empty : not_finite);
      value = 0;
      if (point.series > 1 || !ignores_null) value.reset();
    }
    if (index == 0 || value != history.load.back().value)
      history.load.push_back({static_cast<Seconds>(index) * kStep, value});
  }
  const auto warn = [&](int64_t count, std::string_view what, std::string_view effect) {
    if (count == 0) return;
    history.warnings.push_back(fmt::format(
        "{} {}, which KEDA reads as {}.", what,
        count == std::ssize(*points) ? "all the time" : "for " + scaling::FormatSpan(count * kStep), effect));
  };
  const std::string_view null_effect = ignores_null ? "0 (ignoreNullValues)" : "an error (ignoreNullValues)";
  warn(several, "gave several series", "an error; aggregate them, as with sum()");
  warn(empty, "was empty", null_effect);
  warn(not_finite, "was NaN or infinite", null_effect);
  for (const char* key : {"customHeaders", "queryParameters"}) {
    if (!metadata[key].string().empty())
      history.warnings.push_back(fmt::format("was asked without its {}, which may hold credentials.", key));
  }
  return history;
}

}  // namespace scalegate::lint
