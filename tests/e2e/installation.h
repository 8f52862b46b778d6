#pragma once

#include <array>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "tests/e2e/control_plane.h"

namespace scalegate::e2e {

inline constexpr const char* kChart = "deploy/chart";
inline constexpr const char* kSystemNamespace = "scalegate-system";
inline constexpr const char* kServiceHost = "scalegate.scalegate-system.svc";
inline constexpr const char* kCaSecret = "/api/v1/namespaces/scalegate-system/secrets/scalegate-ca";
inline constexpr std::array kWebhookConfigurations = {
    "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/scalegate",
    "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations/scalegate"};
// In both together.
inline constexpr size_t kWebhookCount = 6;

// Of Prometheus text, the sum of the series that start with `prefix`.
double SumSeries(const std::string& metrics, const std::string& prefix);

struct Release {
  std::string chart = kChart;
  std::string binary = ScalegateBinary();
};

// One `scalegate serve`, or the standing audit. Destroying it kills it.
class Replica {
 public:
  // Returns at once. `arguments` start with "serve" or "audit", and name no address to listen on.
  explicit Replica(Arguments arguments, const std::string& binary = ScalegateBinary());

  int port() const { return port_; }
  int admin_port() const { return admin_port_; }
  Process& process() { return *process_; }
  std::string Log() const { return ReadText(folder_ / "log"); }

  // From the admin port, such as "/readyz".
  HttpReply Get(const std::string& path) const;
  // Straight to this replica, past the API server.
  HttpReply Post(const std::string& path, const Value& review) const;
  // The PEM certificate that a new connection gets.
  std::string Certificate() const { return Send({.port = port_, .path = "/"}).server_certificate; }
  // The sum of the series that start with `prefix`, such as `scalegate_claims_total{result="held"`.
  double Metric(const std::string& prefix) const;
  void AwaitReady();

 private:
  TemporaryFolder folder_;
  int port_ = ReservePort();
  int admin_port_ = ReservePort();
  std::optional<Process> process_;
};

// The chart, installed with helm. No kubelet or kube-proxy runs, so this stands in for both: it starts
// replicas with the Deployment's arguments and service account, and relays the Service's address to them.
// The RBAC and the webhook configurations are the chart's own. A control plane holds one at a time.
// Not thread-safe.
class Installation {
 public:
  // `helm_arguments` are such as {"--set", "warnOnly=true"}. No replica runs yet.
  explicit Installation(ControlPlane& cluster, const Arguments& helm_arguments = {}, Release release = {});
  // Uninstalls.
  ~Installation();

  // One for the whole test binary, on ControlPlane::Shared(), with two replicas that answer.
  static Installation& Shared();

  // `flags`, written `--name=value`, replace the Deployment's of the same name; --kubeconfig too.
  // Returns once the replica is ready and behind the Service.
  Replica& StartReplica(const Arguments& flags = {});
  // Starts them all at the same moment.
  void StartReplicas(int count, const Arguments& flags = {});
  // Sends the signal, takes the replica from behind the Service, and returns its exit status.
  int StopReplica(Replica& replica, int signal);
  // With the arguments and the service account of the audit's Deployment. Returns once it listens.
  std::unique_ptr<Replica> StartAudit() const;
  std::list<Replica>& replicas() { return replicas_; }

  // Returns once the API server gets answers from both webhooks.
  void AwaitWebhooks() const;
  // The PEM text that each webhook trusts.
  std::vector<std::string> CaBundles() const;
  // For the chart's service account.
  const std::string& token() const { return token_; }

  // To today's release. Replicas that run are left running.
  Output Upgrade(const Arguments& helm_arguments);
  // Returns once the API server has stopped calling the webhooks.
  void Uninstall();

 private:
  Output Helm(const std::string& verb, const Arguments& helm_arguments) const;
  Arguments ArgumentsOf(const std::string& deployment_name, const Arguments& flags) const;
  void PutBehindService(Replica& replica);
  HttpReply DryRunFunction(int min) const;

  ControlPlane& cluster_;
  Release release_;
  int service_port_ = ReservePort();
  bool installed_ = false;
  std::string token_;
  std::optional<TcpProxy> service_;
  std::list<Replica> replicas_;
};

}  // namespace scalegate::e2e
