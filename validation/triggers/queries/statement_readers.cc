// SQL, New Relic's NRQL and Azure's Kusto. In each, KEDA wants one row that starts with a number.

#include <algorithm>
#include <initializer_list>
#include <span>

#include <fmt/core.h>

#include "validation/triggers/queries/metric_name.h"
#include "validation/triggers/queries/readers.h"
#include "validation/triggers/queries/statement.h"

namespace scalegate::triggers {
namespace {

using Parts = std::span<const StatementPart>;
using Words = std::initializer_list<std::string_view>;

bool IsAnyOf(const StatementPart& part, Words words) {
  return std::ranges::find(words, part.text) != words.end();
}

// The parts before the first of the words, or all of them.
Parts Before(Parts parts, Words words) {
  return {parts.begin(), std::ranges::find_if(parts, [&](const auto& part) { return IsAnyOf(part, words); })};
}

bool Has(Parts parts, Words words) { return Before(parts, words).size() < parts.size(); }

// What stands after SELECT, up to the next clause.
Parts Columns(Parts statement) {
  const Parts rest = statement.subspan(std::min(Before(statement, {"select"}).size() + 1, statement.size()));
  return Before(rest, {"from", "into", "where", "union", "group", "order", "limit", "facet", "since", ";"});
}

// Of a column that is one aggregate, such as `avg(duration) * 1000 AS ms`.
Measure MeasureOf(Parts column) {
  if (column.empty() || std::ranges::count(column, true, &StatementPart::has_brackets) != 1)
    return Measure::kUnknown;
  const StatementPart& call = column.front();
  if (call.text == "percentage") return Measure::kRatio;
  if (!IsAnyOf(call, {"avg", "average", "max", "latest", "percentile", "median"})) return Measure::kUnknown;
  const MetricName name(call.arguments.substr(0, call.arguments.find(',')));
  return name.measure() == Measure::kUnknown && name.IsPerPod() ? Measure::kPerPod : name.measure();
}

}  // namespace

QueryReading ReadSql(std::string_view query, std::string_view /*workload*/) {
  const std::vector<StatementPart> parts = SplitStatement(query, "--");
  const bool is_one_query = !parts.empty() && IsAnyOf(parts.front(), {"select", "with"}) &&
                            Before(parts, {";"}).size() + 1 >= parts.size();
  // MySQL starts a comment with "#".
  if (!is_one_query || Has(parts, {"#"})) return {};
  const Parts columns = Columns(parts);
  // A function, a subquery or a view that is read whole may have only one column.
  const bool reads_rows = columns.size() == 1 && columns.front().text == "*" &&
                          parts.front().text == "select" && !parts.front().has_brackets &&
                          Has(parts, {"where"}) &&
                          std::ranges::none_of(Before(parts, {"where"}), &StatementPart::has_brackets);
  if (reads_rows || Has(columns, {","}))
    return {.flaw = Flaw{"selects several columns, and KEDA reads exactly one",
                         "select one number, such as COUNT(*)"}};
  QueryReading reading = {.measure = MeasureOf(columns)};
  // `WITHIN GROUP (...)` has brackets. With an order or a limit, the first row is the one that is meant.
  const auto groups = [](const StatementPart& part) { return part.text == "group" && !part.has_brackets; };
  if (std::ranges::any_of(parts, groups) &&
      !Has(parts, {"order", "limit", "top", "fetch", "having", "over"})) {
    reading.several_series = {"gives a row for each group, and KEDA reads only the first",
                              "remove GROUP BY, or add up the groups in an outer query"};
  }
  return reading;
}

QueryReading ReadNrql(std::string_view query, std::string_view /*workload*/) {
  const std::vector<StatementPart> parts = SplitStatement(query, "//");
  const Parts columns = Columns(parts);
  if (columns.empty() || query.find("--") != std::string_view::npos) return {};
  const auto any_number = [](std::string_view cause, std::string fix) {
    return QueryReading{
        .flaw = Flaw{fmt::format("{}, and KEDA takes any number of the first row", cause), std::move(fix)}};
  };
  if (Has(parts, {"timeseries"}))
    return any_number("has TIMESERIES, which adds Unix times to each row", "remove TIMESERIES");
  if (Has(columns, {","}) || IsAnyOf(columns.front(), {"*", "apdex"}))
    return any_number("selects several values", "select one, such as count(*)");
  const StatementPart& first = columns.front();
  if (first.has_brackets && IsAnyOf(first, {"percentile", "median", "histogram", "uniques"})) {
    return {.flaw =
                Flaw{fmt::format("selects {}(), whose result is not a plain number, so KEDA finds no value",
                                 first.text),
                     "select a function that gives one number, such as average() or max()"}};
  }
  QueryReading reading = {.measure = MeasureOf(columns)};
  if (Has(parts, {"facet"}) && !Has(parts, {"limit"})) {
    reading.several_series = {"gives a row for each facet, and KEDA reads only the first",
                              "remove FACET, or add LIMIT 1 if the first is the one you mean"};
  }
  return reading;
}

QueryReading ReadKusto(std::string_view query, std::string_view /*workload*/) {
  const std::vector<StatementPart> parts = SplitStatement(query, "//");
  const auto pipe =
      std::find_if(parts.rbegin(), parts.rend(), [](const auto& part) { return part.text == "|"; });
  const Parts last_step(pipe.base(), parts.end());
  if (last_step.size() < 2 || last_step.front().text != "summarize" ||
      Before(last_step, {";"}).size() + 1 < last_step.size())
    return {};
  if (Has(last_step, {"by"})) {
    return {.flaw = Flaw{
                "ends with \"summarize ... by\", so its rows start with their group and not with the value",
                "remove the by clause, or summarize the rows again"}};
  }
  const bool is_named = last_step.size() > 3 && last_step[2].text == "=";
  return {.measure = MeasureOf(last_step.subspan(is_named ? 3 : 1))};
}

}  // namespace scalegate::triggers
