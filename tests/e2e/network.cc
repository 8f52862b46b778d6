#include "tests/e2e/network.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <stdexcept>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.h"
#include "document/json/json.h"

namespace scalegate::e2e {
namespace {

constexpr int kPollMilliseconds = 100;
using Bio = std::unique_ptr<BIO, decltype(&BIO_free_all)>;

sockaddr_in Endpoint(const std::string& address, int port) {
  sockaddr_in endpoint{};
  endpoint.sin_family = AF_INET;
  endpoint.sin_port = htons(port);
  inet_pton(AF_INET, address.c_str(), &endpoint.sin_addr);
  return endpoint;
}

int NewSocket() {
  std::signal(SIGPIPE, SIG_IGN);
  const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int on = 1;
  setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return descriptor;
}

int Bind(const std::string& address, int port) {
  const int descriptor = NewSocket();
  const sockaddr_in endpoint = Endpoint(address, port);
  if (bind(descriptor, reinterpret_cast<const sockaddr*>(&endpoint), sizeof endpoint) != 0) {
    throw std::runtime_error(fmt::format("cannot bind {}:{}", address, port));
  }
  return descriptor;
}

// Negative if refused.
int Connect(int port, const std::string& source = "") {
  const int descriptor = source.empty() ? NewSocket() : Bind(source, 0);
  const sockaddr_in endpoint = Endpoint("127.0.0.1", port);
  if (connect(descriptor, reinterpret_cast<const sockaddr*>(&endpoint), sizeof endpoint) == 0)
    return descriptor;
  close(descriptor);
  return -1;
}

std::string ReadAll(BIO* stream) {
  std::string text;
  std::array<char, 16384> buffer{};
  for (int size = 0; (size = BIO_read(stream, buffer.data(), buffer.size())) > 0;)
    text.append(buffer.data(), size);
  return text;
}

std::string PeerCertificate(BIO* stream) {
  SSL* session = nullptr;
  BIO_get_ssl(stream, &session);
  const Bio pem(BIO_new(BIO_s_mem()), BIO_free_all);
  if (const X509* certificate = SSL_get0_peer_certificate(session))
    PEM_write_bio_X509(pem.get(), certificate);
  return ReadAll(pem.get());
}

HttpReply ParseReply(const std::string& text) {
  const size_t blank_line = text.find("\r\n\r\n");
  if (blank_line == std::string::npos) return {};
  HttpReply reply{.status = std::stoi(text.substr(text.find(' '), 4)), .body = text.substr(blank_line + 4)};
  if (Result<Value> json = ParseJson(reply.body)) reply.json = std::move(*json);
  constexpr std::string_view kWarning = "Warning: 299 - ";
  for (const std::string_view line : Split(std::string_view(text).substr(0, blank_line), '\n')) {
    if (!line.starts_with(kWarning)) continue;
    const Result<Value> quoted = ParseJson(std::string(line.substr(kWarning.size())));
    reply.warnings.emplace_back(quoted ? quoted->string() : line);
  }
  return reply;
}

// False once either side has closed.
bool Forward(int from, int to) {
  std::array<char, 16384> buffer{};
  const ssize_t size = read(from, buffer.data(), buffer.size());
  return size > 0 && write(to, buffer.data(), size) == size;
}

}  // namespace

int ReservePort() {
  // Never closed. A server that sets SO_REUSEADDR can still listen here, because this socket does not.
  const int descriptor = Bind("127.0.0.1", 0);
  sockaddr_in endpoint{};
  socklen_t size = sizeof endpoint;
  getsockname(descriptor, reinterpret_cast<sockaddr*>(&endpoint), &size);
  return ntohs(endpoint.sin_port);
}

HttpReply Send(const HttpRequest& request) {
  static SSL_CTX* const context = SSL_CTX_new(TLS_client_method());
  const int descriptor = Connect(request.port, request.source);
  if (descriptor < 0) return {};
  const timeval timeout{.tv_sec = 90, .tv_usec = 0};
  setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  BIO* const plain = BIO_new_socket(descriptor, BIO_CLOSE);
  const Bio stream(request.tls ? BIO_push(BIO_new_ssl(context, 1), plain) : plain, BIO_free_all);

  // HTTP/1.0, so that the reply is not chunked and ends with the connection.
  const std::string message = fmt::format(
      "{} {} HTTP/1.0\r\nHost: 127.0.0.1\r\nUser-Agent: {}\r\n{}Content-Type: {}\r\n"
      "Content-Length: {}\r\n\r\n{}",
      request.method, request.path, request.user_agent,
      request.token.empty() ? "" : "Authorization: Bearer " + request.token + "\r\n", request.content_type,
      request.body.size(), request.body);
  if (BIO_write(stream.get(), message.data(), static_cast<int>(message.size())) <= 0) return {};
  HttpReply reply = ParseReply(ReadAll(stream.get()));
  if (request.tls) reply.server_certificate = PeerCertificate(stream.get());
  return reply;
}

TcpProxy::TcpProxy(int port, const std::string& address) : port_(port), listener_(Bind(address, port)) {
  listen(listener_, SOMAXCONN);
  acceptor_ = std::thread([this] { Accept(); });
}

TcpProxy::~TcpProxy() {
  stopping_ = true;
  acceptor_.join();
  close(listener_);
}

void TcpProxy::AddBackend(int port) {
  const std::lock_guard lock(mutex_);
  backends_.push_back(port);
}

void TcpProxy::RemoveBackend(int port) {
  const std::lock_guard lock(mutex_);
  std::erase(backends_, port);
}

void TcpProxy::Accept() {
  std::vector<std::thread> relays;
  while (!stopping_) {
    pollfd waiting{listener_, POLLIN, 0};
    if (poll(&waiting, 1, kPollMilliseconds) <= 0) continue;
    const int front = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
    if (front < 0) continue;
    relays.emplace_back([this, front, back = ConnectToNextBackend()] {
      if (back >= 0) {
        Relay(front, back);
        close(back);
      }
      close(front);
    });
  }
  for (std::thread& relay : relays) relay.join();
}

int TcpProxy::ConnectToNextBackend() {
  const std::lock_guard lock(mutex_);
  if (backends_.empty()) return -1;
  std::rotate(backends_.begin(), backends_.begin() + 1, backends_.end());
  return Connect(backends_.back());
}

void TcpProxy::Relay(int front, int back) const {
  while (!stopping_) {
    std::array<pollfd, 2> ends = {{{front, POLLIN, 0}, {back, POLLIN, 0}}};
    poll(ends.data(), ends.size(), kPollMilliseconds);
    if (stalled_) {
      std::this_thread::sleep_for(std::chrono::milliseconds(kPollMilliseconds));
      continue;
    }
    if (ends[0].revents != 0 && !Forward(front, back)) return;
    if (ends[1].revents != 0 && !Forward(back, front)) return;
  }
}

}  // namespace scalegate::e2e
