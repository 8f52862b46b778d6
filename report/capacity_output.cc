#include "report/capacity_output.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/wording.h"
#include "inventory/pod_requests.h"

namespace scalegate::report {
namespace {

constexpr int kBarWidth = 20;

struct Row {
  std::array<std::string, 5> cells;
  std::string bar{};
};

// The usual three first, and then whatever else is requested.
std::vector<std::string_view> ResourceNames(const capacity::Usage& usage) {
  std::vector<std::string_view> names = {"cpu", "memory", inventory::kPodsResource};
  for (const auto& request : usage.at_maximum) {
    if (std::ranges::find(names, request.first) == names.end()) names.push_back(request.first);
  }
  return names;
}

// Rounded for reading: cores, binary units for bytes, and plain counts.
std::string Readable(std::string_view name, Quantity quantity) {
  const std::string_view resource = inventory::WithoutLimitsPrefix(name);
  constexpr std::array kUnits = {"", "Ki", "Mi", "Gi", "Ti", "Pi"};
  const bool is_bytes =
      resource == "memory" || resource == "ephemeral-storage" || resource.starts_with("hugepages-");
  double amount = quantity.ToDouble();
  size_t unit = 0;
  for (; is_bytes && amount >= 1024 && unit + 1 < kUnits.size(); ++unit) amount /= 1024;
  const double precision = is_bytes ? 10 : 1000;
  return fmt::format("{}{}", std::round(amount * precision) / precision, kUnits[unit]);
}

std::string Bar(Quantity now, Quantity at_maximum, Quantity limit, bool color) {
  const auto cells = [&](Quantity amount) {
    if (amount == Quantity()) return 0;
    return amount >= limit ? kBarWidth
                           : static_cast<int>(std::ceil(kBarWidth * amount.ToDouble() / limit.ToDouble()));
  };
  std::string bar;
  for (int cell = 0; cell < kBarWidth; ++cell)
    bar += cell < cells(now) ? "█" : cell < cells(at_maximum) ? "▒" : "·";
  bar += limit > Quantity() ? fmt::format(" {:4.0f}%", 100 * at_maximum.ToDouble() / limit.ToDouble())
                            : "     -";
  if (at_maximum <= limit) return bar;
  return color ? fmt::format("\x1b[31m{} over\x1b[0m", bar) : bar + " over";
}

void AddRows(std::string label, const capacity::Usage& usage, bool color, std::vector<Row>& rows) {
  for (const std::string_view name : ResourceNames(usage)) {
    const Quantity now = inventory::AmountOf(usage.now, name);
    const Quantity at_maximum = inventory::AmountOf(usage.at_maximum, name);
    const Quantity limit = inventory::AmountOf(usage.limit, name);
    const bool limited = usage.limit.contains(name);
    rows.push_back({{std::exchange(label, ""), Printable(name), Readable(name, now),
                     Readable(name, at_maximum), limited ? Readable(name, limit) : "-"},
                    limited ? Bar(now, at_maximum, limit, color) : ""});
  }
}

// A row without cells is a blank line.
std::string Align(const std::vector<Row>& rows) {
  std::array<size_t, 5> widths{};
  for (const Row& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], row.cells[column].size());
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line = fmt::format("{:<{}}  {:<{}}  {:>{}}  {:>{}}  {:>{}}  {}", row.cells[0], widths[0],
                                   row.cells[1], widths[1], row.cells[2], widths[2], row.cells[3], widths[3],
                                   row.cells[4], widths[4], row.bar);
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

std::string Locate(const ObjectKey& key) {
  return fmt::format("{} in {}", key.ToString(), Printable(key.ns));
}

std::string DescribeNeed(const std::optional<capacity::NodeNeed>& need) {
  if (!need) return "No node is known, so there is no count of the nodes that a burst needs.\n";
  std::string text;
  if (need->more > 0) {
    for (const auto& [node, count] : need->more_like) {
      const std::string share =
          need->more_like.size() > 1 ? fmt::format("{} {}", text.empty() ? ":" : ",", count) : "";
      text += fmt::format("{} like {}", share, Quote(node));
    }
    text = fmt::format("A full burst needs {}{}.\n", Count(need->more, "more node"), text);
  } else if (need->unplaceable.empty()) {
    text = "A full burst fits on today's nodes.\n";
  }
  for (const ObjectKey& key : need->unplaceable) {
    text += fmt::format("No node like today's can take a pod of {}.\n", Locate(key));
  }
  return text;
}

// In cores, bytes or pieces.
Value Number(Quantity quantity) {
  const Quantity::Nanos units = quantity.nanos() / Quantity::kNanosPerUnit;
  const bool whole = quantity.nanos() % Quantity::kNanosPerUnit == 0 && units <= INT64_MAX;
  return whole ? Value(static_cast<int64_t>(units)) : Value(quantity.ToDouble());
}

Value UsageDocument(const capacity::Usage& usage, const char* limit_name) {
  Value resources;
  for (const std::string_view name : ResourceNames(usage)) {
    resources.Set(
        name, Object{{"now", Number(inventory::AmountOf(usage.now, name))},
                     {"atMaximum", Number(inventory::AmountOf(usage.at_maximum, name))},
                     {limit_name, usage.limit.contains(name) ? Number(inventory::AmountOf(usage.limit, name))
                                                             : Value()}});
  }
  return resources;
}

Value KeyDocument(const ObjectKey& key) {
  return Object{{"kind", key.kind}, {"namespace", key.ns}, {"name", key.name}};
}

Value ClusterDocument(const capacity::Capacity& capacity) {
  const capacity::NodeNeed need = capacity.need.value_or(capacity::NodeNeed());
  Object more_like;
  for (const auto& [node, count] : need.more_like) more_like.push_back({node, count});
  Array unplaceable;
  for (const ObjectKey& key : need.unplaceable) unplaceable.push_back(KeyDocument(key));
  return Object{{"resources", UsageDocument(capacity.cluster, "allocatable")},
                {"nodes", capacity.nodes},
                {"moreNodes", capacity.need ? Value(need.more) : Value()},
                {"moreNodesLike", more_like},
                {"unplaceable", unplaceable}};
}

}  // namespace

std::string CapacityTable(const capacity::CapacityInput& input, const capacity::Capacity& capacity,
                          bool whole_cluster, bool color) {
  std::vector<Row> rows = {{{"NAMESPACE", "RESOURCE", "NOW", "AT MAX", "QUOTA"}}};
  for (const auto& [name, usage] : capacity.namespaces) AddRows(Printable(name), usage, color, rows);
  if (whole_cluster) {
    rows.emplace_back();
    rows.push_back({{"CLUSTER", "RESOURCE", "NOW", "AT MAX", "ALLOCATABLE"}});
    AddRows(Count(static_cast<int64_t>(capacity.nodes), "node"), capacity.cluster, color, rows);
  }
  std::string text = rows.size() > 1 ? Align(rows) : "No workload or quota was found.\n";
  if (std::ranges::any_of(rows, [](const Row& row) { return !row.bar.empty(); })) {
    text += "\n█ now  ▒ at maximum  · free\n";
  }
  std::string remarks = whole_cluster ? DescribeNeed(capacity.need) : "";
  for (const inventory::Scaler& scaler : input.not_counted) {
    remarks += fmt::format("{} is not counted: no pod template was found for {}.\n", Locate(scaler.key),
                           scaler.target.ToString());
  }
  for (const ObjectKey& key : input.unbounded)
    remarks += fmt::format("{} is counted at its maximum, but can run any number of Jobs.\n", Locate(key));
  return remarks.empty() ? text : text + '\n' + remarks;
}

Value CapacityDocument(const capacity::CapacityInput& input, const capacity::Capacity& capacity,
                       bool whole_cluster) {
  Array namespaces;
  for (const auto& [name, usage] : capacity.namespaces) {
    namespaces.emplace_back(Object{{"name", name}, {"resources", UsageDocument(usage, "quota")}});
  }
  Array not_counted;
  for (const inventory::Scaler& scaler : input.not_counted) not_counted.push_back(KeyDocument(scaler.key));
  Array unbounded;
  for (const ObjectKey& key : input.unbounded) unbounded.push_back(KeyDocument(key));
  return Object{{"namespaces", namespaces},
                {"cluster", whole_cluster ? ClusterDocument(capacity) : Value()},
                {"notCounted", not_counted},
                {"unbounded", unbounded}};
}

}  // namespace scalegate::report
