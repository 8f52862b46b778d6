#include "cluster/client/kubeconfig.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <system_error>

#include <boost/url/parse.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include "base/base64.h"
#include "base/text.h"
#include "base/wording.h"
#include "cluster/client/proxy.h"
#include "document/yaml/yaml.h"

namespace scalegate::cluster {
namespace {

constexpr size_t kMaxFileSize = 64 << 20;

std::string Env(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Result<std::string> ReadFile(const std::string& path) {
  const auto failure = [&](const std::string& cause) {
    return Error{fmt::format("cannot read {}: {}", Printable(path), cause)};
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  if (!file) return failure(std::generic_category().message(errno));
  std::string text;
  char buffer[4096];
  while (const size_t count = std::fread(buffer, 1, sizeof(buffer), file.get())) {
    if (text.append(buffer, count).size() > kMaxFileSize) return failure("it is larger than 64 MiB");
  }
  if (std::ferror(file.get()) != 0) return failure(std::generic_category().message(errno));
  return text;
}

// A cluster, a user or a context.
struct Entry {
  Value fields;
  std::string folder;  // Of the file that defines it, with the final slash. Empty for the working directory.

  std::string Text(std::string_view key) const { return std::string(fields[key].string()); }
  std::string Resolve(const std::string& path) const {
    return path.empty() || path.starts_with('/') ? path : folder + path;
  }
};

// Several files as one, where the first to define something wins.
class MergedFiles {
 public:
  std::optional<Error> Add(const std::string& path) {
    const Result<std::string> text = ReadFile(path);
    if (!text) return text.error();
    const Result<std::vector<Value>> documents = ParseYaml(*text);
    if (!documents) {
      // The parser's message may quote the file, which holds credentials.
      return Error{fmt::format("{}:{}: not valid YAML", Printable(path), documents.error().position.line)};
    }
    if (documents->empty()) return std::nullopt;
    const Value& config = documents->front();
    if (current_context_.empty()) current_context_ = config["current-context"].string();
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    for (const std::string noun : {"cluster", "user", "context"}) {
      for (const Value& item : config[noun + "s"].items()) {
        entries_[noun].insert({std::string(item["name"].string()), Entry{item[noun], folder}});
      }
    }
    return std::nullopt;
  }

  const std::string& current_context() const { return current_context_; }

  Result<Entry> Find(const std::string& noun, const std::string& name) {
    const std::map<std::string, Entry>& entries = entries_[noun];
    if (const auto found = entries.find(name); found != entries.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& entry : entries) names.push_back(entry.first);
    return Error{fmt::format("the kubeconfig has no {} {}{}", noun, Quote(name),
                             names.empty() ? "" : "; " + SuggestChoice(name, names))};
  }

 private:
  std::string current_context_;
  std::map<std::string, std::map<std::string, Entry>> entries_;
};

// `<key>-data` wins over the file in `<key>`.
std::optional<Error> ReadPem(const Entry& entry, const std::string& key, InlineOrFile& pem) {
  const std::string encoded = entry.Text(key + "-data");
  if (encoded.empty()) {
    pem.file = entry.Resolve(entry.Text(key));
    return std::nullopt;
  }
  std::optional<std::string> decoded = DecodeBase64(encoded);
  if (!decoded) return Error{fmt::format("the kubeconfig's {}-data is not base64", key)};
  pem.text = std::move(*decoded);
  return std::nullopt;
}

// To ignore one of these would be to connect another way, or as someone else, than the user meant.
std::optional<Error> RefuseUnsupported(const Entry& entry, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const Value& value = entry.fields[key];
    if (value.string().empty() && value.items().empty() && value.members().empty()) continue;
    return Error{
        fmt::format("the kubeconfig sets {}, which scalegate does not support; run \"kubectl proxy\" and "
                    "name its address as the server",
                    key)};
  }
  return std::nullopt;
}

std::optional<Error> ReadCluster(const Entry& cluster, Config& config) {
  Result<ServerUrl> server = ParseServerUrl(cluster.Text("server"));
  if (!server) return server.error();
  config.server = std::move(*server);
  Result<std::optional<Proxy>> proxy = FindProxy(cluster.Text("proxy-url"), config.server);
  if (!proxy) return proxy.error();
  config.proxy = *std::move(proxy);
  config.tls_server_name = cluster.Text("tls-server-name");
  config.skip_tls_verify = cluster.fields["insecure-skip-tls-verify"].boolean().value_or(false);
  if (auto error = ReadPem(cluster, "certificate-authority", config.certificate_authority)) return error;
  if (config.skip_tls_verify && !config.certificate_authority.empty()) {
    return Error{"the kubeconfig sets both insecure-skip-tls-verify and a certificate authority; remove one"};
  }
  return std::nullopt;
}

Result<Value> DescribeForPlugin(const Entry& cluster, const Config& config) {
  Value info = Object{{"server", cluster.Text("server")}};
  if (!config.tls_server_name.empty()) info.Set("tls-server-name", config.tls_server_name);
  if (!cluster.Text("proxy-url").empty()) info.Set("proxy-url", cluster.Text("proxy-url"));
  if (config.skip_tls_verify) info.Set("insecure-skip-tls-verify", true);
  const Result<std::string> authority = config.certificate_authority.Load();
  if (!authority) return authority.error();
  if (!authority->empty()) info.Set("certificate-authority-data", EncodeBase64(*authority));
  for (const Value& extension : cluster.fields["extensions"].items()) {
    if (extension["name"].string() == "client.authentication.k8s.io/exec")
      info.Set("config", extension["extension"]);
  }
  return info;
}

std::optional<Error> ReadExec(const Entry& user, const Entry& cluster, Config& config) {
  const Value& exec = user.fields["exec"];
  if (exec.is_null()) return std::nullopt;
  ExecPlugin plugin{.api_version = std::string(exec["apiVersion"].string()),
                    .command = std::string(exec["command"].string()),
                    .install_hint = std::string(Trim(exec["installHint"].string())),
                    .may_prompt = exec["interactiveMode"].string() != "Never"};
  if (plugin.command.empty() || plugin.api_version.empty()) {
    return Error{"the kubeconfig's exec needs a command and an apiVersion"};
  }
  // A bare name is looked for on PATH.
  if (plugin.command.find('/') != std::string::npos) plugin.command = user.Resolve(plugin.command);
  for (const Value& argument : exec["args"].items()) {
    if (!argument.is_string())
      return Error{"an item of the kubeconfig's exec.args is not a string; quote it"};
    plugin.args.emplace_back(argument.string());
  }
  for (const Value& variable : exec["env"].items()) {
    plugin.env.emplace_back(variable["name"].string(), variable["value"].string());
  }
  if (exec["provideClusterInfo"].boolean().value_or(false)) {
    Result<Value> info = DescribeForPlugin(cluster, config);
    if (!info) return info.error();
    plugin.cluster_info = std::move(*info);
  }
  config.exec = std::move(plugin);
  return std::nullopt;
}

std::optional<Error> ReadUser(const Entry& user, const Entry& cluster, Config& config) {
  if (auto error = RefuseUnsupported(
          user, {"auth-provider", "username", "as", "as-groups", "as-uid", "as-user-extra"})) {
    return error;
  }
  config.token = {user.Text("token"), user.Resolve(user.Text("tokenFile"))};
  if (auto error = ReadPem(user, "client-certificate", config.client_certificate)) return error;
  if (auto error = ReadPem(user, "client-key", config.client_key)) return error;
  return ReadExec(user, cluster, config);
}

std::vector<std::string> FindFiles(const KubeconfigOptions& options) {
  if (!options.kubeconfig.empty()) return {options.kubeconfig};
  const std::string list = Env("KUBECONFIG");
  const std::string in_home = Env("HOME") + "/.kube/config";
  std::vector<std::string> files;
  for (const std::string_view file :
       list.empty() ? std::vector<std::string_view>{in_home} : Split(list, ':')) {
    if (access(std::string(file).c_str(), F_OK) == 0) files.emplace_back(file);
  }
  return files;
}

}  // namespace

Result<std::string> InlineOrFile::Load() const { return file.empty() ? text : ReadFile(file); }

std::string ServerUrl::Authority() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

Result<Config> LoadKubeconfig(const KubeconfigOptions& options) {
  const std::vector<std::string> files = FindFiles(options);
  if (files.empty()) {
    if (IsInCluster() && options.context.empty()) return LoadInClusterConfig();
    return Error{"found no kubeconfig; pass --kubeconfig, or set KUBECONFIG to a file that exists"};
  }
  MergedFiles merged;
  for (const std::string& file : files) {
    if (auto error = merged.Add(file)) return *error;
  }
  const std::string& name = options.context.empty() ? merged.current_context() : options.context;
  if (name.empty()) return Error{"the kubeconfig has no current-context; pass --context"};
  const Result<Entry> context = merged.Find("context", name);
  if (!context) return context.error();
  const Result<Entry> cluster = merged.Find("cluster", context->Text("cluster"));
  if (!cluster) return cluster.error();

  Config config{.ns = context->Text("namespace")};
  if (auto error = ReadCluster(*cluster, config)) return *error;
  if (context->Text("user").empty()) return config;
  const Result<Entry> user = merged.Find("user", context->Text("user"));
  if (!user) return user.error();
  if (auto error = ReadUser(*user, *cluster, config)) return *error;
  return config;
}

bool IsInCluster() {
  return !Env("KUBERNETES_SERVICE_HOST").empty() && !Env("KUBERNETES_SERVICE_PORT").empty();
}

Result<Config> LoadInClusterConfig(const std::string& service_account_folder) {
  if (!IsInCluster()) return Error{"KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not set"};
  Config config{.server = {.host = Env("KUBERNETES_SERVICE_HOST"), .port = Env("KUBERNETES_SERVICE_PORT")},
                .certificate_authority = {.file = service_account_folder + "/ca.crt"},
                .token = {.file = service_account_folder + "/token"}};
  if (const Result<std::string> token = config.token.Load(); !token) {
    return Error{token.error().message + "; mount the service account's token, or pass --kubeconfig"};
  }
  if (const Result<std::string> ns = ReadFile(service_account_folder + "/namespace")) config.ns = Trim(*ns);
  return config;
}

Result<ServerUrl> ParseServerUrl(std::string_view url) {
  // It is not quoted, since a URL may hold a password.
  const Error malformed{"the kubeconfig's server is not a URL such as https://host:6443"};
  const std::string spelt_out =
      (url.find("://") == std::string_view::npos ? "https://" : "") + std::string(url);
  const auto parsed = boost::urls::parse_uri(spelt_out);
  if (!parsed || parsed->has_userinfo() || parsed->encoded_host().empty()) return malformed;
  const bool tls = parsed->scheme_id() == boost::urls::scheme::https;
  if (!tls && parsed->scheme_id() != boost::urls::scheme::http) return malformed;
  const std::string port = parsed->has_port() ? std::string(parsed->port()) : tls ? "443" : "80";
  if (const auto number = ParseInteger(port); !number || *number == 0 || *number > UINT16_MAX)
    return malformed;

  ServerUrl server{tls, parsed->host_address(), port, std::string(parsed->encoded_path())};
  while (server.path_prefix.ends_with('/')) server.path_prefix.pop_back();
  if (Printable(server.host) != server.host) return malformed;
  return server;
}

}  // namespace scalegate::cluster
