#include "report/chart.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "report/layout.h"
#include "report/xml.h"

namespace scalegate::report {
namespace {

using scaling::Seconds;

// The values that a line takes in one column.
struct Column {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double last = 0;
  int steps = 0;
  bool fails = false;

  bool has_value() const { return low <= high; }
  // A solid bar would hide flapping.
  bool varies() const { return steps > 6 && low < high; }
};

std::vector<Column> Resample(const scaling::Series& steps, Seconds span, int64_t width) {
  std::vector<Column> columns(width);
  for (size_t index = 0; index < steps.size(); ++index) {
    const Seconds end = index + 1 < steps.size() ? std::min(steps[index + 1].at, span) : span;
    if (end <= steps[index].at) continue;
    for (int64_t x = steps[index].at * width / span; x * span < end * width; ++x) {
      const scaling::Reading value = steps[index].value;
      Column& column = columns[x];
      column.fails |= !value;
      if (value)
        column = {std::min(column.low, *value), std::max(column.high, *value), *value, column.steps + 1,
                  column.fails};
    }
  }
  return columns;
}

// From the top row down.
std::vector<std::string> Bars(const std::vector<Column>& columns, double top, int rows) {
  constexpr std::string_view kEighths[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::vector<std::string> bars(rows);
  for (const Column& column : columns) {
    const int height =
        column.high > 0 ? std::max(static_cast<int>(std::lround(column.high / top * rows * 8)), 1) : 0;
    for (int row = 0; row < rows; ++row) {
      const bool marks_error = column.fails && row == 0;
      const int eighths = std::clamp(height - row * 8, 0, 8);
      const bool is_shaded = column.varies() && eighths > 4 && column.low / top * rows < row + 0.5;
      bars[rows - 1 - row] += marks_error ? "×" : is_shaded ? "▒" : kEighths[eighths];
    }
  }
  for (std::string& bar : bars) bar.erase(bar.find_last_not_of(' ') + 1);
  return bars;
}

std::string TextAxis(const Chart& chart, size_t margin, int64_t width) {
  std::vector<bool> marks(width);
  std::string labels;
  for (const Chart::Tick& tick : chart.ticks) {
    const int64_t x = tick.at * width / chart.span;
    const size_t start = margin + 2 + x;
    if (x >= width || start <= labels.size() || start + tick.label.size() > kChartWidth) continue;
    marks[x] = true;
    labels.append(start - labels.size(), ' ').append(tick.label);
  }
  std::string axis = fmt::format("{:>{}} └", 0, margin);
  for (const bool mark : marks) axis += mark ? "┬" : "─";
  return axis + '\n' + labels + '\n';
}

constexpr int kSvgWidth = 760;
constexpr int kLeft = 64;
constexpr int kPlotWidth = kSvgWidth - kLeft - 32;
// Each has a contrast of at least 3.9 against both white and GitHub's dark page.
constexpr std::string_view kInk = "#747d89";
constexpr std::string_view kLoadColor = "#1a8f7a";
constexpr std::string_view kErrorColor = "#e5484d";
constexpr std::string_view kMainColors[] = {"#2f7be8", "#c46408"};

std::string SvgText(double x, double y, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\"{}>{}</text>\n", x, y, attributes, EscapeXml(text));
}

std::string SvgRule(double x1, double y1, double x2, double y2, std::string_view attributes) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\" {}/>\n", x1, y1, x2, y2, kInk,
                     attributes);
}

std::string SvgLine(const std::vector<Column>& columns, double scale, int bottom, std::string_view color,
                    bool is_second) {
  const auto y_of = [&](double value) { return bottom - std::max(value, 0.0) * scale; };
  double level = columns.front().has_value() ? columns.front().low : 0;
  std::string path = fmt::format("{} {:.1f}", kLeft, y_of(level));
  std::string errors;
  for (int x = 0; x < kPlotWidth; ++x) {
    const Column& column = columns[x];
    if (column.fails && (x == 0 || !columns[x - 1].fails))
      errors += fmt::format("M{} {}", kLeft + x, bottom - 3);
    if (column.fails && (x + 1 == kPlotWidth || !columns[x + 1].fails))
      errors += fmt::format("H{}", kLeft + x + 1);
    const double before = level;
    for (const double value : {column.high, column.low, column.last}) {
      // An extreme needs its own stroke only if it lies off the way to the last value.
      if (value != column.last && value == before) continue;
      const double next = column.has_value() ? value : 0;
      if (std::exchange(level, next) != next) path += fmt::format("H{}V{:.1f}", kLeft + x, y_of(next));
    }
  }
  path += fmt::format("H{}", kLeft + kPlotWidth);
  std::string svg;
  if (!is_second)
    svg += fmt::format("<path d=\"M{}V{}H{}Z\" fill=\"{}\" fill-opacity=\".14\"/>\n", path, bottom, kLeft,
                       color);
  svg += fmt::format(
      "<path d=\"M{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-linejoin=\"round\"{}/>\n", path,
      color, is_second ? " stroke-dasharray=\"6 3\"" : "");
  if (!errors.empty())
    svg += fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-width=\"6\"/>\n", errors, kErrorColor);
  return svg;
}

double XOf(const Chart& chart, Seconds at) {
  return kLeft + static_cast<double>(at * kPlotWidth) / static_cast<double>(chart.span);
}

// Moves `y` to the panel's bottom.
std::string SvgPanel(const Chart& chart, const Chart::Panel& panel, int& y) {
  const int height = panel.is_main ? 150 : 56;
  const int top = y + 36;
  y = top + height;
  std::string svg = fmt::format("<text x=\"{}\" y=\"{}\" font-weight=\"600\">", kLeft, top - 10);
  std::string lines;
  bool fails = false;
  for (size_t index = 0; index < panel.lines.size(); ++index) {
    const Chart::Line& line = panel.lines[index];
    const std::string_view color = panel.is_main ? kMainColors[index % 2] : kLoadColor;
    const std::vector<Column> columns = Resample(line.steps, chart.span, kPlotWidth);
    fails |= std::ranges::any_of(columns, &Column::fails);
    lines += SvgLine(columns, height / panel.top, y, color, index == 1);
    svg += fmt::format(R"(<tspan fill="{}" dx="{}">{}</tspan>)", color, index == 0 ? 0 : 20,
                       EscapeXml(line.label.empty() ? panel.title
                                 : index == 0       ? panel.title + ", " + line.label
                                                    : line.label + " (dashed)"));
  }
  if (fails) svg += fmt::format(R"(<tspan fill="{}" dx="20">errors</tspan>)", kErrorColor);
  svg += "</text>\n";
  for (const Chart::Tick& tick : chart.ticks)
    svg += SvgRule(XOf(chart, tick.at), top, XOf(chart, tick.at), y, "opacity=\".2\"");
  svg += SvgRule(kLeft, y, kLeft + kPlotWidth, y, "opacity=\".6\"") +
         SvgRule(kLeft, top, kLeft + kPlotWidth, top, "opacity=\".2\"");
  if (panel.limit) {
    const double level = y - *panel.limit * height / panel.top;
    svg += SvgRule(kLeft, level, kLeft + kPlotWidth, level, "stroke-dasharray=\"2 4\"");
    svg += SvgText(kLeft + kPlotWidth - 4, level + 14, "maximum", R"( text-anchor="end" font-size="11")");
  }
  constexpr std::string_view kRight = " text-anchor=\"end\"";
  return svg + SvgText(kLeft - 8, top + 4, panel.top_label, kRight) + SvgText(kLeft - 8, y + 4, "0", kRight) +
         lines;
}

}  // namespace

std::string TextChart(const Chart& chart, bool color) {
  constexpr std::string_view kMain[] = {"\x1b[34m", "\x1b[33m"};
  size_t margin = 4;
  for (const Chart::Panel& panel : chart.panels) margin = std::max(margin, panel.top_label.size() + 2);
  const auto width = static_cast<int64_t>(kChartWidth - margin - 3);
  std::string text;
  for (const Chart::Panel& panel : chart.panels) {
    for (size_t index = 0; index < panel.lines.size(); ++index) {
      const Chart::Line& line = panel.lines[index];
      const std::vector<Column> columns = Resample(line.steps, chart.span, width);
      const std::string title =
          fmt::format("{}{}{}{}", panel.title, line.label.empty() ? "" : ", ", line.label,
                      std::ranges::any_of(columns, &Column::fails) ? " (× is an error)" : "");
      text += fmt::format("{:{}} │ {}", "", margin, Wrap(title, margin + 3, kChartWidth));
      std::string_view label = panel.top_label;
      for (const std::string& bar : Bars(columns, panel.top, panel.is_main ? 5 : 2)) {
        text += fmt::format("{:>{}} {}", label, margin, label.empty() ? "│" : "┤");
        text +=
            (color ? fmt::format("{}{}\x1b[0m", panel.is_main ? kMain[index % 2] : "\x1b[36m", bar) : bar) +
            '\n';
        label = "";
      }
    }
  }
  return text + TextAxis(chart, margin, width);
}

std::string SvgChart(const Chart& chart, std::string_view title, const std::vector<std::string>& captions) {
  constexpr int kLineHeight = 18;
  int y = 6;
  std::string body;
  const auto paragraph = [&](std::string_view text, size_t characters, std::string_view attributes) {
    const std::string wrapped = Wrap(text, 0, characters);
    for (const std::string_view line : Split(Trim(wrapped), '\n'))
      body += SvgText(kLeft, y += kLineHeight, line, attributes);
  };
  paragraph(title, 76, R"( font-size="14" font-weight="600")");
  for (const Chart::Panel& panel : chart.panels) body += SvgPanel(chart, panel, y);
  y += kLineHeight;
  for (const Chart::Tick& tick : chart.ticks)
    body += SvgText(XOf(chart, tick.at), y, tick.label, " text-anchor=\"middle\"");
  y += 4;
  for (const std::string& caption : captions) {
    y += 6;
    paragraph(caption, 98, "");
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "role=\"img\" "
      "font-family=\"system-ui, Helvetica, Arial, sans-serif\" font-size=\"13\" "
      "fill=\"{2}\">\n<title>{3}</title>\n{4}</svg>\n",
      kSvgWidth, y + 14, kInk, EscapeXml(title), body);
}

}  // namespace scalegate::report
