#include "cluster/client/exec_plugin.h"

#include <fmt/core.h>
#include <unistd.h>

#include "base/subprocess.h"
#include "base/timestamp.h"
#include "base/wording.h"
#include "document/json/json.h"

namespace scalegate::cluster {
namespace {

std::map<std::string, std::string> Environment(const ExecPlugin& plugin, bool interactive) {
  std::map<std::string, std::string> variables;
  for (const auto& [name, value] : plugin.env) variables[name] = value;
  Value spec = Object{{"interactive", interactive}};
  if (!plugin.cluster_info.is_null()) spec.Set("cluster", plugin.cluster_info);
  variables["KUBERNETES_EXEC_INFO"] = ToJson(
      Object{{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", std::move(spec)}});
  return variables;
}

Result<ExecCredential> ReadCredential(const ExecPlugin& plugin, std::string output) {
  const Result<Value> document = ParseJson(std::move(output));
  if (!document || (*document)["kind"].string() != "ExecCredential") {
    return Error{"did not print an ExecCredential in JSON"};
  }
  if ((*document)["apiVersion"].string() != plugin.api_version) {
    return Error{
        fmt::format("did not answer in {}, which the kubeconfig asks for", Quote(plugin.api_version))};
  }
  const Value& status = (*document)["status"];
  ExecCredential credential{
      std::string(status["token"].string()), std::string(status["clientCertificateData"].string()),
      std::string(status["clientKeyData"].string()), ParseTimestamp(status["expirationTimestamp"].string())};
  if (credential.token.empty() && credential.certificate.empty()) {
    return Error{"gave neither a token nor a client certificate"};
  }
  return credential;
}

Result<ExecCredential> Run(const ExecPlugin& plugin, std::chrono::milliseconds timeout) {
  const bool interactive = plugin.may_prompt && isatty(STDIN_FILENO) != 0;
  Subprocess subprocess{.command = plugin.args,
                        .environment = Environment(plugin, interactive),
                        .timeout = interactive ? std::nullopt : std::optional(timeout),
                        .inherits_stdin = interactive,
                        .inherits_stderr = true};
  subprocess.command.insert(subprocess.command.begin(), plugin.command);
  Result<SubprocessOutput> output = RunSubprocess(subprocess);
  if (!output && output.error().code == ErrorCode::kInvalid && !plugin.install_hint.empty())
    return Error{fmt::format("{}; {}", output.error().message, Printable(plugin.install_hint))};
  if (!output) return output.error();
  if (output->status != 0) return Error{fmt::format("failed with status {}", output->status)};
  return ReadCredential(plugin, std::move(output->out));
}

}  // namespace

Result<ExecCredential> RunExecPlugin(const ExecPlugin& plugin, std::chrono::milliseconds timeout) {
  Result<ExecCredential> credential = Run(plugin, timeout);
  if (credential) return credential;
  return Error{
      fmt::format("the credential plug-in \"{}\" {}", Printable(plugin.command), credential.error().message)};
}

}  // namespace scalegate::cluster
