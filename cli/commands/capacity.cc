#include <algorithm>
#include <charconv>
#include <ostream>
#include <sstream>

#include <fmt/core.h>

#include "audit/capacity_survey.h"
#include "base/wording.h"
#include "capacity/buffer.h"
#include "cli/commands/commands.h"
#include "cli/commands/offline.h"
#include "cli/commands/options.h"
#include "document/json/json.h"
#include "lint/check/checker.h"
#include "lint/check/deployed.h"
#include "report/capacity_output.h"
#include "report/results.h"

namespace scalegate::cli {
namespace {

struct Flags {
  enum class Format : uint8_t { kText, kJson };

  std::vector<std::string> paths;
  Format format{};
  std::optional<double> buffer_percent;
  std::optional<KedaRelease> keda;
  std::string ns;
  bool all_namespaces = false;
  cluster::KubeconfigOptions cluster;
};

Parser Percent(std::optional<double>& into) {
  return {"a percentage from 0 to 100", [&into](std::string_view text) {
            if (text.ends_with('%')) text.remove_suffix(1);
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), into.emplace());
            return error == std::errc() && end == text.data() + text.size() && into >= 0 && into <= 100;
          }};
}

// A cluster's folder often holds only the resources of Flux or Argo CD, which name other folders.
InputFlags WithDeployedFolders(InputFlags input) {
  constexpr int kMaxRounds = 5;
  for (int round = 0; round < kMaxRounds; ++round) {
    InputFlags files = input;
    std::erase(files.paths, "-");
    std::istringstream nothing;
    const Result<LoadedInputs> loaded = LoadPaths(files, lint::LoadMode::kAsApplied, nothing);
    const std::vector<std::string> more =
        loaded ? lint::FoldersToFollow(loaded->inputs) : std::vector<std::string>();
    if (more.empty()) break;
    input.paths.insert(input.paths.end(), more.begin(), more.end());
  }
  return input;
}

// False if any input was unreadable, since sums over the rest would mislead.
bool SurveyManifests(const Flags& flags, const Console& console, capacity::CapacitySurvey& survey) {
  const InputFlags input = WithDeployedFolders(
      {.paths = flags.paths, .ns = flags.ns.empty() ? "default" : flags.ns, .catalog = {.keda = flags.keda}});
  Result<LoadedInputs> loaded = LoadPaths(input, lint::LoadMode::kAllAsApplied, console.in);
  Result<lint::Inputs> deployed =
      loaded ? lint::DeployedManifests(loaded->inputs, loaded->settings.file.render) : loaded.error();
  if (!deployed) {
    console.Fail(deployed.error().message);
    return false;
  }
  PrintNotes(loaded->inputs, console);
  for (const lint::InputError& error : loaded->inputs.errors) console.Fail(error.ToString());
  survey.set_keda(loaded->keda.release);
  for (const lint::Manifest& manifest : deployed->manifests) survey.Add(manifest.key, manifest.object);
  // A maximum may come from a policy among the inputs, or from a legacy layout.
  for (const lint::CheckedObject& checked : lint::CheckManifests(*deployed, loaded->check_options()))
    survey.Add(checked.manifest->key, checked.stored());
  return loaded->inputs.errors.empty();
}

// False if the cluster could not be read well enough to say anything.
bool SurveyLive(const Flags& flags, const Console& console, capacity::CapacitySurvey& survey) {
  const Result<cluster::Config> config = cluster::LoadKubeconfig(flags.cluster);
  const auto client = config ? cluster::BlockingClient::Create(*config)
                             : Error{config.error().message + "; to work from manifests, name their files"};
  if (client && !flags.keda) {
    if (const auto detected = (*client)->DetectKeda()) survey.set_keda(detected->version.release);
  }
  const Result<cluster::Snapshot> snapshot =
      client ? audit::SurveyCapacity(**client, flags.ns, survey) : client.error();
  if (!snapshot) {
    console.Fail(snapshot.error().message);
    return false;
  }
  std::vector<std::string_view> forbidden(snapshot->forbidden.begin(), snapshot->forbidden.end());
  if (std::ranges::find(forbidden, "deployments.apps") != forbidden.end()) {
    console.Fail(!flags.ns.empty() ? "you may not list deployments in that namespace"
                                   : "you may not list deployments in all namespaces; choose one with -n");
    return false;
  }
  std::erase_if(forbidden, [&](std::string_view resource) {
    return resource == "namespaces" || resource.find("triggerauthentications") != std::string_view::npos ||
           resource.starts_with("scalingpolicies") || (resource == "nodes" && !flags.ns.empty());
  });
  if (!forbidden.empty()) {
    console.Note(fmt::format("you may not list {}, so the figures leave them out", QuoteList(forbidden)));
  }
  return true;
}

void PrintBuffer(const capacity::CapacityInput& input, double percent, bool json, const Console& console) {
  if (std::ranges::all_of(input.demands,
                          [](const capacity::Demand& each) { return each.at_maximum == each.now; })) {
    console.Note("no workload is below its maximum, so the buffer is empty");
  }
  if (!input.not_counted.empty()) {
    console.Note(fmt::format("the buffer leaves out {} whose pod template was not found",
                             Count(static_cast<int64_t>(input.not_counted.size()), "scaler")));
  }
  const std::vector<Value> manifests = capacity::BufferManifests(input.demands, percent);
  if (json) {
    console.out << ToIndentedJson(Object{{"apiVersion", "v1"}, {"kind", "List"}, {"items", manifests}})
                << '\n';
  } else {
    report::WriteYamlDocuments(manifests, console.out);
  }
}

Exit Run(const Flags& flags, const Console& console) {
  if (!flags.ns.empty() && flags.all_namespaces) {
    return console.Fail("give --namespace or --all-namespaces, not both");
  }
  const bool live = flags.paths.empty();
  if (!live && NamesCluster(flags.cluster)) {
    return console.Fail("give manifests or a cluster, not both");
  }

  capacity::CapacitySurvey survey;
  if (flags.keda) survey.set_keda(*flags.keda);
  if (!(live ? SurveyLive : SurveyManifests)(flags, console, survey)) return Exit::kBadInput;
  const capacity::CapacityInput input = survey.Finish();
  const bool json = flags.format == Flags::Format::kJson;
  const bool whole_cluster = !live || flags.ns.empty();
  if (flags.buffer_percent) {
    PrintBuffer(input, *flags.buffer_percent, json, console);
  } else if (json) {
    console.out << ToIndentedJson(
                       report::CapacityDocument(input, capacity::MeasureCapacity(input), whole_cluster))
                << '\n';
  } else {
    console.out << report::CapacityTable(input, capacity::MeasureCapacity(input), whole_cluster,
                                         console.color);
  }
  return Exit::kOk;
}

}  // namespace

Command CapacityCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "capacity",
      .summary = "Show whether quotas and nodes can take every scaler's maximum",
      .details =
          "Adds up pod requests now and with every scaler at its maximum, for each namespace against its "
          "ResourceQuotas and for the cluster against its nodes, and counts the nodes that a full burst "
          "adds.",
      .examples =
          "# The cluster of the current context\n"
          "scalegate capacity\n"
          "# A release before it is applied, on today's nodes\n"
          "kubectl get nodes -o yaml | scalegate capacity manifests/ -\n"
          "# Keep nodes warm for a fifth of the burst\n"
          "scalegate capacity --buffer 20 | kubectl apply -n overprovisioning -f -",
      .operands = {.name = "PATH",
                   .help = "Files, folders, or - for standard input. Without any, the cluster is read",
                   .repeatable = true,
                   .into = &flags->paths},
      .options = {EnumOption(flags->format, {.name = "output",
                                             .letter = 'o',
                                             .value_name = "FORMAT",
                                             .help = "A table with bars, or JSON",
                                             .default_value = "text",
                                             .choices = {"text", "json"}}),
                  {.name = "buffer",
                   .value_name = "PERCENT",
                   .help = "Print manifests for placeholder pods that hold this share of the burst",
                   .into = Percent(flags->buffer_percent)},
                  KedaVersionOption(
                      flags->keda,
                      "The release of KEDA to count for, in place of the cluster's or the repository's"),
                  NamespaceOption(flags->ns,
                                  "The one namespace to read, or the namespace of manifests that name none"),
                  {.name = "all-namespaces",
                   .letter = 'A',
                   .help = "Read every namespace, which is the default",
                   .into = &flags->all_namespaces},
                  KubeconfigOption(flags->cluster),
                  ContextOption(flags->cluster)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
