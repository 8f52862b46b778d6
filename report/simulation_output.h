#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/value.h"
#include "scaling/simulation/lesson.h"

// What `simulate` prints.
namespace scalegate::report {

struct SimulationReport {
  struct Version {
    std::string label;  // What tells it from the other.
    scaling::Simulation simulation;
  };

  std::vector<Version> versions{};          // One, or two over the same span.
  std::optional<scaling::Lesson> lesson{};  // Of the only version, if it was given no load.
  std::vector<std::string> warnings{};
  std::vector<std::string> assumptions{};
  bool has_clock = false;  // Times are shown as dates, since the load is a history or a schedule.
};

// In 80 columns.
std::string SimulationText(const SimulationReport& report, bool color);
std::string SimulationSvg(const SimulationReport& report);
Value SimulationDocument(const SimulationReport& report);

}  // namespace scalegate::report
