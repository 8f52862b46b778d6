#include "inventory/routes.h"

#include <algorithm>

#include "base/text.h"
#include "document/json/json.h"

namespace scalegate::inventory {
namespace {

// These bound an object's share of the index, and the work of comparing it.
constexpr size_t kMaxRules = 64;
constexpr size_t kMaxMatchesPerRule = 64;

std::vector<std::string_view> Normalized(const std::vector<Field>& fields,
                                         std::string_view (*normalize)(std::string_view)) {
  std::vector<std::string_view> texts;
  for (const Field& field : fields) texts.push_back(normalize(field.string()));
  if (texts.empty()) texts.push_back(normalize(""));
  return texts;
}

}  // namespace

std::vector<uint64_t> RoutingRule::Matches() const {
  Value required;
  for (const Field& header : std::span(headers).first(std::min(headers.size(), kMaxMatchesPerRule))) {
    required.Set(Lower(header["name"].string()), header["value"].value());
  }
  const uint64_t of_headers = Digest(required);
  const std::vector<std::string_view> prefixes = Normalized(paths, RoutedPath);
  std::vector<uint64_t> matches;
  for (const std::string_view host : Normalized(hosts, RoutedHost)) {
    for (const std::string_view path : prefixes) {
      if (matches.size() == kMaxMatchesPerRule) return matches;
      matches.push_back(Digest(Array{host, path, std::to_string(of_headers)}));
    }
  }
  return matches;
}

std::vector<RoutingRule> RoutingRules(const Field& list) {
  std::vector<RoutingRule> rules;
  for (size_t index = 0; index < std::min(list.value().items().size(), kMaxRules); ++index) {
    const Field rule = list.At(index);
    rules.push_back({rule, rule["hosts"].items(), rule["paths"].items(), rule["headers"].items()});
    for (Field& path : rules.back().paths) path = path["value"];
  }
  return rules;
}

std::vector<RoutingRule> RoutingRules(const Subject& subject) {
  const Field& spec = subject.spec();
  if (subject.kind() == Kind::kInterceptorRoute) return RoutingRules(spec["rules"]);
  return {{spec, spec["hosts"].items(), spec["pathPrefixes"].items(), spec["headers"].items()}};
}

std::string_view RoutedHost(std::string_view host) {
  const size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && ParseInteger(host.substr(colon + 1))) host = host.substr(0, colon);
  return host.empty() ? "*" : host;
}

std::string_view RoutedPath(std::string_view path) {
  path.remove_prefix(std::min(path.size(), path.find_first_not_of('/')));
  return path.substr(0, path.find_last_not_of('/') + 1);
}

Route SummarizeRoute(const Subject& subject) {
  Route route{RouteKey(subject.key()), {}};
  for (const RoutingRule& rule : RoutingRules(subject)) {
    for (const uint64_t match : rule.Matches()) route.matches.push_back(match);
  }
  return route;
}

ObjectKey RouteKey(ObjectKey object) {
  // No name ends in a slash.
  if (object.Is(Kind::kHttpScaledObject)) object.name += '/';
  return object;
}

}  // namespace scalegate::inventory
