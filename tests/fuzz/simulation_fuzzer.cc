// A scaler, valid or not, under the options on the lines before it.

#include <cstdint>

#include "document/yaml/yaml.h"
#include "lint/simulation/model.h"
#include "report/simulation_output.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate;
  std::string_view text(reinterpret_cast<const char*>(data), size);
  scaling::Scenario scenario;
  for (size_t end = 0; text.starts_with("--") && (end = text.find('\n')) != text.npos;
       text.remove_prefix(end + 1)) {
    const std::string_view line = text.substr(2, end - 2);
    for (const scaling::ScenarioOption& option : scaling::ScenarioOptions()) {
      if (line.starts_with(std::string(option.flag) + " "))
        option.set(line.substr(option.flag.size() + 1), scenario);
    }
  }
  scenario.span = 1200;
  const Result<std::vector<Value>> documents = ParseYaml(text);
  if (!documents || documents->empty()) return 0;
  const ObjectKey key = KeyOf(documents->front());
  if (!FindJudgedKind(key.group, key.kind) || key.Is(Kind::kFunction)) return 0;
  auto scaler =
      lint::ReadModel({key, &documents->front()}, {}, triggers::ScalerCatalog::BuiltIn(), kDefaultRelease);
  if (!scaler) return 0;

  report::SimulationReport report;
  if (scenario.loads.empty()) {
    AssumeRequests(*scaler);
    const Result<scaling::Lesson> lesson = Teach(*scaler, scenario);
    if (!lesson) return 0;
    scenario = lesson->scenario;
    report.lesson = *lesson;
  }
  const Result<scaling::Simulation> simulation = Simulate(*scaler, scenario);
  if (!simulation) return 0;
  report.versions = {{"", *simulation}};
  if ((SimulationText(report, false) + SimulationSvg(report)).find('\x1b') != std::string::npos)
    __builtin_trap();
  return 0;
}
