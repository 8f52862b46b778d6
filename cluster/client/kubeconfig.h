#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/result.h"
#include "document/value.h"

// The API server's address, and the credentials for it.
namespace scalegate::cluster {

// Text that is given inline, or a file that is read again when it may have been rotated.
struct InlineOrFile {
  std::string text{};
  std::string file{};

  bool empty() const { return text.empty() && file.empty(); }
  Result<std::string> Load() const;
};

// A program that prints an ExecCredential.
struct ExecPlugin {
  std::string api_version{};
  std::string command{};
  std::vector<std::string> args{};
  std::vector<std::pair<std::string, std::string>> env{};
  std::string install_hint{};
  Value cluster_info{};  // The request's spec.cluster, if the plug-in asks for it.
  bool may_prompt = true;
};

struct ServerUrl {
  bool tls = true;
  std::string host{};  // Without the brackets of an IPv6 address.
  std::string port{};
  std::string path_prefix{};  // Empty, or with a leading slash and no trailing one.

  // `host:port`, as in a Host header.
  std::string Authority() const;
};

Result<ServerUrl> ParseServerUrl(std::string_view url);

struct Proxy {
  ServerUrl address{};
  bool socks = false;  // Otherwise it speaks HTTP.
  std::string user{};
  std::string password{};
};

struct Config {
  ServerUrl server{};
  std::optional<Proxy> proxy{};
  InlineOrFile certificate_authority{};  // Empty for the system's.
  std::string tls_server_name{};
  bool skip_tls_verify = false;
  bool sends_token_without_tls = false;  // Only for a server on this machine, and never from a kubeconfig.

  InlineOrFile token{};
  InlineOrFile client_certificate{};
  InlineOrFile client_key{};
  std::optional<ExecPlugin> exec{};

  // The context's or the service account's. Empty if it names none.
  std::string ns{};
};

// As kubectl's flags of the same names.
struct KubeconfigOptions {
  std::string kubeconfig{};
  std::string context{};
};

// Looks where kubectl looks: the given file, else the files in $KUBECONFIG, else ~/.kube/config, else the
// pod's service account.
Result<Config> LoadKubeconfig(const KubeconfigOptions& options);

// Whether this process runs in a pod.
bool IsInCluster();

inline constexpr const char* kServiceAccountFolder = "/var/run/secrets/kubernetes.io/serviceaccount";
Result<Config> LoadInClusterConfig(const std::string& service_account_folder = kServiceAccountFolder);

}  // namespace scalegate::cluster
