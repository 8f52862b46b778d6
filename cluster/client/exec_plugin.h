#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "base/result.h"
#include "cluster/client/kubeconfig.h"

namespace scalegate::cluster {

struct ExecCredential {
  std::string token;
  std::string certificate;
  std::string key;
  std::optional<std::chrono::system_clock::time_point> expires;
};

// Runs the plug-in, which shares our standard error, and on a terminal our standard input. It is killed after
// `timeout`, unless it may be waiting for a person. No error quotes its output.
Result<ExecCredential> RunExecPlugin(const ExecPlugin& plugin,
                                     std::chrono::milliseconds timeout = std::chrono::minutes(1));

}  // namespace scalegate::cluster
