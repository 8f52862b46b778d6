#include <algorithm>
#include <ostream>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/offline.h"
#include "cli/output/diff.h"
#include "cli/output/results.h"
#include "document/yaml/yaml.h"

namespace scalegate::cli {
namespace {

void WriteDiff(const Judgement& judgement, const Console& console) {
  const Manifest& manifest = *judgement.manifest;
  const std::string name = Printable(manifest.source->name()) + '\t' + manifest.key.ToString();
  console.out << "--- " << name << "\n+++ " << name << " with defaults\n";
  const std::string diff = UnifiedDiff(ToYaml(manifest.object), ToYaml(judgement.stored()));
  for (const std::string_view line : Split(diff, '\n')) {
    if (line.empty()) continue;
    if (console.color && (line[0] == '+' || line[0] == '-')) {
      console.out << (line[0] == '+' ? "\x1b[32m" : "\x1b[31m") << line << "\x1b[0m\n";
    } else {
      console.out << line << '\n';
    }
  }
}

Exit Run(const Arguments& arguments, const Console& console) {
  std::optional<JudgedInputs> judged = JudgeAllPaths(arguments, console);
  if (!judged) return Exit::kBadInput;
  for (const Judgement& judgement : judged->judgements) {
    if (judgement.denied()) WriteFindings(judgement, console.err, false);
    if (judgement.defaulted && arguments.Has("diff")) WriteDiff(judgement, console);
  }
  if (!arguments.Has("diff")) {
    std::vector<Manifest>& manifests = judged->inputs.manifests;
    std::vector<Value> documents;
    documents.reserve(manifests.size());
    for (Manifest& manifest : manifests) documents.push_back(std::move(manifest.object));
    for (Judgement& judgement : judged->judgements) {
      if (judgement.defaulted)
        documents[judgement.manifest - manifests.data()] = std::move(*judgement.defaulted);
    }
    WriteYamlDocuments(documents, console.out);
  }
  return std::ranges::any_of(judged->judgements, &Judgement::denied) ? Exit::kDenied : Exit::kOk;
}

}  // namespace

Command DefaultCommand() {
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
      .operands = PathOperands(),
      .options = WithInputOptions({{.name = "diff", .help = "Print only what changes, as a unified diff"}}),
      .run = Run,
  };
}

}  // namespace scalegate::cli
