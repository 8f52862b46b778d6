#include "cli/commands/options.h"

#include "base/names.h"
#include "base/wording.h"
#include "lint/input/source.h"

namespace scalegate::cli {

Option CatalogOption(std::vector<std::string>& paths) {
  return {.name = "catalog",
          .value_name = "FILE",
          .help = "Scalers to add to the built-in catalog, or to override in it",
          .into = &paths};
}

Result<triggers::ScalerCatalog> LoadCatalog(std::span<const std::string> paths) {
  Result<triggers::ScalerCatalog> catalog = triggers::ScalerCatalog::BuiltIn();
  for (const std::string& path : paths) {
    const Result<std::string> text = lint::ReadTextFile(path);
    catalog = text ? catalog->ExtendedWith(*text) : text.error();
    if (!catalog) return Error{FormatPlace(path, catalog.error().position) + ": " + catalog.error().message};
  }
  return catalog;
}

Option KedaVersionOption(std::optional<KedaRelease>& into, std::string_view help) {
  std::vector<std::string> names;
  for (const KedaRelease release : KnownReleases()) names.push_back(Name(release));
  const auto store = [&into](const std::string& text) {
    const Result<KedaRelease> release = ParseRelease(text);
    if (release) into = *release;
    return static_cast<bool>(release);
  };
  return {.name = "keda-version",
          .value_name = "X.Y",
          .help = help,
          .into = Parser{JoinList(names, "or"), store}};
}

Option KubeconfigOption(cluster::KubeconfigOptions& into) {
  return {.name = "kubeconfig",
          .value_name = "FILE",
          .help = "The kubeconfig to use, as for kubectl",
          .into = &into.kubeconfig};
}

Option ContextOption(cluster::KubeconfigOptions& into) {
  return {.name = "context",
          .value_name = "NAME",
          .help = "The kubeconfig's context to use",
          .into = &into.context};
}

bool NamesCluster(const cluster::KubeconfigOptions& options) {
  return !options.kubeconfig.empty() || !options.context.empty();
}

Parser NamespaceName(std::string& into) {
  return {"the name of a namespace", [&into](const std::string& text) { return IsDnsLabel(into = text); }};
}

Option NamespaceOption(std::string& into, std::string_view help, std::string_view default_value) {
  return {.name = "namespace",
          .letter = 'n',
          .value_name = "NAME",
          .help = help,
          .default_value = default_value,
          .into = NamespaceName(into)};
}

Option LogLevelOption(telemetry::LogLevel& into) {
  return EnumOption(into, {.name = "log-level",
                           .value_name = "LEVEL",
                           .help = "The lowest level to log",
                           .default_value = "info",
                           .choices = {"debug", "info", "warning", "error"}});
}

Option LogFormatOption(std::optional<std::string>& into) {
  return {.name = "log-format",
          .value_name = "FORMAT",
          .help = "How to write the log (by default text on a terminal, and json elsewhere)",
          .choices = {"json", "text"},
          .into = &into};
}

telemetry::LogFormat ChooseLogFormat(const std::optional<std::string>& flag, const Console& console) {
  const bool as_text = flag ? flag == "text" : console.err_is_terminal;
  return as_text ? telemetry::LogFormat::kText : telemetry::LogFormat::kJson;
}

Option OutputOption(ReportFlags& into, bool with_policy_report) {
  std::vector<std::string_view> formats = {"text", "json", "sarif", "github"};
  if (with_policy_report) formats.emplace_back("policyreport");
  return EnumOption(into.format, {.name = "output",
                                  .letter = 'o',
                                  .value_name = "FORMAT",
                                  .help = "How to print the findings",
                                  .default_value = "text",
                                  .choices = std::move(formats)});
}

Option FailOnOption(ReportFlags& into) {
  return EnumOption(into.fail_on, {.name = "fail-on",
                                   .value_name = "SEVERITY",
                                   .help = "The lowest severity that makes the exit status 1",
                                   .default_value = "deny",
                                   .choices = {"deny", "warn"}});
}

Exit Conclude(const report::Results& results, const ReportFlags& flags, const Console& console) {
  report::WriteResults(results, flags.format, console);
  if (!results.errors.empty()) return Exit::kBadInput;
  const bool fails = results.Count(Severity::kDeny) > 0 ||
                     (flags.fail_on == ReportFlags::FailOn::kWarn && results.Count(Severity::kWarn) > 0);
  return fails ? Exit::kDenied : Exit::kOk;
}

}  // namespace scalegate::cli
