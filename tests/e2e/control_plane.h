#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "document/value.h"
#include "tests/e2e/network.h"
#include "tests/e2e/process.h"

namespace scalegate::e2e {

inline constexpr const char* kKedaCrds = "tests/e2e/crds";
inline constexpr const char* kOwnCrds = "deploy/chart/crds";

// One YAML or JSON document.
Value Yaml(const std::string& text);

// A real etcd and kube-apiserver on loopback, with RBAC, and without CRDs, controllers or kubelets.
// Starting one takes several seconds of CPU. All but starting and stopping is thread-safe.
class ControlPlane {
 public:
  ControlPlane();

  // One for the whole test binary, with the stand-ins for KEDA's CRDs.
  static ControlPlane& Shared();

  int port() const { return port_; }
  const TemporaryFolder& folder() const { return folder_; }

  // Raw calls as the administrator, far cheaper than kubectl. A PATCH is a merge patch.
  HttpReply Call(const std::string& method, const std::string& path, const Value& body = {}) const;
  // The path of the object's collection. The plural is the kind's, by the rules of English.
  static std::string CollectionOf(const Value& object, const std::string& ns = "");
  HttpReply Create(const Value& object, const std::string& ns = "") const;
  // Throws unless it is stored. Returns it as stored.
  Value MustCreate(const Value& object, const std::string& ns = "") const;
  // Creates one with a name of its own.
  std::string NewNamespace(const Object& labels = {}) const;
  // Returns once all of the folder's CRDs are served.
  void InstallCrds(const std::string& folder) const;

  Output Kubectl(Arguments arguments, const std::string& input = "") const;
  Output Helm(Arguments arguments) const;

  // The administrator's.
  const std::string& kubeconfig() const { return kubeconfig_; }
  // Returns the new file. `port` may be that of a TcpProxy in front of the API server.
  std::string WriteKubeconfig(const std::string& token, std::optional<int> port = {}) const;
  std::string ServiceAccountToken(const std::string& ns, const std::string& name) const;

  // As in a crash. etcd keeps running.
  void KillApiServer() { api_server_.reset(); }
  // Returns once it is ready.
  void StartApiServer();

 private:
  void StartEtcd();
  Arguments ToolEnvironment() const;

  TemporaryFolder folder_;
  int port_ = ReservePort();
  int etcd_port_ = ReservePort();
  std::string admin_token_;
  mutable std::atomic<int> kubeconfigs_ = 0;
  std::string kubeconfig_;
  std::optional<Process> etcd_;
  std::optional<Process> api_server_;
};

}  // namespace scalegate::e2e
