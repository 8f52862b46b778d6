#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "inventory/summaries.h"
#include "resources/subject.h"

// Which requests the HTTP add-on's interceptor sends where. One table serves all namespaces.
namespace scalegate::inventory {

// One rule of an InterceptorRoute, or an HTTPScaledObject's only one. It borrows the document.
struct RoutingRule {
  Field field;
  std::vector<Field> hosts;
  std::vector<Field> paths;
  std::vector<Field> headers;

  // A digest for each pair of a host and a path, with the headers, up to a bound. Of two routes that share
  // one, the older gets all those requests.
  std::vector<uint64_t> Matches() const;
};

// The items of an InterceptorRoute's `rules`, or of a static route's.
std::vector<RoutingRule> RoutingRules(const Field& list);
// Those of an object of either kind.
std::vector<RoutingRule> RoutingRules(const Subject& subject);

// The interceptor ignores a host's port and a path's outer slashes. Every host is "*".
std::string_view RoutedHost(std::string_view host);
std::string_view RoutedPath(std::string_view path);

Route SummarizeRoute(const Subject& subject);

// An HTTPScaledObject's own key holds its Scaler, so its Route is stored under this one.
ObjectKey RouteKey(ObjectKey object);

}  // namespace scalegate::inventory
