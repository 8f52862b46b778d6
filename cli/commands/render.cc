#include <algorithm>

#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/commands/offline.h"
#include "cli/commands/options.h"
#include "lint/output/places.h"
#include "report/results.h"
#include "resources/function/scaler_objects.h"

namespace scalegate::cli {
namespace {

struct Flags {
  InputFlags input;
  std::string interceptor_namespace;
};

Exit Run(const Flags& flags, const Console& console) {
  const std::optional<CheckedInputs> all = CheckAllPaths(flags.input, console);
  if (!all) return Exit::kBadInput;

  std::vector<Value> rendered;
  bool denied = false;
  lint::Masker masker(all->catalog);
  for (const lint::CheckedObject& checked : all->objects) {
    const ObjectKey& key = checked.manifest->key;
    if (!key.Is(Kind::kFunction)) continue;
    report::WriteFindings(lint::PlaceFindings(checked, masker), console.err);
    denied = denied || checked.denied();
    if (checked.denied()) continue;
    if (key.name.empty()) return console.Fail("a Function needs a metadata.name to name its objects after");
    const Subject function(Kind::kFunction, key.ns, checked.stored());
    std::vector<Value> objects = ScalerObjects(function, flags.interceptor_namespace);
    if (objects.empty()) {
      console.Note(fmt::format("{} has no scaler objects, as its deployer is not keda", key.ToString()));
    } else if (function.spec()["expose"].string() == "route") {
      console.Note(
          fmt::format("{}: add its Route's host to spec.hosts; only the cluster knows it", key.ToString()));
    }
    std::ranges::move(objects, std::back_inserter(rendered));
  }
  if (denied) return Exit::kDenied;
  if (rendered.empty())
    return console.Fail("nothing to render: no input is a Function or a func.yaml with deployer keda");
  report::WriteYamlDocuments(rendered, console.out);
  return Exit::kOk;
}

}  // namespace

Command RenderCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "render",
      .summary = "Print the scaler objects of a function that KEDA scales",
      .details =
          "An http trigger gives an HTTPScaledObject with its bridge Service, and a kafka trigger gives a "
          "ScaledObject with its TriggerAuthentication. Nothing is printed if a function would be denied.",
      .examples =
          "# See what KEDA will be told\n"
          "scalegate render func.yaml\n"
          "# Scale a function whose Deployment exists\n"
          "scalegate render -n shop func.yaml | kubectl apply -f -",
      .operands = PathOperands(flags->input),
      .options = WithInputOptions(flags->input, {{.name = "interceptor-namespace",
                                                  .value_name = "NAME",
                                                  .help = "Where KEDA's HTTP add-on runs",
                                                  .default_value = "keda",
                                                  .into = NamespaceName(flags->interceptor_namespace)}}),
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
