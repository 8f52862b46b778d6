#include "cli/commands/commands.h"
#include "cli/commands/offline.h"
#include "cli/output/results.h"

namespace scalegate::cli {
namespace {

Exit Run(const Arguments& arguments, const Console& console) {
  const std::optional<JudgedInputs> judged = JudgePaths(arguments, console);
  if (!judged) return Exit::kBadInput;
  return Conclude({judged->judgements, judged->inputs.errors}, arguments, console);
}

}  // namespace

Command CheckCommand() {
  return {
      .name = "check",
      .summary = "Judge manifests as the webhook would, without a cluster",
      .details =
          "The other manifests given stand in for the cluster, and ScalingPolicies among them apply. "
          "It also reports what the API server would refuse or prune first.",
      .examples =
          "# A folder and a function\n"
          "scalegate check deploy/ func.yaml\n"
          "# A Helm release, under the platform's policies\n"
          "helm template shop ./chart | scalegate check -n shop - policies/\n"
          "# In GitHub Actions, failing on warnings too\n"
          "scalegate check --output github --fail-on warn deploy/",
      .operands = PathOperands(),
      .options = WithInputOptions({OutputOption({"text", "json", "sarif", "github"}), FailOnOption()}),
      .run = Run,
  };
}

}  // namespace scalegate::cli
