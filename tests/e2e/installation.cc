#include "tests/e2e/installation.h"

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include <fmt/core.h>

#include "base/base64.h"
#include "base/text.h"
#include "document/json/json.h"

namespace scalegate::e2e {
namespace {

constexpr const char* kRelease = "scalegate";

std::string_view FlagName(std::string_view flag) { return flag.substr(0, flag.find('=')); }

}  // namespace

Replica::Replica(Arguments arguments, const std::string& binary) {
  if (arguments.front() == "serve") arguments.push_back(fmt::format("--listen=127.0.0.1:{}", port_));
  arguments.insert(arguments.begin(), binary);
  arguments.push_back(fmt::format("--admin-listen=127.0.0.1:{}", admin_port_));
  process_.emplace(arguments, Process::Files{.out = folder_ / "log", .err = folder_ / "log"});
}

HttpReply Replica::Get(const std::string& path) const {
  return Send({.port = admin_port_, .path = path, .tls = false});
}

HttpReply Replica::Post(const std::string& path, const Value& review) const {
  return Send({.method = "POST", .port = port_, .path = path, .body = ToJson(review)});
}

double Replica::Metric(const std::string& prefix) const { return SumSeries(Get("/metrics").body, prefix); }

double SumSeries(const std::string& metrics, const std::string& prefix) {
  double sum = 0;
  for (const std::string_view line : Split(metrics, '\n')) {
    if (line.starts_with(prefix)) sum += std::stod(std::string(line.substr(line.rfind(' '))));
  }
  return sum;
}

void Replica::AwaitReady() {
  try {
    Await("a replica to be ready", [&] {
      if (!process_->Running()) throw std::runtime_error("a replica exited");
      return Get("/readyz").ok();
    });
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}; its log:\n{}", error.what(), Log()));
  }
}

Installation::Installation(ControlPlane& cluster, const Arguments& helm_arguments, Release release)
    : cluster_(cluster), release_(std::move(release)) {
  Must(Helm("install", helm_arguments));
  installed_ = true;
  token_ = cluster_.ServiceAccountToken(kSystemNamespace, kRelease);
  for (const std::string& path :
       {std::string("/apis/apps/v1/deployments?limit=1"),
        fmt::format("/apis/coordination.k8s.io/v1/namespaces/{}/leases", kSystemNamespace)}) {
    Await("the chart's RBAC",
          [&] { return Send({.port = cluster_.port(), .path = path, .token = token_}).ok(); });
  }
  const Value service =
      cluster_.Call("GET", fmt::format("/api/v1/namespaces/{}/services/{}", kSystemNamespace, kRelease)).json;
  service_.emplace(service_port_, std::string(service["spec"]["clusterIP"].string()));
}

Installation::~Installation() {
  try {
    if (installed_) Uninstall();
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "cannot uninstall: {}\n", error.what());
  }
}

Installation& Installation::Shared() {
  struct Answering : Installation {
    Answering() : Installation(ControlPlane::Shared()) {
      StartReplicas(2);
      AwaitWebhooks();
      installed_ = false;  // It ends with its control plane, so there is no need to uninstall.
    }
  };
  static Answering shared;
  return shared;
}

Output Installation::Helm(const std::string& verb, const Arguments& helm_arguments) const {
  Arguments arguments = {verb, kRelease, release_.chart, fmt::format("--namespace={}", kSystemNamespace),
                         "--create-namespace", fmt::format("--set=service.port={}", service_port_),
                         // A busy machine must not look like a failed webhook.
                         "--set=webhook.timeoutSeconds=30"};
  arguments.insert(arguments.end(), helm_arguments.begin(), helm_arguments.end());
  return cluster_.Helm(arguments);
}

Output Installation::Upgrade(const Arguments& helm_arguments) {
  release_ = {};
  return Helm("upgrade", helm_arguments);
}

void Installation::Uninstall() {
  installed_ = false;
  Must(cluster_.Helm({"uninstall", kRelease, "--namespace", kSystemNamespace}));
  Await("the webhooks to be gone", [&] {
    const HttpReply reply = DryRunFunction(-1);
    return reply.ok() && reply.warnings.empty() && reply.json["spec"]["scale"]["max"].is_null();
  });
}

Arguments Installation::ArgumentsOf(const std::string& deployment_name, const Arguments& flags) const {
  const Value deployment = cluster_
                               .Call("GET", fmt::format("/apis/apps/v1/namespaces/{}/deployments/{}",
                                                        kSystemNamespace, deployment_name))
                               .json;
  const Value& pod = deployment["spec"]["template"]["spec"];
  Arguments arguments;
  for (const Value& argument : pod["containers"].At(0)["args"].items()) {
    arguments.emplace_back(argument.string());
  }
  const std::string account(pod["serviceAccountName"].string());
  const std::string token =
      account == kRelease ? token_ : cluster_.ServiceAccountToken(kSystemNamespace, account);
  arguments.push_back("--kubeconfig=" + cluster_.WriteKubeconfig(token));
  std::erase_if(arguments, [&](const std::string& argument) {
    const std::string_view name = FlagName(argument);
    return name == "--listen" || name == "--admin-listen" ||
           std::any_of(flags.begin(), flags.end(), [&](const auto& flag) { return FlagName(flag) == name; });
  });
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return arguments;
}

void Installation::PutBehindService(Replica& replica) {
  replica.AwaitReady();
  service_->AddBackend(replica.port());
}

Replica& Installation::StartReplica(const Arguments& flags) {
  StartReplicas(1, flags);
  return replicas_.back();
}

void Installation::StartReplicas(int count, const Arguments& flags) {
  const Arguments arguments = ArgumentsOf(kRelease, flags);
  std::vector<Replica*> started;
  for (int i = 0; i < count; ++i) started.push_back(&replicas_.emplace_back(arguments, release_.binary));
  for (Replica* replica : started) PutBehindService(*replica);
}

std::unique_ptr<Replica> Installation::StartAudit() const {
  auto audit = std::make_unique<Replica>(ArgumentsOf("scalegate-audit", {}));
  audit->AwaitReady();
  return audit;
}

int Installation::StopReplica(Replica& replica, int signal) {
  replica.process().Signal(signal);
  service_->RemoveBackend(replica.port());
  Await("a replica to exit", [&] { return !replica.process().Running(); });
  const int status = replica.process().Wait();
  replicas_.remove_if([&](const Replica& each) { return &each == &replica; });
  return status;
}

std::vector<std::string> Installation::CaBundles() const {
  std::vector<std::string> bundles;
  for (const char* path : kWebhookConfigurations) {
    const Value configuration = cluster_.Call("GET", path).json;
    for (const Value& webhook : configuration["webhooks"].items()) {
      bundles.push_back(DecodeBase64(webhook["clientConfig"]["caBundle"].string()).value());
    }
  }
  return bundles;
}

HttpReply Installation::DryRunFunction(int min) const {
  const Value function = Yaml(fmt::format(R"(
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata: {{name: probe}}
spec: {{runtime: go, deployer: keda, scale: {{min: {}}}}})",
                                          min));
  return cluster_.Call("POST", ControlPlane::CollectionOf(function, "default") + "?dryRun=All", function);
}

void Installation::AwaitWebhooks() const {
  Await("a default", [&] { return DryRunFunction(1).json["spec"]["scale"]["max"].integer().has_value(); });
  Await("a verdict", [&] {
    const HttpReply reply = DryRunFunction(-1);
    return reply.status == 403 || !reply.warnings.empty();
  });
}

}  // namespace scalegate::e2e
