#include <chrono>
#include <ostream>

#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/commands/offline.h"
#include "document/json/json.h"
#include "lint/output/places.h"
#include "lint/simulation/session.h"

namespace scalegate::cli {
namespace {

struct Flags {
  enum class Format : uint8_t { kText, kSvg, kJson };

  InputFlags input;
  std::vector<std::string> names;
  std::vector<std::pair<const scaling::ScenarioOption*, std::string>> scenario;
  lint::PrometheusAccess prometheus;
  std::optional<std::string> since;
  Format format{};
};

Result<lint::SimulationRequest> ReadRequest(const Flags& flags) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  lint::SimulationRequest request = {.prometheus = flags.prometheus, .now = now.time_since_epoch().count()};
  for (const auto& [option, text] : flags.scenario) {
    if (const std::optional<Error> error = option->set(text, request.scenario))
      return Error{fmt::format("--{}: {}", option->flag, error->message)};
  }
  const lint::PrometheusAccess& access = flags.prometheus;
  if (access.url.empty() && (flags.since || !access.token_file.empty() || !access.ca_file.empty()))
    return Error{"--since, --token-file and --ca-file need --prometheus URL"};
  const Result<scaling::Seconds> since = scaling::ParsePositiveSpan(flags.since.value_or("24h"));
  if (!since) return Error{"--since: " + since.error().message};
  request.since = *since;
  return request;
}

void Print(const report::SimulationReport& simulation, Flags::Format format, const Console& console) {
  if (format == Flags::Format::kText) {
    console.out << report::SimulationText(simulation, console.color);
    return;
  }
  // The output goes to a file, where they could be missed.
  for (const std::string& warning : simulation.warnings) console.Note("warning: " + warning);
  console.out << (format == Flags::Format::kSvg
                      ? report::SimulationSvg(simulation)
                      : ToIndentedJson(report::SimulationDocument(simulation)) + '\n');
}

Exit Run(const Flags& flags, const Console& console) {
  const Result<lint::SimulationRequest> request = ReadRequest(flags);
  if (!request) return console.Fail(request.error().message);
  Result<LoadedInputs> loaded = LoadPaths(flags.input, lint::LoadMode::kAsWritten, console.in);
  if (!loaded) return console.Fail(loaded.error().message);
  const std::vector<lint::CheckedObject> objects =
      lint::CheckManifests(loaded->inputs, loaded->check_options());
  PrintNotes(loaded->inputs, console);
  report::WriteErrors(lint::PlaceErrors(loaded->inputs.errors), console.err);
  if (!loaded->inputs.errors.empty()) return Exit::kBadInput;

  const Result<std::vector<lint::CheckedObject>> scalers = lint::ChooseScalers(objects, flags.names);
  if (!scalers) return console.Fail(scalers.error().message);
  lint::Masker masker(loaded->settings.catalog);
  for (const lint::CheckedObject& scaler : *scalers)
    report::WriteFindings(lint::PlaceFindings(scaler, masker), console.err);
  if (std::ranges::any_of(*scalers, &lint::CheckedObject::denied)) {
    console.Note("a scaler that would be denied is not simulated");
    return Exit::kDenied;
  }
  const Result<report::SimulationReport> simulation =
      lint::RunSimulation(*scalers, loaded->inputs, loaded->check_options(), *request);
  if (!simulation) return console.Fail(simulation.error().message);
  Print(*simulation, flags.format, console);
  return Exit::kOk;
}

std::vector<Option> Options(Flags& flags) {
  std::vector<Option> options = {
      {.name = "name",
       .value_name = "NAME",
       .help = "The scaler, as NAME, KIND/NAME or NAMESPACE/NAME. Two that match are compared",
       .into = &flags.names},
      EnumOption(flags.format, {.name = "output",
                                .letter = 'o',
                                .value_name = "FORMAT",
                                .help = "What to print",
                                .default_value = "text",
                                .choices = {"text", "svg", "json"}}),
  };
  for (const scaling::ScenarioOption& option : scaling::ScenarioOptions()) {
    const auto keep = [&flags, &option](const std::string& text) {
      flags.scenario.emplace_back(&option, text);
      return true;
    };
    options.push_back({.name = option.flag,
                       .value_name = option.value_name,
                       .help = option.help,
                       .into = Parser{"", keep}});
  }
  options.insert(
      options.end(),
      {
          {.name = "prometheus",
           .value_name = "URL",
           .help = "Replay the queries of prometheus triggers from this server, and contact no other",
           .into = &flags.prometheus.url},
          {.name = "since",
           .value_name = "DURATION",
           .help = "How much history to replay (default: 24h)",
           .into = &flags.since},
          {.name = "token-file",
           .value_name = "FILE",
           .help = "A bearer token for Prometheus",
           .into = &flags.prometheus.token_file},
          {.name = "ca-file",
           .value_name = "FILE",
           .help = "The authority of Prometheus' certificate",
           .into = &flags.prometheus.ca_file},
      });
  return WithInputOptions(flags.input, std::move(options));
}

}  // namespace

Command SimulateCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "simulate",
      .summary = "Show what a scaler will do, before it is applied",
      .details =
          "Runs a model of KEDA and the HPA controller, with no cluster. Without a load, it explains the "
          "scaler and draws a burst. With one, it gives the reason for each change. Two versions of a "
          "scaler are drawn together.",
      .examples =
          "# Which values give how many replicas, and how fast\n"
          "scalegate simulate orders.yaml\n"
          "# A spike, and then a source that fails\n"
          "scalegate simulate orders.yaml --load kafka=0s:0,1m:500,5m:error\n"
          "# A queue that gets 40 messages a second, of which each replica takes 5\n"
          "scalegate simulate orders.yaml --load kafka=0s:40 --per-replica 5 --pod-startup 45s\n"
          "# Yesterday under the old manifest and the new, for a pull request\n"
          "scalegate simulate old.yaml new.yaml --prometheus http://localhost:9090 -o svg > change.svg",
      .operands = PathOperands(flags->input),
      .options = Options(*flags),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
