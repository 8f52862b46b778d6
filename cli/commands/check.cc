#include <ostream>

#include "cli/commands/commands.h"
#include "cli/commands/fix.h"
#include "cli/commands/offline.h"
#include "cli/commands/options.h"
#include "lint/output/places.h"

namespace scalegate::cli {
namespace {

struct Flags {
  InputFlags input;
  ReportFlags report;
  bool fix = false;
  bool diff = false;
};

Exit Check(const Flags& flags, const Console& console) {
  const std::optional<CheckedInputs> checked = CheckPaths(flags.input, console);
  if (!checked) return Exit::kBadInput;
  report::Results results = lint::PlaceResults(checked->objects, checked->inputs.errors, checked->catalog);
  results.rendered = checked->inputs.rendered;
  const Exit exit = Conclude(results, flags.report, console);
  const bool input_fails =
      flags.report.fail_on == ReportFlags::FailOn::kWarn && !checked->inputs.warnings.empty();
  return exit == Exit::kOk && input_fails ? Exit::kDenied : exit;
}

Exit Run(const Flags& flags, const Console& console) {
  if (!flags.fix && !flags.diff) return Check(flags, console);
  if (!CanFix(flags.input, console)) return Exit::kBadInput;
  const bool complete = FixFiles(flags.input, flags.diff ? FixMode::kDiff : FixMode::kWrite, console);
  // A diff is all that goes to standard output, so that it can be piped to `patch`.
  std::ostream discarded(nullptr);
  const Exit exit =
      Check(flags, {console.in, flags.diff ? discarded : console.out, console.err, console.color});
  return complete ? exit : Exit::kBadInput;
}

}  // namespace

Command CheckCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "check",
      .summary = "Judge manifests as the webhook would, without a cluster",
      .details =
          "Charts and kustomizations in a folder are rendered with helm, and kustomize or kubectl. "
          "The other manifests given stand in for the cluster, and ScalingPolicies among them apply. "
          "It also reports what the API server would refuse or prune first.",
      .examples =
          "# A whole repository\n"
          "scalegate check .\n"
          "# A Helm release, under the platform's policies\n"
          "helm template shop ./chart | scalegate check -n shop - policies/\n"
          "# In GitHub Actions, failing on warnings too\n"
          "scalegate check --output github --fail-on warn deploy/",
      .operands = PathOperands(flags->input),
      .options = WithInputOptions(
          flags->input,
          {OutputOption(flags->report, false),
           FailOnOption(flags->report),
           {.name = "fix",
            .help = "Fix in place what has one right answer, and report the rest",
            .into = &flags->fix},
           {.name = "diff",
            .help = "Print what --fix would change, and change nothing",
            .into = &flags->diff},
           {.name = "no-render", .help = "Run neither helm nor kustomize", .into = &flags->input.no_render}}),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
