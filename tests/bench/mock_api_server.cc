#include "tests/bench/mock_api_server.h"

#include <array>
#include <stdexcept>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.h"
#include "cluster/client/watched_kinds.h"
#include "document/json/json.h"
#include "tests/bench/objects.h"
#include "tests/webhook/reviews.h"
#include "webhook/http/request_reader.h"

namespace scalegate::bench {
namespace {

constexpr int kPollMilliseconds = 100;
constexpr http::Limits kLimits;

bool IsReadable(int socket) {
  pollfd wanted{socket, POLLIN, 0};
  return poll(&wanted, 1, kPollMilliseconds) > 0;
}

void Send(int socket, std::string_view bytes) { send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

size_t Number(const http::Request& request, std::string_view parameter, size_t otherwise) {
  return ParseInteger(request.QueryParameter(parameter)).value_or(otherwise);
}

// `<` stands for the namespace, and `>` for the name.
void AppendFilled(std::string& out, std::string_view json, std::string_view ns, std::string_view name) {
  for (const char c : json) {
    if (c == '<' || c == '>') {
      out += c == '<' ? ns : name;
    } else {
      out += c;
    }
  }
}

}  // namespace

MockApiServer::MockApiServer(ClusterShape shape)
    : shape_(shape),
      deployment_(ToJson(StoredDeployment("<", ">"))),
      scaled_object_(
          ToJson(test::With(StoredScaledObject("<", ">"), "spec.minReplicaCount", shape.broken ? 999 : 1))),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || listen(listener_, SOMAXCONN) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw std::runtime_error("the mock API server cannot listen");
  }
  port_ = ntohs(address.sin_port);
  acceptor_ = std::jthread([this] { Accept(); });
}

MockApiServer::~MockApiServer() {
  stopping_ = true;
  acceptor_.join();
  close(listener_);
}

std::string MockApiServer::Kubeconfig() const {
  return fmt::format(R"(current-context: mock
contexts: [{{name: mock, context: {{cluster: mock}}}}]
clusters: [{{name: mock, cluster: {{server: "http://127.0.0.1:{}"}}}}]
)",
                     port_);
}

std::string MockApiServer::UnexpectedRequest() const {
  const std::lock_guard lock(mutex_);
  return unexpected_request_;
}

void MockApiServer::Accept() {
  std::vector<std::jthread> connections;
  while (!stopping_) {
    if (!IsReadable(listener_)) continue;
    connections.emplace_back([this, socket = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)] {
      const int on = 1;
      setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      Serve(socket);
      close(socket);
    });
  }
}

void MockApiServer::Serve(int socket) {
  http::RequestReader reader(kLimits);
  std::array<char, 4096> buffer;
  while (!stopping_) {
    if (!IsReadable(socket)) continue;
    const ssize_t size = recv(socket, buffer.data(), buffer.size(), 0);
    if (size <= 0) return;
    for (reader.Feed({buffer.data(), static_cast<size_t>(size)});
         reader.state() == http::RequestReader::State::kComplete; reader.Next()) {
      if (reader.request().QueryParameter("watch").empty()) {
        Send(socket, http::Serialize(Answer(reader.request()), {}));
      } else {
        Watch(socket, reader.request());
      }
    }
  }
}

void MockApiServer::Watch(int socket, const http::Request& request) const {
  const int generation = generation_;
  const auto end =
      std::chrono::steady_clock::now() + std::chrono::seconds(Number(request, "timeoutSeconds", 60));
  Send(socket, "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n");
  while (!stopping_ && generation == generation_ && std::chrono::steady_clock::now() < end &&
         !IsReadable(socket)) {
  }
  constexpr std::string_view kGone = R"({"type":"ERROR","object":{"kind":"Status","code":410}})"
                                     "\n";
  if (generation != generation_) Send(socket, fmt::format("{:x}\r\n{}\r\n", kGone.size(), kGone));
  Send(socket, "0\r\n\r\n");
}

http::Response MockApiServer::Answer(const http::Request& request) {
  const std::string_view plural = Split(request.path(), '/').back();
  const auto json = [](std::string body) {
    return http::Response{.content_type = "application/json", .body = std::move(body)};
  };
  if (plural == "selfsubjectaccessreviews") return json(R"({"status":{"allowed":true}})");
  if (plural == "scaledobjects.keda.sh")
    return json(R"({"metadata":{"labels":{"app.kubernetes.io/version":"2.20.2"}}})");
  if (plural == "leases" && request.method == "GET") return json(List(plural, request));
  // The caller's address is looked up every few seconds, whatever the number of reviews.
  if (request.path() == "/api/v1/pods") return json(List(plural, request));
  if (request.path() == "/api/v1/namespaces/scalegate-system") return json("{}");
  for (const KindInfo& kind : cluster::WatchedKinds()) {
    if (request.path() == cluster::PathOf(kind).ToString()) return json(List(plural, request));
  }
  const std::lock_guard lock(mutex_);
  unexpected_request_ = request.method + " " + request.target;
  // An audit reads objects again to confirm a finding: /apis/GROUP/VERSION/namespaces/NS/PLURAL/NAME.
  const std::vector<std::string_view> steps = Split(request.path(), '/');
  if (steps.size() != 8 || (steps[6] != "deployments" && steps[6] != "scaledobjects"))
    return {.status = http::Status::kNotFound};
  std::string object;
  AppendFilled(object, steps[6] == "deployments" ? deployment_ : scaled_object_, steps[5], steps[7]);
  return json(std::move(object));
}

std::string MockApiServer::List(std::string_view plural, const http::Request& request) const {
  size_t count = 0;
  if (plural == "deployments" || plural == "scaledobjects") count = shape_.workloads;
  if (plural == "namespaces") count = (shape_.workloads + shape_.per_namespace - 1) / shape_.per_namespace;
  if (plural == "scalingpolicies") count = shape_.policies;
  const size_t first = Number(request, "continue", 0);
  const size_t end = std::min(count, first + Number(request, "limit", count));
  std::string list = fmt::format(R"({{"metadata":{{"resourceVersion":"1000","continue":"{}"}},"items":[)",
                                 end < count ? std::to_string(end) : "");
  for (size_t index = first; index < end; ++index) {
    if (index > first) list += ',';
    if (plural == "namespaces") {
      list += fmt::format(
          R"({{"metadata":{{"name":"team-{0}","labels":{{"kubernetes.io/metadata.name":"team-{0}"}}}}}})",
          index);
    } else if (plural == "scalingpolicies") {
      AppendJson(list, shape_.policy_per_namespace ? NamespacePolicy(index) : Policy(index));
    } else {
      AppendFilled(list, plural == "deployments" ? deployment_ : scaled_object_,
                   fmt::format("team-{}", index / shape_.per_namespace), fmt::format("app-{}", index));
    }
  }
  return list + "]}";
}

}  // namespace scalegate::bench
