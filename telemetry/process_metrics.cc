#include "telemetry/process_metrics.h"

#include <ctime>
#include <fstream>

#include <unistd.h>

namespace scalegate::telemetry {

void AddProcessMetrics(Metrics& metrics, std::string_view version) {
  metrics.GetGauge("scalegate_build_info", "Always 1, with the version as a label.", {{"version", version}})
      .Set(1);
  metrics.GetGauge("process_start_time_seconds", "When the process started, in Unix time.")
      .Set(static_cast<double>(std::time(nullptr)));
  Gauge& resident = metrics.GetGauge("process_resident_memory_bytes", "Resident memory of the process.");
  metrics.OnScrape([&resident] {
    double all_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    resident.Set(resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)));
  });
}

}  // namespace scalegate::telemetry
