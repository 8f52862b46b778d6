#include "cli/commands/offline.h"

#include <algorithm>

#include "cli/commands/options.h"
#include "lint/output/places.h"
#include "lint/render/keda_pin.h"

namespace scalegate::cli {
namespace {

std::optional<CheckedInputs> CheckAndNote(const InputFlags& flags, lint::LoadMode mode,
                                          const Console& console) {
  Result<LoadedInputs> loaded = LoadPaths(flags, mode, console.in);
  if (!loaded) {
    console.Fail(loaded.error().message);
    return std::nullopt;
  }
  CheckedInputs checked{loaded->settings.catalog, std::move(loaded->inputs), {}};
  checked.objects = lint::CheckManifests(checked.inputs, loaded->check_options());
  PrintNotes(checked.inputs, console);
  return checked;
}

void ChooseRelease(std::optional<KedaRelease> flag, LoadedInputs& loaded) {
  loaded.keda = {loaded.settings.keda};
  loaded.running = loaded.settings.file.keda;
  const std::optional<lint::KedaPin> pin = loaded.running ? std::nullopt : lint::FindKedaPin(loaded.inputs);
  if (!pin) return;
  if (pin->version.match != KedaVersion::Match::kUnknown) loaded.running = pin->version.release;
  if (flag) return;
  loaded.keda = pin->version;
  loaded.inputs.notes.push_back(pin->note);
}

}  // namespace

Operands PathOperands(InputFlags& into) {
  return {.name = "PATH",
          .help = "A file of YAML or JSON manifests, a func.yaml, a folder of them, or - for standard input",
          .required = true,
          .repeatable = true,
          .into = &into.paths};
}

std::vector<Option> WithInputOptions(InputFlags& into, std::vector<Option> own) {
  own.push_back(NamespaceOption(into.ns, "The namespace of manifests that name none", "default"));
  std::ranges::move(CatalogOptions(into.catalog), std::back_inserter(own));
  own.insert(own.end(), {
                            {.name = "policy",
                             .value_name = "PATH",
                             .help = "More ScalingPolicies and Namespaces",
                             .into = &into.policies},
                            {.name = "exclude",
                             .value_name = "GLOB",
                             .help = "Files and folders to leave out",
                             .into = &into.excludes},
                            {.name = "rule",
                             .value_name = "RULE=SEVERITY",
                             .help = "Make a rule deny or warn, or ignore it",
                             .into = &into.severities},
                            {.name = "skip-other-files",
                             .help = "Treat a named file as one found in a folder",
                             .into = &into.skip_other_files},
                            {.name = "stdin-filename",
                             .value_name = "FILE",
                             .help = "The name to report standard input under",
                             .into = &into.stdin_filename},
                        });
  return own;
}

Result<LoadedInputs> LoadPaths(const InputFlags& flags, lint::LoadMode mode, std::istream& standard_input) {
  std::vector<std::string> places = flags.paths;
  std::ranges::replace(places, std::string("-"), flags.stdin_filename.empty() ? "." : flags.stdin_filename);
  Result<LoadedSettings> settings = LoadSettings(flags.catalog, places);
  if (!settings) return settings.error();
  lint::ProjectSettings& file = settings->file;
  for (const std::string_view pair : flags.severities) {
    const size_t equals = pair.find('=');
    const std::string_view severity = equals == std::string_view::npos ? "" : pair.substr(equals + 1);
    if (const std::optional<Error> error =
            lint::SetSeverity(pair.substr(0, equals), severity, file.severities))
      return Error{"--rule: " + error->message};
  }
  const lint::LoadOptions options{
      .mode = mode,
      .default_namespace = flags.ns,
      .skip_other_files = flags.skip_other_files,
      .stdin_name = flags.stdin_filename.empty() ? "<stdin>" : flags.stdin_filename,
      .excludes =
          flags.excludes.empty() ? file.excludes : lint::Excludes{lint::CanonicalPath("."), flags.excludes},
      .supporting_paths = flags.policies.empty() ? file.policies : flags.policies,
  };
  if (flags.no_render) file.render.enabled = false;
  LoadedInputs loaded{*std::move(settings), options,
                      lint::LoadManifests(flags.paths, options, standard_input)};
  ChooseRelease(flags.catalog.keda, loaded);
  return loaded;
}

void PrintNotes(const lint::Inputs& inputs, const Console& console) {
  for (const std::string& note : inputs.notes) console.Note(note);
  for (const std::string& warning : inputs.warnings) console.Note("warning: " + warning);
}

std::optional<CheckedInputs> CheckPaths(const InputFlags& flags, const Console& console) {
  return CheckAndNote(flags, lint::LoadMode::kAsApplied, console);
}

std::optional<CheckedInputs> CheckAllPaths(const InputFlags& flags, const Console& console) {
  std::optional<CheckedInputs> checked = CheckAndNote(flags, lint::LoadMode::kAsWritten, console);
  if (!checked || checked->inputs.errors.empty()) return checked;
  report::WriteErrors(lint::PlaceErrors(checked->inputs.errors), console.err);
  return std::nullopt;
}

}  // namespace scalegate::cli
