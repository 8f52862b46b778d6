#include <algorithm>
#include <ostream>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/offline.h"
#include "document/yaml/yaml.h"
#include "lint/output/masked_diff.h"
#include "lint/output/places.h"
#include "report/results.h"

namespace scalegate::cli {
namespace {

struct Flags {
  InputFlags input;
  bool diff = false;
};

void WriteDefaults(const lint::CheckedObject& checked, const triggers::ScalerCatalog& catalog,
                   const Console& console) {
  const lint::Manifest& manifest = *checked.manifest;
  const std::string name = Printable(manifest.source->name()) + '\t' + manifest.key.ToString();
  report::WriteDiff(name, name + " with defaults",
                    lint::MaskedDiff(ToYaml(manifest.object), ToYaml(checked.stored()), catalog), console);
}

Exit Run(const Flags& flags, const Console& console) {
  std::optional<CheckedInputs> all = CheckAllPaths(flags.input, console);
  if (!all) return Exit::kBadInput;
  lint::Masker masker(all->catalog);
  for (const lint::CheckedObject& checked : all->objects) {
    if (checked.denied()) report::WriteFindings(lint::PlaceFindings(checked, masker), console.err);
    if (checked.defaulted && flags.diff) WriteDefaults(checked, all->catalog, console);
  }
  if (!flags.diff) {
    std::vector<lint::Manifest>& manifests = all->inputs.manifests;
    std::vector<Value> documents;
    documents.reserve(manifests.size());
    for (lint::Manifest& manifest : manifests) documents.push_back(std::move(manifest.object));
    for (lint::CheckedObject& checked : all->objects) {
      if (checked.defaulted) documents[checked.manifest - manifests.data()] = std::move(*checked.defaulted);
    }
    // Those of the settings are last.
    documents.resize(std::ranges::find_if(manifests, &lint::Manifest::supporting) - manifests.begin());
    report::WriteYamlDocuments(documents, console.out);
  }
  return std::ranges::any_of(all->objects, &lint::CheckedObject::denied) ? Exit::kDenied : Exit::kOk;
}

}  // namespace

Command DefaultCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "default",
      .summary = "Print manifests with the defaults that the webhook would add",
      .details =
          "Other manifests pass through unchanged, and a func.yaml is printed as a Function. If an object "
          "would be denied, its findings go to standard error.",
      .examples =
          "# What the webhook would add\n"
          "scalegate default --diff deploy/\n"
          "# A func.yaml of any age as a Function\n"
          "scalegate default func.yaml > function.yaml",
      .operands = PathOperands(flags->input),
      .options = WithInputOptions(
          flags->input,
          {{.name = "diff", .help = "Print only what changes, as a unified diff", .into = &flags->diff}}),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
