#include "validation/triggers/queries/promql_functions.h"

#include <algorithm>

#include "base/wording.h"

namespace scalegate::triggers {
namespace {

// clang-format off
// Those that scalers use, the likeliest first.
constexpr std::string_view kCommonFunctions[] = {
    "rate", "irate", "increase", "sum", "avg", "min", "max", "count", "histogram_quantile", "quantile",
    "delta", "idelta", "deriv", "vector", "scalar", "avg_over_time", "sum_over_time", "max_over_time",
    "min_over_time", "count_over_time", "last_over_time", "quantile_over_time", "stddev_over_time",
    "stdvar_over_time", "present_over_time", "absent_over_time", "absent", "abs", "ceil", "floor",
    "round", "clamp", "clamp_max", "clamp_min", "changes", "resets", "predict_linear", "label_replace",
    "label_join", "topk", "bottomk", "stddev", "group", "count_values", "sqrt", "time", "timestamp",
    "day_of_week", "day_of_month", "hour", "minute", "bytes_rate", "bytes_over_time"};

// The other functions of PromQL, LogQL, MetricsQL and Thanos that look like a misspelling of those.
constexpr std::string_view kSimilarFunctions[] = {
    "aggr_over_time", "ascent_over_time", "count_eq_over_time", "count_gt_over_time",
    "count_le_over_time", "count_ne_over_time", "descent_over_time", "first_over_time",
    "histogram_quantiles", "ideriv", "mad", "mad_over_time", "median_over_time", "mode_over_time",
    "quantiles", "quantiles_over_time", "range_over_time", "sin", "sort", "sum2", "sum2_over_time",
    "sum_eq_over_time", "sum_gt_over_time", "sum_le_over_time", "tlast_over_time", "tmax_over_time",
    "tmin_over_time", "xdelta", "xincrease", "xrate"};
// clang-format on

}  // namespace

std::optional<std::string_view> FunctionMeantBy(std::string_view name) {
  if (std::ranges::count(kCommonFunctions, name) > 0 || std::ranges::count(kSimilarFunctions, name) > 0)
    return std::nullopt;
  return NearestMatch(name, kCommonFunctions);
}

}  // namespace scalegate::triggers
