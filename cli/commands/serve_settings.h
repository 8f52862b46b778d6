#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/usage/command.h"
#include "cluster/client/kubeconfig.h"
#include "telemetry/log.h"
#include "webhook/replica_settings.h"

namespace scalegate::cli {

// The flags of `serve`, checked, with their defaults chosen and the files that they name read.
struct ServeSettings : webhook::ReplicaSettings {
  std::chrono::milliseconds shutdown_delay{};
  std::chrono::milliseconds shutdown_timeout{};
  telemetry::LogLevel log_level = telemetry::LogLevel::kInfo;
  telemetry::LogFormat log_format = telemetry::LogFormat::kJson;
};

// Most options store straight into `settings`. ReadServeSettings works out the rest from the other members.
struct ServeFlags {
  ServeSettings settings;
  std::optional<std::string> listen;
  std::optional<std::string> admin_listen;
  cluster::KubeconfigOptions cluster;
  bool standalone = false;
  std::vector<std::string> catalogs;
  std::optional<std::string> client_ca_file;
  std::optional<std::string> log_format;
};

std::vector<Option> ServeOptions(ServeFlags& into);
Result<ServeSettings> ReadServeSettings(const ServeFlags& flags, const Console& console);

}  // namespace scalegate::cli
