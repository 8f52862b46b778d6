#include "cli/commands/options.h"

#include "base/names.h"
#include "base/wording.h"
#include "cli/input/source.h"

namespace scalegate::cli {

Option CatalogOption() {
  return {.name = "catalog",
          .value_name = "FILE",
          .help = "Scalers to add to the built-in catalog, or to override in it",
          .repeatable = true};
}

Result<triggers::ScalerCatalog> LoadCatalog(const Arguments& arguments) {
  Result<triggers::ScalerCatalog> catalog = triggers::ScalerCatalog::BuiltIn();
  for (const std::string& path : arguments.All("catalog")) {
    const Result<std::string> text = ReadTextFile(path);
    catalog = text ? catalog->ExtendedWith(*text) : text.error();
    if (!catalog) return Error{FormatPlace(path, catalog.error().position) + ": " + catalog.error().message};
  }
  return catalog;
}

Option KubeconfigOption() {
  return {.name = "kubeconfig", .value_name = "FILE", .help = "The kubeconfig to use, as for kubectl"};
}

Option ContextOption() {
  return {.name = "context", .value_name = "NAME", .help = "The kubeconfig's context to use"};
}

Result<std::string> GetNamespace(const Arguments& arguments, const std::string& option) {
  const std::string& name = arguments.Get(option);
  if (!IsDnsLabel(name)) return Error{"--" + option + " " + Quote(name) + " is not a namespace's name"};
  return name;
}

}  // namespace scalegate::cli
