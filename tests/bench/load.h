#pragma once

#include <span>
#include <string>
#include <vector>

#include "tests/webhook/served_process.h"

namespace scalegate::bench {

// Keeps one request under way on each of 16 keep-alive TLS connections. Throws unless every reply allows it
// without a warning.
void RunLoad(const test::ServedProcess& server, const std::string& request, size_t reviews);

// The server's CPU for one review, as the median of a few that are sent one after another.
double CpuOfOneMs(const test::ServedProcess& server, const std::string& request);

struct Comparison {
  double subject_us;
  double reference_us;
  double median_ratio;  // Between the median turns.

  double ratio() const { return subject_us / reference_us; }
};

// The CPU for one review under that load, in each server's cheapest turn.
Comparison CompareCpu(const test::ServedProcess& subject, const test::ServedProcess& reference,
                      const std::string& request);
// The 99th percentile of the latency, in each server's median turn.
Comparison CompareP99(const test::ServedProcess& subject, const test::ServedProcess& reference,
                      const std::string& request);

double Quantile(std::vector<double> samples, double share);

}  // namespace scalegate::bench
