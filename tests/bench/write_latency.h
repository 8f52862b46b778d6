#pragma once

namespace scalegate::bench {

// Medians, in milliseconds.
struct WriteLatency {
  double create_ms;
  double update_ms;
  double workload_ms;
};

struct WriteLatencies {
  WriteLatency with_webhooks;
  WriteLatency without;
};

// Creates and updates ScaledObjects, and changes their Deployments, through a real API server that has the
// chart installed.
WriteLatencies MeasureWriteLatencies();

}  // namespace scalegate::bench
