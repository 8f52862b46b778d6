#include <ostream>

#include <fmt/core.h>

#include "audit/answer_output.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "document/json/json.h"

namespace scalegate::cli {
namespace {

struct Flags {
  std::vector<std::string> words;
  std::string ns;
  std::string output;
  bool probe = false;
  cluster::KubeconfigOptions cluster;
  std::vector<std::string> catalogs;
};

// Takes `KIND/NAME`, `KIND NAME` or `NAME`.
Result<std::pair<std::string, std::string>> KindAndName(const std::vector<std::string>& words) {
  const std::string text = words.size() == 2 ? words[0] + "/" + words[1] : words[0];
  const size_t slash = text.find('/');
  if (words.size() > 2 || text.empty() || slash == 0 || slash != text.rfind('/') || text.ends_with('/'))
    return Error{"why takes one workload or scaler, such as deployment/orders"};
  if (slash == std::string::npos) return std::pair(std::string(), text);
  return std::pair(text.substr(0, slash), text.substr(slash + 1));
}

Exit Run(const Flags& flags, const Console& console) {
  const auto named = KindAndName(flags.words);
  if (!named) return console.Fail(named.error().message);
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) return console.Fail(catalog.error().message);
  const Result<cluster::Config> config = cluster::LoadKubeconfig(flags.cluster);
  if (!config) return console.Fail(config.error().message);
  // The rules' look-ups would log each object that the user may not read.
  telemetry::ConfigureLog(telemetry::LogLevel::kError, telemetry::LogFormat::kText);
  const auto client = cluster::BlockingClient::Create(*config);
  if (!client) return console.Fail(client.error().message);

  const std::string context_ns = config->ns.empty() ? "default" : config->ns;
  const Result<audit::Answer> answer = audit::Investigate(
      **client,
      {*catalog, flags.ns.empty() ? context_ns : flags.ns, named->first, named->second, flags.probe});
  if (!answer) return console.Fail(answer.error().message);
  if (flags.output == "json") {
    console.out << ToIndentedJson(audit::AnswerAsJson(*answer)) << '\n';
  } else {
    audit::WriteAnswer(*answer, console.out, console.color);
  }
  if (!answer->unread.empty()) {
    const std::vector<std::string> unread(answer->unread.begin(), answer->unread.end());
    console.Note(fmt::format("could not read {}, so the answer may be incomplete", JoinList(unread, "or")));
  }
  if (flags.probe && answer->evidence.probes.empty())
    console.Note("--probe found no external metric that it could read");
  return answer->diagnosis.broken() ? Exit::kDenied : Exit::kOk;
}

}  // namespace

Command WhyCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "why",
      .summary = "Explain why a workload has the replicas that it has",
      .details =
          "It follows the chain from each metric to the pods, and says what to change or when the count will "
          "move. It only reads. The exit status is 1 if something is broken.",
      .examples =
          "# A workload\n"
          "scalegate why deployment/orders\n"
          "# A scaler in another namespace\n"
          "scalegate why so/orders -n shop\n"
          "# With each trigger's value, even at zero replicas\n"
          "scalegate why deployment/orders --probe",
      .operands = {.name = "KIND/NAME",
                   .help = "A workload or a scaler, as you would name it to kubectl",
                   .required = true,
                   .repeatable = true,
                   .into = &flags->words},
      .options = {NamespaceOption(flags->ns, "Its namespace, if not the context's"),
                  {.name = "output",
                   .letter = 'o',
                   .value_name = "FORMAT",
                   .help = "How to print the answer",
                   .default_value = "text",
                   .choices = {"text", "json"},
                   .into = &flags->output},
                  {.name = "probe",
                   .help = "Read each external metric once. A failed read counts towards KEDA's fallback",
                   .into = &flags->probe},
                  KubeconfigOption(flags->cluster),
                  ContextOption(flags->cluster),
                  CatalogOption(flags->catalogs)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
