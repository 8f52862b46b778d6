#include "report/simulation_output.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "base/time_zones/time_zones.h"
#include "base/timestamp.h"
#include "base/wording.h"
#include "report/chart.h"
#include "report/layout.h"
#include "scaling/simulation/sources.h"
#include "scaling/simulation/wording.h"

namespace scalegate::report {
namespace {

using scaling::Autoscaler;
using scaling::Change;
using scaling::FormatSpan;
using scaling::kDay;
using scaling::kHour;
using scaling::Seconds;
using scaling::Simulation;
using Version = SimulationReport::Version;

constexpr size_t kMaxLoadPanels = 3;
constexpr size_t kMaxListedChanges = 24;

std::string Rfc3339(Seconds time) {
  return FormatInstant({std::chrono::sys_seconds(std::chrono::seconds(time))});
}

// Names the times of a simulation: from its start, or as the clock of its first cron trigger shows them.
class Clock {
 public:
  explicit Clock(const SimulationReport& report)
      : first_(report.versions.front().simulation), is_wall_(report.has_clock) {
    const auto cron = std::ranges::find_if(first_.scaler->metrics,
                                           [](const auto& metric) { return metric.cron.has_value(); });
    if (cron != first_.scaler->metrics.end() && UtcOffset(cron->cron->start.zone, 0))
      zone_ = cron->cron->start.zone;
  }

  std::string Time(Seconds at) const {
    return is_wall_ ? Day(at) + " " + Rfc3339(Local(at)).substr(11, 8) : FormatSpan(at);
  }

  std::string Period() const {
    const std::string start = Rfc3339(Local(0));
    return FormatSpan(first_.span) +
           (is_wall_ ? fmt::format(" from {} {} {}", start.substr(0, 10), start.substr(11, 5), zone_) : "");
  }

  std::vector<Chart::Tick> Ticks() const {
    constexpr Seconds kSteps[] = {10,         30,   60,       120,       300,       600,
                                  900,        1800, kHour,    2 * kHour, 4 * kHour, 6 * kHour,
                                  12 * kHour, kDay, 2 * kDay, 7 * kDay};
    const Seconds step = *std::find_if(std::begin(kSteps), std::end(kSteps) - 1, [&](Seconds each) {
      return first_.span <= each * 8 && (each >= 60 || !is_wall_);
    });
    const Seconds unit = std::min(step, kDay);
    std::vector<Chart::Tick> ticks;
    for (Seconds at = is_wall_ ? (unit - Local(0) % unit) % unit : 0; at <= first_.span; at += step) {
      // The hour keeps a day's name right after the clocks go back.
      const bool is_day = step >= kDay || Local(at) % kDay == 0;
      ticks.push_back({at, !is_wall_ ? FormatSpan(at)
                           : is_day  ? Day(at + kHour)
                                     : Rfc3339(Local(at)).substr(11, 5)});
    }
    return ticks;
  }

 private:
  Seconds Local(Seconds at) const {
    const Seconds time = first_.scenario.start.value_or(0) + at;
    return std::max<Seconds>(time + UtcOffset(zone_, time).value_or(0), 0);
  }

  std::string Day(Seconds at) const {
    constexpr std::string_view kFromEpoch[] = {"Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"};
    return first_.span > 7 * kDay ? Rfc3339(Local(at)).substr(5, 5)
                                  : std::string(kFromEpoch[Local(at) / kDay % 7]);
  }

  const Simulation& first_;
  bool is_wall_;
  std::string zone_ = "UTC";
};

// Whether a version has a trigger of this name that reads otherwise, as a backlog or a changed schedule does.
bool Differs(const SimulationReport& report, std::string_view name, const scaling::Series& steps) {
  return std::ranges::any_of(report.versions, [&](const Version& version) {
    const Result<size_t> index = FindTrigger(*version.simulation.scaler, name);
    return index && version.simulation.readings[*index] != steps;
  });
}

void AddLoadPanels(const SimulationReport& report, const Version& version, Chart& chart) {
  const Simulation& simulation = version.simulation;
  for (size_t index = 0; index < simulation.readings.size() && chart.panels.size() < kMaxLoadPanels;
       ++index) {
    const scaling::Metric& metric = simulation.scaler->metrics[index];
    const scaling::Series& steps = simulation.readings[index];
    const bool is_queue = simulation.scenario.per_replica && scaling::MetricSource::CanBeQueue(metric);
    const std::string title = scaling::Label(metric) + (is_queue ? " backlog" : "");
    const bool is_drawn = std::ranges::any_of(chart.panels, [&](const Chart::Panel& panel) {
      return panel.title == title && panel.lines.front().steps == steps;
    });
    if (is_drawn || (steps.size() == 1 && steps.front().value == 0)) continue;
    const double highest = std::ranges::max_element(steps, {}, &scaling::Step::value)->value.value_or(0);
    const double top = highest >= 100 ? std::ceil(highest) : highest > 0 ? highest : 1;
    const std::string label = scaling::FormatAmount(metric, top);
    chart.panels.push_back({.title = title,
                            .top = top,
                            .top_label = label.size() > 7 ? fmt::format("{:.1e}", top) : label,
                            .lines = {{Differs(report, metric.name, steps) ? version.label : "", steps}}});
  }
}

Chart MakeChart(const SimulationReport& report) {
  const Simulation& first = report.versions.front().simulation;
  Chart chart = {.span = first.span, .ticks = Clock(report).Ticks()};
  Chart::Panel counts = {.title = first.scaler->is_job() ? "unfinished Jobs" : "replicas", .is_main = true};
  int64_t top = 1;
  for (const Version& version : report.versions) {
    AddLoadPanels(report, version, chart);
    top = std::max(top, version.simulation.summary.peak);
    scaling::Series& steps = counts.lines.emplace_back(Chart::Line{version.label, {}}).steps;
    for (const Change& change : version.simulation.timeline) steps.push_back({change.at, change.replicas});
  }
  counts.top = static_cast<double>(top);
  counts.top_label = std::to_string(top);
  if (report.versions.size() == 1 && first.scaler->max.value <= top) counts.limit = first.scaler->max.value;
  chart.panels.push_back(std::move(counts));
  return chart;
}

std::string Title(const SimulationReport& report) {
  const Autoscaler& scaler = *report.versions.front().simulation.scaler;
  const std::string name = scaler.key.kind + " " + Quote(Printable(scaler.key.name, 63));
  const std::string release =
      scaler.controller == Autoscaler::Controller::kHpa ? "" : ", on KEDA " + Name(scaler.release);
  if (report.versions.size() > 1)
    return fmt::format("{}: {} against {}{}", name, report.versions[0].label, report.versions[1].label,
                       release);
  return fmt::format("{}: {} to {}{}", name, scaling::RestingReplicas(scaler),
                     Count(scaler.max.value, scaler.is_job() ? "Job" : "replica"), release);
}

std::string DescribeSummary(const Version& version) {
  const Simulation& simulation = version.simulation;
  const scaling::Summary& summary = simulation.summary;
  std::string text =
      fmt::format("Peak {}, {:.{}f} replica-hours, {}, {} at the maximum", summary.peak,
                  summary.replica_hours, summary.replica_hours < 10 ? 2 : 1, Count(summary.changes, "change"),
                  summary.at_maximum > 0 ? FormatSpan(summary.at_maximum) : "never");
  if (simulation.scaler->is_job())
    text += fmt::format(", {} created", Count(simulation.timeline.back().created, "Job"));
  if (summary.peak_backlog) text += fmt::format(", peak backlog {:.0f}", *summary.peak_backlog);
  return (version.label.empty() ? "" : version.label + ": ") + text + ".";
}

std::string JoinAssumptions(const SimulationReport& report) {
  return Join({report.assumptions.begin(), report.assumptions.end()}, " ");
}

class TextWriter {
 public:
  TextWriter(const SimulationReport& report, bool color) : report_(report), color_(color), clock_(report) {}

  std::string Write() {
    text_ = Bold(Wrap(Title(report_), 0, kChartWidth)) + '\n';
    if (report_.lesson) {
      for (const scaling::Ranges& ranges : report_.lesson->ranges) WriteRanges(ranges);
      if (!report_.lesson->ranges.empty()) text_ += '\n';
      for (const scaling::Fact& fact : report_.lesson->facts) WriteFact(fact.topic, fact.text);
      text_ +=
          '\n' + Bold(report_.lesson->caption + (report_.has_clock ? ", for " + clock_.Period() : "") + '\n');
    } else if (report_.has_clock) {
      text_.insert(text_.size() - 1, clock_.Period() + '\n');
    }
    text_ += TextChart(MakeChart(report_), color_) + '\n';
    if (report_.lesson) {
      for (const scaling::Fact& fact : report_.lesson->delays) WriteFact(fact.topic, fact.text);
    } else {
      for (const Version& version : report_.versions) WriteChanges(version);
      for (const Version& version : report_.versions) WriteFact("Summary", DescribeSummary(version));
    }
    if (!report_.assumptions.empty()) WriteFact("Assumes", JoinAssumptions(report_));
    for (const std::string& warning : report_.warnings) WriteFact("Warning", warning);
    return std::move(text_);
  }

 private:
  std::string Bold(const std::string& text) const { return color_ ? "\x1b[1m" + text + "\x1b[0m" : text; }

  void WriteFact(std::string_view topic, std::string_view text) {
    constexpr size_t kIndent = 9;
    text_ += Bold(fmt::format("{:{}}", topic, kIndent)) + Wrap(text, kIndent, kChartWidth);
  }

  void WriteRanges(const scaling::Ranges& ranges) {
    // A name in a script of wide characters takes a line of its own.
    const bool fits = ranges.metric.size() < kChartWidth / 2;
    text_ += Bold(ranges.metric) + (fits ? ": " : ":\n  ") +
             Wrap(ranges.rule, fits ? ranges.metric.size() + 2 : 2, kChartWidth);
    if (ranges.cells.empty()) return;
    std::string values = "  value   ";
    std::string counts = report_.versions.front().simulation.scaler->is_job() ? "  Jobs    " : "  replicas";
    for (const auto& cell : ranges.cells) {
      const size_t width = std::max(cell.values.size(), cell.replicas.size()) + 3;
      if (values.size() + width > kChartWidth) {
        text_ += std::exchange(values, std::string(10, ' ')) + '\n';
        text_ += std::exchange(counts, std::string(10, ' ')) + '\n';
      }
      values += fmt::format("{:>{}}", cell.values, width);
      counts += fmt::format("{:>{}}", cell.replicas, width);
    }
    text_ += values + '\n' + counts + '\n';
  }

  void WriteChanges(const Version& version) {
    struct Row {
      std::string time;
      std::string counts;
      std::string why;
    };
    const Simulation& simulation = version.simulation;
    const std::vector<Change>& timeline = simulation.timeline;
    const size_t limit = kMaxListedChanges / report_.versions.size();
    std::vector<Row> rows;
    for (size_t index = 1; index < timeline.size() && rows.size() < limit; ++index) {
      const Change& change = timeline[index];
      if (change.reason.cause == scaling::Cause::kJobsFinished) continue;
      rows.push_back({clock_.Time(change.at),
                      fmt::format("{} → {}", timeline[index - 1].replicas, change.replicas),
                      Describe(*simulation.scaler, change)});
    }
    if (const int64_t more = simulation.summary.changes - std::ssize(rows); more > 0)
      rows.push_back({"...", "", fmt::format("{} more, which --output json lists", more)});
    rows.push_back({"end", std::to_string(timeline.back().replicas),
                    Describe(*simulation.scaler, simulation.last_reason)});
    size_t time_width = 0;
    size_t counts_width = 0;
    for (const Row& row : rows) {
      time_width = std::max(time_width, row.time.size());
      counts_width = std::max(counts_width, CountCharacters(row.counts));
    }
    if (report_.versions.size() > 1) text_ += Bold(version.label + '\n');
    std::string_view previous;
    for (const Row& row : rows) {
      text_ += fmt::format("  {:>{}}  {}  ", row.time, time_width,
                           Bold(fmt::format("{:>{}}", row.counts, counts_width)));
      text_ += Wrap(std::exchange(previous, row.why) == row.why ? "the same" : row.why,
                    time_width + counts_width + 6, kChartWidth);
    }
    text_ += '\n';
  }

  const SimulationReport& report_;
  bool color_;
  Clock clock_;
  std::string text_;
};

Value VersionDocument(const Simulation& simulation) {
  const Autoscaler& scaler = *simulation.scaler;
  Array timeline;
  for (const Change& change : simulation.timeline) {
    Value& entry = timeline.emplace_back(Object{{"seconds", change.at}, {"replicas", change.replicas}});
    if (scaler.is_job()) entry.Set("created", change.created);
    entry.Set("reason", Describe(scaler, change));
    if (change.reason.origin != nullptr && !change.reason.origin->field.empty())
      entry.Set("field", change.reason.origin->field);
  }
  const scaling::Summary& totals = simulation.summary;
  Value summary = Object{{"peak", totals.peak},
                         {"replicaHours", std::round(totals.replica_hours * 1000) / 1000},
                         {"changes", totals.changes},
                         {"secondsAtMaximum", totals.at_maximum}};
  if (totals.peak_backlog) summary.Set("peakBacklog", *totals.peak_backlog);
  Value document = Object{{"kind", scaler.key.kind},
                          {"name", scaler.key.name},
                          {"namespace", scaler.key.ns},
                          {"seconds", simulation.span}};
  document.Set("timeline", std::move(timeline));
  document.Set("summary", std::move(summary));
  return document;
}

}  // namespace

std::string SimulationText(const SimulationReport& report, bool color) {
  return TextWriter(report, color).Write();
}

std::string SimulationSvg(const SimulationReport& report) {
  std::vector<std::string> captions;
  if (report.has_clock) captions.push_back(Clock(report).Period() + ".");
  if (report.lesson) {
    for (const scaling::Fact& fact : report.lesson->delays) captions.push_back(fact.topic + ": " + fact.text);
  } else {
    for (const Version& version : report.versions) captions.push_back(DescribeSummary(version));
  }
  for (const std::string& warning : report.warnings) captions.push_back("Warning: " + warning);
  if (!report.assumptions.empty()) captions.push_back("Assumes: " + JoinAssumptions(report));
  return SvgChart(MakeChart(report), Title(report), captions);
}

Value SimulationDocument(const SimulationReport& report) {
  const Simulation& first = report.versions.front().simulation;
  Value document = VersionDocument(first);
  if (report.has_clock) document.Set("start", Rfc3339(first.scenario.start.value_or(0)));
  if (report.versions.size() > 1) {
    document.Set("label", report.versions[0].label);
    document.Set("compared", VersionDocument(report.versions[1].simulation))
        .Set("label", report.versions[1].label);
  }
  document.Set("assumptions", Array(report.assumptions.begin(), report.assumptions.end()));
  document.Set("warnings", Array(report.warnings.begin(), report.warnings.end()));
  return document;
}

}  // namespace scalegate::report
