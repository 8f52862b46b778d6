#include <ostream>

#include <fmt/core.h>

#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/settings_flags.h"
#include "report/layout.h"
#include "validation/rule_table.h"

namespace scalegate::cli {
namespace {

struct Flags {
  std::vector<std::string> topics;
  CatalogFlags catalog;
};

std::vector<std::string_view> Topics(const triggers::ScalerCatalog& catalog) {
  std::vector<std::string_view> topics(catalog.types().begin(), catalog.types().end());
  for (const Rule* rule : validation::AllRules()) topics.push_back(rule->id);
  return topics;
}

std::vector<std::string> BuiltInTopics() {
  const std::vector<std::string_view> topics = Topics(triggers::ScalerCatalog::BuiltIn());
  return {topics.begin(), topics.end()};
}

void WriteIndex(const triggers::ScalerCatalog& catalog, std::ostream& out) {
  for (const validation::RuleSet* set : validation::RuleTable()) {
    std::vector<report::Definition> rows;
    for (const Rule* rule : set->rules)
      rows.push_back({fmt::format("{:<4}  {}", Name(rule->severity), rule->id), std::string(rule->what)});
    out << set->title << ":\n" << report::Columns(rows) << '\n';
  }
  out << "Scalers:\n  "
      << report::Wrap(report::Join({catalog.types().begin(), catalog.types().end()}, ", "), 2);
}

void WriteRule(const Rule& rule, std::ostream& out) {
  out << rule.id << " (" << Name(rule.severity) << ")\n\n"
      << "What:\n  " << report::Wrap(rule.what, 2) << "\nWhy:\n  " << report::Wrap(rule.why, 2) << "\nBad:\n"
      << report::Indent(rule.bad) << "\nGood:\n"
      << report::Indent(rule.good) << "\nThe examples show only the fields that matter.\n";
}

Exit Run(const Flags& flags, const Console& console) {
  const Result<LoadedSettings> settings = LoadSettings(flags.catalog, {});
  if (!settings) return console.Fail(settings.error().message);
  const triggers::ScalerCatalog& catalog = settings->catalog;
  if (flags.topics.empty()) {
    WriteIndex(catalog, console.out);
    return Exit::kOk;
  }
  std::string_view topic = flags.topics.front();
  // As copied from a finding.
  if (topic.starts_with('[') && topic.ends_with(']')) topic = topic.substr(1, topic.size() - 2);
  if (const Rule* rule = validation::FindRule(topic)) {
    WriteRule(*rule, console.out);
  } else if (const std::optional<std::string> scaler = catalog.Explain(topic, settings->keda)) {
    console.out << *scaler;
  } else {
    const std::optional<std::string_view> meant = NearestMatch(topic, Topics(catalog));
    return console.Fail(fmt::format(
        "{} is neither a rule nor a scaler; {}", Quote(topic),
        meant ? fmt::format("did you mean {}?", Quote(*meant)) : "`scalegate explain` lists them"));
  }
  return Exit::kOk;
}

}  // namespace

Command ExplainCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "explain",
      .summary = "Describe a rule, or a scaler's parameters",
      .examples =
          "# Every rule and scaler\n"
          "scalegate explain\n"
          "# The rule that a rejection names, with a bad and a good example\n"
          "scalegate explain one-scaler-per-workload\n"
          "# What a trigger of this type takes\n"
          "scalegate explain kafka",
      .operands = {.name = "TOPIC",
                   .help = "A rule's id or a trigger's type",
                   .suggestions = BuiltInTopics,
                   .into = &flags->topics},
      .options = CatalogOptions(flags->catalog),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
