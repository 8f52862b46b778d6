#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/usage/command.h"
#include "cluster/client/kubeconfig.h"
#include "report/results.h"
#include "resources/keda_release.h"
#include "telemetry/log.h"
#include "validation/triggers/catalog/catalog.h"

// Options that several commands share. Each borrows its destination.
namespace scalegate::cli {

Option CatalogOption(std::vector<std::string>& paths);
// The built-in catalog, extended with each file. An error's message names the file and the line.
Result<triggers::ScalerCatalog> LoadCatalog(std::span<const std::string> paths);

Option KedaVersionOption(std::optional<KedaRelease>& into, std::string_view help);

Option KubeconfigOption(cluster::KubeconfigOptions& into);
Option ContextOption(cluster::KubeconfigOptions& into);
// Whether either of those two was given.
bool NamesCluster(const cluster::KubeconfigOptions& options);

Parser NamespaceName(std::string& into);
Option NamespaceOption(std::string& into, std::string_view help, std::string_view default_value = {});

Option LogLevelOption(telemetry::LogLevel& into);
Option LogFormatOption(std::optional<std::string>& into);
telemetry::LogFormat ChooseLogFormat(const std::optional<std::string>& flag, const Console& console);

// How `check` and `audit` report.
struct ReportFlags {
  enum class FailOn : uint8_t { kDeny, kWarn };

  report::OutputFormat format{};
  FailOn fail_on{};
};

Option OutputOption(ReportFlags& into, bool with_policy_report);
Option FailOnOption(ReportFlags& into);
// Writes the results in the chosen format, and returns the exit status.
Exit Conclude(const report::Results& results, const ReportFlags& flags, const Console& console);

}  // namespace scalegate::cli
