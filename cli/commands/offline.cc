#include "cli/commands/offline.h"

#include "cli/commands/options.h"

namespace scalegate::cli {

Operands PathOperands(InputFlags& into) {
  return {.name = "PATH",
          .help = "A file of YAML or JSON manifests, a func.yaml, a folder of them, or - for standard input",
          .required = true,
          .repeatable = true,
          .into = &into.paths};
}

std::vector<Option> WithInputOptions(InputFlags& into, std::vector<Option> own) {
  own.push_back(NamespaceOption(into.ns, "The namespace of manifests that name none", "default"));
  own.push_back({.name = "skip-other-files",
                 .help = "Pass over files that are not manifests, as is done in a folder",
                 .into = &into.skip_other_files});
  own.push_back(KedaVersionOption(into.keda, "The release of KEDA to judge for, if not 2.20"));
  own.push_back(CatalogOption(into.catalogs));
  return own;
}

std::optional<CheckedInputs> CheckPaths(const InputFlags& flags, const Console& console) {
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) {
    console.Fail(catalog.error().message);
    return std::nullopt;
  }
  const OtherDocuments others = flags.skip_other_files ? OtherDocuments::kSkip : OtherDocuments::kRefuse;
  CheckedInputs checked{LoadManifests(flags.paths, flags.ns, console.in, others), {}};
  for (const std::string& note : checked.inputs.notes) console.Note(note);
  checked.objects = CheckManifests(checked.inputs.manifests, *catalog, flags.keda.value_or(kDefaultRelease));
  return checked;
}

std::optional<CheckedInputs> CheckAllPaths(const InputFlags& flags, const Console& console) {
  std::optional<CheckedInputs> checked = CheckPaths(flags, console);
  if (!checked || checked->inputs.errors.empty()) return checked;
  WriteErrors(checked->inputs.errors, console.err);
  return std::nullopt;
}

}  // namespace scalegate::cli
