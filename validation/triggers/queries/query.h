#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "validation/triggers/grammars/grammar.h"

// What the text of a trigger's query shows about its result. No reader knows a whole language, so each says
// nothing of a query that it cannot follow.
namespace scalegate::triggers {

// A value that, unlike a total, is no share of work to divide among the replicas.
enum class Measure : uint8_t { kUnknown, kLatency, kQuantile, kRatio, kAverage, kPerPod };

// "a latency".
std::string_view Describe(Measure measure);

struct QueryReading {
  std::optional<Flaw> flaw{};            // The server refuses the query, or KEDA cannot use its result.
  std::optional<Flaw> several_series{};  // KEDA wants one.
  Measure measure = Measure::kUnknown;
};

// A `language` of the catalog.
struct QueryLanguage {
  std::string_view name;
  // `workload` is the name of the scaler's target.
  QueryReading (*read)(std::string_view query, std::string_view workload);
  bool has_own_dollar_names = false;  // Then `$name` need not be a dashboard's variable.

  // As `read`, after looking for a dashboard's variables.
  QueryReading Read(std::string_view query, std::string_view workload) const;
};

std::span<const QueryLanguage> QueryLanguages();

}  // namespace scalegate::triggers
