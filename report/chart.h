#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scaling/simulation/scenario.h"

// Step charts over one axis of time.
namespace scalegate::report {

struct Chart {
  struct Line {
    std::string label;  // Empty if it is the panel's only line.
    scaling::Series steps;
  };
  struct Panel {
    std::string title;
    bool is_main = false;  // It is taller, and has the stronger colours.
    double top = 1;        // The bottom is 0.
    std::string top_label{};
    std::optional<double> limit{};  // Drawn as a dashed line.
    std::vector<Line> lines{};
  };
  struct Tick {
    scaling::Seconds at;
    std::string label;
  };

  scaling::Seconds span = 1;
  std::vector<Panel> panels{};
  std::vector<Tick> ticks{};
};

inline constexpr size_t kChartWidth = 80;

// Each column shows the highest value of its time, so no spike is lost. It is shaded where the value keeps
// changing.
std::string TextChart(const Chart& chart, bool color);

// Self-contained, in colours that show on light and on dark pages.
std::string SvgChart(const Chart& chart, std::string_view title, const std::vector<std::string>& captions);

}  // namespace scalegate::report
