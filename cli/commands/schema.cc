#include <ostream>

#include "cli/commands/commands.h"
#include "cli/commands/settings_flags.h"
#include "document/json/json.h"
#include "lint/schema/json_schema.h"

namespace scalegate::cli {
namespace {

Exit Run(const CatalogFlags& flags, const Console& console) {
  const Result<LoadedSettings> settings = LoadSettings(flags, {});
  if (!settings) return console.Fail(settings.error().message);
  console.out << ToIndentedJson(lint::MakeJsonSchema(settings->catalog, settings->keda)) << '\n';
  return Exit::kOk;
}

}  // namespace

Command SchemaCommand() {
  const auto flags = std::make_shared<CatalogFlags>();
  return {
      .name = "schema",
      .summary = "Print JSON Schema for editors",
      .details =
          "It covers the judged kinds and func.yaml, with each scaler's keys, choices and defaults, so an "
          "editor with yaml-language-server completes trigger metadata.",
      .examples =
          "# For the release in .scalegate.yaml\n"
          "scalegate schema > scalegate.schema.json\n"
          "# For another\n"
          "scalegate schema --keda-version 2.17",
      .options = CatalogOptions(*flags),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
