#include "telemetry/metrics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include <fmt/core.h>

namespace scalegate::telemetry {
namespace {

std::string Escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? 'n' : c;
  }
  return escaped;
}

// `a="1",b="2"`.
std::string LabelText(Metrics::LabelList labels) {
  std::string text;
  for (const auto& [name, value] : labels) {
    text += fmt::format("{}{}=\"{}\"", text.empty() ? "" : ",", name, Escaped(value, "\\\n\""));
  }
  return text;
}

std::string NumberText(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "+Inf" : "-Inf";
  return fmt::format("{}", number);
}

std::string Sample(std::string_view name, std::string_view suffix, std::string_view labels,
                   std::string_view value) {
  if (labels.empty()) return fmt::format("{}{} {}\n", name, suffix, value);
  return fmt::format("{}{}{{{}}} {}\n", name, suffix, labels, value);
}

// The metrics of one type. Maps keep the output sorted and the series where they are.
template <typename Series>
class FamiliesOf {
 public:
  template <typename... Arguments>
  Series& Get(std::string_view name, std::string_view help, Metrics::LabelList labels,
              Arguments... arguments) {
    Family& family = families_[std::string(name)];
    if (family.help.empty()) family.help = Escaped(help, "\\\n");
    return family.series.try_emplace(LabelText(labels), arguments...).first->second;
  }

  template <typename RenderSeries>
  std::string Render(std::string_view type, RenderSeries render) const {
    std::string text;
    for (const auto& [name, family] : families_) {
      text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, family.help, type);
      for (const auto& [labels, series] : family.series) text += render(name, labels, series);
    }
    return text;
  }

 private:
  struct Family {
    std::string help;
    std::map<std::string, Series> series;
  };
  std::map<std::string, Family> families_;
};

}  // namespace

Histogram::Histogram(std::span<const double> upper_bounds)
    : upper_bounds_(upper_bounds.begin(), upper_bounds.end()), buckets_(upper_bounds.size() + 1) {}

void Histogram::Observe(double value) {
  buckets_[std::ranges::lower_bound(upper_bounds_, value) - upper_bounds_.begin()].Increment();
  sum_.fetch_add(value, std::memory_order_relaxed);
}

struct Metrics::Families {
  std::mutex mutex;
  FamiliesOf<Counter> counters;
  FamiliesOf<Gauge> gauges;
  FamiliesOf<Histogram> histograms;
  std::vector<std::function<void()>> refreshers;
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}
Metrics::~Metrics() = default;

Counter& Metrics::GetCounter(std::string_view name, std::string_view help, LabelList labels) {
  const std::lock_guard lock(families_->mutex);
  return families_->counters.Get(name, help, labels);
}

Gauge& Metrics::GetGauge(std::string_view name, std::string_view help, LabelList labels) {
  const std::lock_guard lock(families_->mutex);
  return families_->gauges.Get(name, help, labels);
}

Histogram& Metrics::GetHistogram(std::string_view name, std::string_view help,
                                 std::span<const double> upper_bounds, LabelList labels) {
  const std::lock_guard lock(families_->mutex);
  return families_->histograms.Get(name, help, labels, upper_bounds);
}

void Metrics::OnScrape(std::function<void()> refresh) {
  const std::lock_guard lock(families_->mutex);
  families_->refreshers.push_back(std::move(refresh));
}

std::string Metrics::Render() const {
  std::unique_lock lock(families_->mutex);
  const std::vector<std::function<void()>> refreshers = families_->refreshers;
  lock.unlock();  // They may ask for series.
  for (const auto& refresh : refreshers) refresh();
  lock.lock();

  const auto counter = [](std::string_view name, std::string_view labels, const Counter& series) {
    return Sample(name, "", labels, std::to_string(series.value()));
  };
  const auto gauge = [](std::string_view name, std::string_view labels, const Gauge& series) {
    return Sample(name, "", labels, NumberText(series.value()));
  };
  const auto histogram = [](std::string_view name, std::string_view labels, const Histogram& series) {
    std::string text;
    uint64_t count = 0;
    for (size_t index = 0; index < series.buckets_.size(); ++index) {
      count += series.buckets_[index].value();
      const double bound = index < series.upper_bounds_.size() ? series.upper_bounds_[index] : HUGE_VAL;
      const std::string all =
          fmt::format("{}{}le=\"{}\"", labels, labels.empty() ? "" : ",", NumberText(bound));
      text += Sample(name, "_bucket", all, std::to_string(count));
    }
    return text + Sample(name, "_sum", labels, NumberText(series.sum_)) +
           Sample(name, "_count", labels, std::to_string(count));
  };
  return families_->counters.Render("counter", counter) + families_->gauges.Render("gauge", gauge) +
         families_->histograms.Render("histogram", histogram);
}

}  // namespace scalegate::telemetry
