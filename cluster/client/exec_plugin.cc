#include "cluster/client/exec_plugin.h"

#include <algorithm>
#include <csignal>
#include <map>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/timestamp.h"
#include "base/wording.h"
#include "cluster/client/api_types.h"
#include "document/json/json.h"

namespace scalegate::cluster {
namespace {

using std::chrono::steady_clock;

constexpr size_t kMaxOutput = 1 << 20;
constexpr std::chrono::milliseconds kPollInterval{5};

std::vector<std::string> Environment(const ExecPlugin& plugin, bool interactive) {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (const size_t equals = text.find('='); equals != std::string::npos) {
      variables[text.substr(0, equals)] = text.substr(equals + 1);
    }
  }
  for (const auto& [name, value] : plugin.env) variables[name] = value;
  Value spec = Object{{"interactive", interactive}};
  if (!plugin.cluster_info.is_null()) spec.Set("cluster", plugin.cluster_info);
  variables["KUBERNETES_EXEC_INFO"] = ToJson(
      Object{{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", std::move(spec)}});

  std::vector<std::string> entries;
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> Pointers(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Result<pid_t> Launch(const ExecPlugin& plugin, bool interactive, int output) {
  std::vector<std::string> arguments = plugin.args;
  arguments.insert(arguments.begin(), plugin.command);
  std::vector<std::string> environment = Environment(plugin, interactive);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  if (!interactive) posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // Asio's sockets are inheritable, and a plug-in may leave a daemon behind.
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

  // The plug-in must not inherit the signals that the server blocks or ignores.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int failure = posix_spawnp(&child, plugin.command.c_str(), &actions, &attributes,
                                   Pointers(arguments).data(), Pointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure == 0) return child;
  const std::string hint = plugin.install_hint.empty() ? "" : "; " + Printable(plugin.install_hint);
  return Error{fmt::format("could not be run: {}{}", std::generic_category().message(failure), hint)};
}

// Reads until the child exits, rather than until the pipe closes, which a grandchild could put off for ever.
Result<std::string> Collect(pid_t child, int input, Deadline deadline) {
  std::string output;
  std::optional<int> status;
  while (output.size() <= kMaxOutput) {
    char buffer[4096];
    if (const ssize_t count = read(input, buffer, sizeof(buffer)); count > 0) {
      output.append(buffer, count);
    } else if (status) {
      if (WIFSIGNALED(*status)) return Error{fmt::format("was ended by signal {}", WTERMSIG(*status))};
      if (WEXITSTATUS(*status) != 0) return Error{fmt::format("failed with status {}", WEXITSTATUS(*status))};
      return output;
    } else if (int code = 0; waitpid(child, &code, WNOHANG) != 0) {
      status = code;
    } else if (steady_clock::now() < deadline) {
      std::this_thread::sleep_for(kPollInterval);
    } else {
      break;
    }
  }
  if (!status) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  return Error{output.size() > kMaxOutput ? "printed more than 1 MiB" : "did not finish in time"};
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
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return Error{"could not be run: " + std::generic_category().message(errno)};
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  const Result<pid_t> child = Launch(plugin, interactive, ends[1]);
  close(ends[1]);
  Result<std::string> output =
      child ? Collect(*child, ends[0], interactive ? Deadline::max() : steady_clock::now() + timeout)
            : child.error();
  close(ends[0]);
  if (!output) return output.error();
  return ReadCredential(plugin, std::move(*output));
}

}  // namespace

Result<ExecCredential> RunExecPlugin(const ExecPlugin& plugin, std::chrono::milliseconds timeout) {
  Result<ExecCredential> credential = Run(plugin, timeout);
  if (credential) return credential;
  return Error{
      fmt::format("the credential plug-in \"{}\" {}", Printable(plugin.command), credential.error().message)};
}

}  // namespace scalegate::cluster
