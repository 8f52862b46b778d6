#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Prometheus metrics. Debian has prometheus-cpp only as a shared library, which a static binary cannot link.
namespace scalegate::telemetry {

class Counter {
 public:
  void Increment() { value_.fetch_add(1, std::memory_order_relaxed); }
  uint64_t value() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<uint64_t> value_ = 0;
};

class Gauge {
 public:
  void Set(double value) { value_.store(value, std::memory_order_relaxed); }
  void Add(double change) { value_.fetch_add(change, std::memory_order_relaxed); }
  double value() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<double> value_ = 0;
};

class Histogram {
 public:
  explicit Histogram(std::span<const double> upper_bounds);
  void Observe(double value);

 private:
  friend class Metrics;
  std::vector<double> upper_bounds_;
  std::vector<Counter> buckets_;  // One more than the bounds, and not cumulative.
  std::atomic<double> sum_ = 0;
};

// Owns every series. Thread-safe. Asking for a series takes a lock and creates it on first use; the reference
// stays valid, so a hot path keeps it. Label values must come from a bounded set, never from a request.
class Metrics {
 public:
  using LabelList = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  Metrics();
  ~Metrics();

  Counter& GetCounter(std::string_view name, std::string_view help, LabelList labels = {});
  Gauge& GetGauge(std::string_view name, std::string_view help, LabelList labels = {});
  Histogram& GetHistogram(std::string_view name, std::string_view help, std::span<const double> upper_bounds,
                          LabelList labels = {});

  // `refresh` runs before each rendering, to set gauges such as an age. What it borrows must outlive the last
  // call of Render.
  void OnScrape(std::function<void()> refresh);

  // The text exposition format.
  std::string Render() const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace scalegate::telemetry
