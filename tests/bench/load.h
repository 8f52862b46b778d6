#pragma once

#include <span>
#include <string>
#include <vector>

#include "tests/webhook/served_process.h"

namespace scalegate::bench {

struct Cost {
  double cpu_us;  // The server's, for one review.
  double p99_us;
};

// Keeps one request under way on each of 16 keep-alive TLS connections. Throws unless every reply allows it
// without a warning.
void RunLoad(const test::ServedProcess& server, const std::string& request, size_t reviews);

// The server's CPU for one review, as the median of a few that are sent one after another.
double CpuOfOneMs(const test::ServedProcess& server, const std::string& request);

struct Comparison {
  Cost subject;
  Cost reference;
  double cpu_ratio;  // The median over pairs of turns.
};

// Puts that load on two servers in short turns, so that both meet the same noise.
Comparison Compare(const test::ServedProcess& subject, const test::ServedProcess& reference,
                   const std::string& request);

double Quantile(std::vector<double> samples, double share);

}  // namespace scalegate::bench
