#include "lint/manual/explain.h"

#include <ostream>

#include "cli/commands/commands.h"
#include "cli/commands/settings_flags.h"

namespace scalegate::cli {
namespace {

struct Flags {
  std::vector<std::string> topics;
  CatalogFlags catalog;
};

std::vector<std::string> BuiltInTopics() {
  const std::vector<std::string_view> topics = lint::ListTopics(triggers::ScalerCatalog::BuiltIn());
  return {topics.begin(), topics.end()};
}

Exit Run(const Flags& flags, const Console& console) {
  const Result<LoadedSettings> settings = LoadSettings(flags.catalog, {});
  if (!settings) return console.Fail(settings.error().message);
  const Result<std::string> page =
      flags.topics.empty() ? lint::ExplainIndex(settings->catalog)
                           : lint::ExplainTopic(flags.topics.front(), settings->catalog, settings->keda);
  if (!page) return console.Fail(page.error().message);
  console.out << *page;
  return Exit::kOk;
}

}  // namespace

Command ExplainCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "explain",
      .summary = "Describe a rule, a scaler or a field",
      .examples =
          "# Every rule, scaler and kind\n"
          "scalegate explain\n"
          "# The rule that a rejection names, with a bad and a good example\n"
          "scalegate explain one-scaler-per-workload\n"
          "# What a trigger of this type counts and takes, with an example\n"
          "scalegate explain kafka\n"
          "# What a field means\n"
          "scalegate explain cooldownPeriod",
      .operands = {.name = "TOPIC",
                   .help = "A rule's id, a trigger's type or a part of it, a kind or a field",
                   .suggestions = BuiltInTopics,
                   .into = &flags->topics},
      .options = CatalogOptions(flags->catalog),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
