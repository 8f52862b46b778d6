#pragma once

#include "scaling/simulation/simulation.h"

namespace scalegate::scaling {

// A load that comes and goes, sized so that the scaler asks for its maximum.
struct Burst {
  // Each is the poll just before the load changes, so delays from them are the longest possible.
  Seconds begin = 0;
  Seconds end = 0;
  size_t metric = 0;  // The first that has the load.
  double value = 0;
  std::optional<int64_t> stalls_below{};  // The count that it asks for, if the tolerance stops it short.
  Simulation simulation{};
};

// `scaler` is complete. The scenario's loads and span are ignored. Other triggers stay at 0, and other cron
// windows closed.
Result<Burst> SimulateBurst(const Autoscaler& scaler, Scenario scenario);

// The amount of a metric that one replica is meant to handle.
double AmountPerReplica(const Metric& metric);

}  // namespace scalegate::scaling
