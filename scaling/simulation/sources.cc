#include "scaling/simulation/sources.h"

#include <algorithm>
#include <cmath>

namespace scalegate::scaling {
namespace {

constexpr Seconds kNever = INT64_MAX;

}  // namespace

MetricSource::MetricSource(const Metric& metric, const Series* load, const Scenario& scenario)
    : metric_(metric),
      load_(load),
      start_(scenario.start.value_or(0)),
      rate_(load != nullptr && CanBeQueue(metric) ? scenario.per_replica : std::nullopt) {}

Reading MetricSource::AdvanceTo(Seconds now, int64_t workers) {
  if (rate_) {
    const double growth = arrivals_ - *rate_ * static_cast<double>(workers);
    backlog_ = std::max(backlog_ + growth * static_cast<double>(now - now_), 0.0);
  }
  now_ = now;
  if (load_ == nullptr) return metric_.cron ? ReadSchedule() : 0;
  if (NextChange() == now) ++step_;
  const Reading value = (*load_)[step_].value;
  if (!value) return value;
  arrivals_ = *value;
  // A queue holds whole items. The margin keeps rounding errors from losing one.
  if (rate_) return std::floor(backlog_ + 1e-6);
  return metric_.window.value > 0 ? Average() : value;
}

Seconds MetricSource::NextChange() const {
  if (load_ != nullptr) return step_ + 1 < load_->size() ? (*load_)[step_ + 1].at : kNever;
  return metric_.cron ? std::min(next_start_, next_end_) : kNever;
}

Reading MetricSource::ReadSchedule() {
  const auto update = [&](Seconds& next, const CronSchedule& schedule) {
    if (next > now_) return;
    const std::optional<Seconds> time = schedule.Next(start_ + now_);
    next = time ? *time - start_ : kNever;
  };
  update(next_start_, metric_.cron->start);
  update(next_end_, metric_.cron->end);
  // To KEDA, a schedule that never fires does so in the year 1.
  const bool is_open = next_end_ != kNever && next_end_ <= next_start_;
  return is_open ? static_cast<double>(metric_.cron->replicas) : 0;
}

// Over the window that ends with the current second. The first value has held since long before.
double MetricSource::Average() const {
  const Seconds first = now_ + 1 - metric_.window.value;
  double sum = 0;
  Seconds end = now_ + 1;
  for (size_t index = step_; end > first; --index) {
    const Seconds from = index == 0 ? first : std::max((*load_)[index].at, first);
    sum += (*load_)[index].value.value_or(0) * static_cast<double>(end - from);
    end = from;
  }
  const double average = sum / static_cast<double>(metric_.window.value);
  // The add-on rounds an HTTPScaledObject's rate up, but not an InterceptorRoute's.
  return metric_.type == "http" ? std::ceil(average) : average;
}

}  // namespace scalegate::scaling
