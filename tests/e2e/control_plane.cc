#include "tests/e2e/control_plane.h"

#include <filesystem>
#include <random>
#include <stdexcept>

#include <fmt/core.h>

#include "base/text.h"
#include "certs/x509.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"

namespace scalegate::e2e {
namespace {

std::vector<Value> Documents(const std::string& text) {
  Result<std::vector<Value>> documents = ParseYaml(text);
  if (!documents) throw std::runtime_error("bad YAML: " + documents.error().message + "\n" + text);
  return std::move(*documents);
}

std::string RandomToken() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

}  // namespace

Value Yaml(const std::string& text) { return Documents(text).at(0); }

ControlPlane::ControlPlane() : admin_token_(RandomToken()), kubeconfig_(WriteKubeconfig(admin_token_)) {
  const certs::KeyPair pair =
      *certs::IssueSelfSigned({"127.0.0.1"}, certs::CertificateTimeNow(), std::chrono::days(1));
  WriteText(folder_ / "tls.crt", pair.certificate);
  WriteText(folder_ / "tls.key", pair.key);
  WriteText(folder_ / "tokens", admin_token_ + ",admin,1,system:masters\n");
  StartEtcd();
  StartApiServer();
}

ControlPlane& ControlPlane::Shared() {
  struct WithKeda : ControlPlane {
    WithKeda() { InstallCrds(kKedaCrds); }
  };
  static WithKeda shared;
  return shared;
}

void ControlPlane::StartEtcd() {
  const std::string client = fmt::format("http://127.0.0.1:{}", etcd_port_);
  const std::string peer = fmt::format("http://127.0.0.1:{}", ReservePort());
  const std::string log = folder_ / "etcd.log";
  etcd_.emplace(Arguments{"etcd", "--data-dir=" + folder_ / "etcd", "--unsafe-no-fsync",
                          "--listen-client-urls=" + client, "--advertise-client-urls=" + client,
                          "--listen-peer-urls=" + peer, "--initial-advertise-peer-urls=" + peer,
                          "--initial-cluster=default=" + peer},
                Process::Files{.out = log, .err = log});
  Await("etcd", [&] {
    if (!etcd_->Running()) throw std::runtime_error("etcd exited: " + ReadText(log));
    return Send({.port = etcd_port_, .path = "/health", .tls = false}).ok();
  });
}

void ControlPlane::StartApiServer() {
  const std::string log = folder_ / "kube-apiserver.log";
  const std::string certificate = folder_ / "tls.crt";
  const std::string key = folder_ / "tls.key";
  // Cluster IPs are loopback addresses, so a test can listen on one and stand in for kube-proxy.
  api_server_.emplace(
      Arguments{"kube-apiserver", fmt::format("--etcd-servers=http://127.0.0.1:{}", etcd_port_),
                "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
                fmt::format("--secure-port={}", port_), "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=127.77.0.0/16", "--tls-cert-file=" + certificate,
                "--tls-private-key-file=" + key, "--token-auth-file=" + folder_ / "tokens",
                "--authorization-mode=RBAC", "--service-account-issuer=test",
                "--service-account-key-file=" + certificate, "--service-account-signing-key-file=" + key,
                "--disable-admission-plugins=ServiceAccount"},
      Process::Files{.out = log, .err = log});
  Await("kube-apiserver", [&] {
    if (!api_server_->Running()) throw std::runtime_error("kube-apiserver exited: " + ReadText(log));
    return Call("GET", "/readyz").ok() && Call("GET", "/api/v1/namespaces/default").ok();
  });
}

HttpReply ControlPlane::Call(const std::string& method, const std::string& path, const Value& body) const {
  return Send({.method = method,
               .port = port_,
               .path = path,
               .token = admin_token_,
               .content_type = method == "PATCH" ? "application/merge-patch+json" : "application/json",
               .body = body.is_null() ? "" : ToJson(body)});
}

std::string ControlPlane::CollectionOf(const Value& object, const std::string& ns) {
  const std::string_view version = object["apiVersion"].string();
  std::string plural = Lower(object["kind"].string());
  if (plural.ends_with('y')) plural.back() = 'i';
  plural += plural.ends_with('i') || plural.ends_with('s') ? "es" : "s";
  return fmt::format("/{}/{}{}/{}", version == "v1" ? "api" : "apis", version,
                     ns.empty() ? "" : "/namespaces/" + ns, plural);
}

HttpReply ControlPlane::Create(const Value& object, const std::string& ns) const {
  return Call("POST", CollectionOf(object, ns), object);
}

Value ControlPlane::MustCreate(const Value& object, const std::string& ns) const {
  const HttpReply reply = Create(object, ns);
  if (!reply.ok()) throw std::runtime_error(fmt::format("cannot create {}: {}", ToJson(object), reply.body));
  return reply.json;
}

std::string ControlPlane::NewNamespace(const Object& labels) const {
  const Value stored =
      MustCreate(Object{{"apiVersion", "v1"},
                        {"kind", "Namespace"},
                        {"metadata", Object{{"generateName", "test-"}, {"labels", labels}}}});
  return std::string(stored["metadata"]["name"].string());
}

void ControlPlane::InstallCrds(const std::string& folder) const {
  std::vector<std::string> collections;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    for (const Value& crd : Documents(ReadText(file.path()))) {
      const HttpReply reply = Create(crd);
      if (!reply.ok() && reply.status != 409) throw std::runtime_error("cannot create a CRD: " + reply.body);
      const Value& spec = crd["spec"];
      collections.push_back(fmt::format("/apis/{}/{}/{}", spec["group"].string(),
                                        spec["versions"].At(0)["name"].string(),
                                        spec["names"]["plural"].string()));
    }
  }
  for (const std::string& path : collections) Await(path, [&] { return Call("GET", path).ok(); });
}

Arguments ControlPlane::ToolEnvironment() const {
  return {"KUBECONFIG=" + kubeconfig_, "HOME=" + folder_.path()};
}

Output ControlPlane::Kubectl(Arguments arguments, const std::string& input) const {
  arguments.insert(arguments.begin(), "kubectl");
  return Execute(arguments, input, ToolEnvironment());
}

Output ControlPlane::Helm(Arguments arguments) const {
  arguments.insert(arguments.begin(), "helm");
  return Execute(arguments, "", ToolEnvironment());
}

std::string ControlPlane::WriteKubeconfig(const std::string& token, std::optional<int> port) const {
  std::string path = folder_ / fmt::format("kubeconfig-{}", kubeconfigs_++);
  WriteText(path, fmt::format(R"(apiVersion: v1
kind: Config
current-context: test
clusters: [{{name: test, cluster: {{server: "https://127.0.0.1:{}", certificate-authority: tls.crt}}}}]
users: [{{name: test, user: {{token: "{}"}}}}]
contexts: [{{name: test, context: {{cluster: test, user: test}}}}]
)",
                              port.value_or(port_), token));
  return path;
}

std::string ControlPlane::ServiceAccountToken(const std::string& ns, const std::string& name) const {
  const HttpReply reply =
      Call("POST", fmt::format("/api/v1/namespaces/{}/serviceaccounts/{}/token", ns, name),
           Object{{"apiVersion", "authentication.k8s.io/v1"}, {"kind", "TokenRequest"}});
  if (!reply.ok()) throw std::runtime_error("cannot get a token: " + reply.body);
  return std::string(reply.json["status"]["token"].string());
}

}  // namespace scalegate::e2e
