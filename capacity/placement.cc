#include "capacity/placement.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate::capacity {
namespace {

constexpr const char* kRequiredAffinity = "requiredDuringSchedulingIgnoredDuringExecution";

std::optional<std::string_view> FindLabel(const inventory::Node& node, std::string_view key) {
  const auto label = node.labels.find(key);
  return label == node.labels.end() ? std::nullopt : std::optional<std::string_view>(label->second);
}

bool Meets(std::optional<std::string_view> actual, const Value& requirement) {
  const std::string_view op = requirement["operator"].string();
  const Value& values = requirement["values"];
  if (op == "Exists" || op == "DoesNotExist") return actual.has_value() == (op == "Exists");
  if (op == "Gt" || op == "Lt") {
    const std::optional<int64_t> number = ParseInteger(actual.value_or(""));
    const std::optional<int64_t> bound = ParseInteger(values.At(0).string());
    return number && bound && (op == "Gt" ? number > bound : number < bound);
  }
  const bool listed =
      std::ranges::any_of(values.items(), [&](const Value& each) { return each.string() == actual; });
  return listed == (op == "In");
}

bool MatchesTerm(const inventory::Node& node, const Value& term) {
  const auto label_meets = [&](const Value& each) {
    return Meets(FindLabel(node, each["key"].string()), each);
  };
  const auto name_meets = [&](const Value& each) { return Meets(node.key.name, each); };
  return std::ranges::all_of(term["matchExpressions"].items(), label_meets) &&
         std::ranges::all_of(term["matchFields"].items(), name_meets);
}

bool Tolerates(const Value& toleration, const Value& taint) {
  const auto agrees = [&](const char* field) { return toleration[field].string() == taint[field].string(); };
  const auto is_open = [&](const char* field) { return toleration[field].string().empty(); };
  return (is_open("effect") || agrees("effect")) && (is_open("key") || agrees("key")) &&
         (toleration["operator"].string() == "Exists" || agrees("value"));
}

}  // namespace

Value ReadPlacement(const Value& pod_spec) {
  Value placement = Object{};
  if (const Value& selector = pod_spec["nodeSelector"]; !selector.members().empty()) {
    placement.Set("nodeSelector", selector);
  }
  if (const Value& required = pod_spec["affinity"]["nodeAffinity"][kRequiredAffinity]; required.is_object()) {
    placement.Set("affinity", Object{{"nodeAffinity", Object{{kRequiredAffinity, required}}}});
  }
  if (const Value& tolerations = pod_spec["tolerations"]; !tolerations.items().empty()) {
    placement.Set("tolerations", tolerations);
  }
  return placement;
}

bool CanSchedule(const Machine& machine, const Value& placement) {
  const auto has_label = [&](const Member& label) {
    return FindLabel(machine.node, label.key) == label.value.string();
  };
  const auto matches = [&](const Value& term) { return MatchesTerm(machine.node, term); };
  const auto is_tolerated = [&](const Value& taint) {
    // Kubernetes' own taints, such as not-ready, mark a passing state and say nothing of the pool.
    return taint["key"].string().starts_with("node.kubernetes.io/") ||
           taint["effect"].string() == "PreferNoSchedule" ||
           std::ranges::any_of(placement["tolerations"].items(),
                               [&](const Value& each) { return Tolerates(each, taint); });
  };
  const auto terms = placement["affinity"]["nodeAffinity"][kRequiredAffinity]["nodeSelectorTerms"].items();
  return std::ranges::all_of(placement["nodeSelector"].members(), has_label) &&
         (terms.empty() || std::ranges::any_of(terms, matches)) &&
         std::ranges::all_of(machine.taints.items(), is_tolerated);
}

}  // namespace scalegate::capacity
