#include "cli/commands/offline.h"

#include "cli/commands/options.h"
#include "cli/output/results.h"

namespace scalegate::cli {

Operands PathOperands() {
  return {.name = "PATH",
          .help = "A file of YAML or JSON manifests, a func.yaml, a folder of them, or - for standard input",
          .required = true,
          .repeatable = true};
}

std::vector<Option> WithInputOptions(std::vector<Option> own) {
  own.push_back({.name = "namespace",
                 .letter = 'n',
                 .value_name = "NAME",
                 .help = "The namespace of manifests that name none",
                 .default_value = "default"});
  own.push_back(
      {.name = "skip-other-files", .help = "Pass over files that are not manifests, as is done in a folder"});
  own.push_back(CatalogOption());
  return own;
}

std::optional<JudgedInputs> JudgePaths(const Arguments& arguments, const Console& console) {
  const Result<std::string> ns = GetNamespace(arguments, "namespace");
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(arguments);
  if (!catalog || !ns) {
    console.Fail(catalog ? ns.error().message : catalog.error().message);
    return std::nullopt;
  }
  const OtherDocuments others =
      arguments.Has("skip-other-files") ? OtherDocuments::kSkip : OtherDocuments::kRefuse;
  JudgedInputs judged{LoadManifests(arguments.operands(), *ns, console.in, others), {}};
  for (const std::string& note : judged.inputs.notes) console.Note(note);
  judged.judgements = JudgeManifests(judged.inputs.manifests, *catalog);
  return judged;
}

std::optional<JudgedInputs> JudgeAllPaths(const Arguments& arguments, const Console& console) {
  std::optional<JudgedInputs> judged = JudgePaths(arguments, console);
  if (!judged || judged->inputs.errors.empty()) return judged;
  WriteErrors(judged->inputs.errors, console.err);
  return std::nullopt;
}

}  // namespace scalegate::cli
