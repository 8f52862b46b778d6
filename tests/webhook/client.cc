#include "tests/webhook/client.h"

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace scalegate::test {
namespace {

SSL* NewSession(const ClientOptions& options) {
  static SSL_CTX* const kContext = SSL_CTX_new(TLS_client_method());
  SSL* session = SSL_new(kContext);
  SSL_set_read_ahead(session, 1);
  SSL_set1_groups_list(session, "X25519:P-256:P-384");  // In the API server's order.
  if (options.tls_version != 0) {
    SSL_set_security_level(session, 0);  // Otherwise it is the client that refuses an old version.
    SSL_set_min_proto_version(session, options.tls_version);
    SSL_set_max_proto_version(session, options.tls_version);
  }
  if (!options.certificate_file.empty()) {
    SSL_use_certificate_file(session, options.certificate_file.c_str(), SSL_FILETYPE_PEM);
    SSL_use_PrivateKey_file(session, options.key_file.c_str(), SSL_FILETYPE_PEM);
  }
  return session;
}

}  // namespace

bool Reply::Has(std::string_view header_line) const {
  return head.find(fmt::format("\r\n{}\r\n", header_line)) != std::string::npos;
}

Client::Client(int port, const ClientOptions& options)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      tls_(options.tls ? NewSession(options) : nullptr, SSL_free) {
  std::signal(SIGPIPE, SIG_IGN);
  const int on = 1;
  const timeval patience{.tv_sec = 60, .tv_usec = 0};
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  connected_ = connect(socket_, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0;
  if (connected_ && tls_) connected_ = SSL_set_fd(tls_.get(), socket_) == 1 && SSL_connect(tls_.get()) == 1;
  ERR_clear_error();
}

Client::~Client() { close(socket_); }

std::string Client::ServerCertificatePem() const {
  const std::unique_ptr<BIO, decltype(&BIO_free)> pem(BIO_new(BIO_s_mem()), BIO_free);
  PEM_write_bio_X509(pem.get(), SSL_get0_peer_certificate(tls_.get()));
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(pem.get(), &text);
  return {text, size};
}

bool Client::Send(std::string_view bytes) {
  while (connected_ && !bytes.empty()) {
    const ssize_t sent = tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()))
                              : send(socket_, bytes.data(), bytes.size(), 0);
    if (sent <= 0) return false;
    bytes.remove_prefix(sent);
  }
  return connected_;
}

bool Client::ReadMore() {
  std::array<char, 16 << 10> buffer;
  errno = 0;
  const ssize_t size = tls_ ? SSL_read(tls_.get(), buffer.data(), buffer.size())
                            : recv(socket_, buffer.data(), buffer.size(), 0);
  if (size <= 0 && errno == EAGAIN) throw std::runtime_error("the server neither answers nor closes");
  if (size > 0) unread_.append(buffer.data(), size);
  return size > 0;
}

Reply Client::Receive() {
  while (unread_.find("\r\n\r\n") == std::string::npos) {
    if (!connected_ || !ReadMore()) return {};
  }
  Reply reply{.head = unread_.substr(0, unread_.find("\r\n\r\n") + 4)};
  constexpr std::string_view kLength = "Content-Length: ";
  const size_t field = reply.head.find(kLength);
  const size_t length = field == std::string::npos ? 0 : std::atol(&reply.head[field + kLength.size()]);
  while (unread_.size() < reply.head.size() + length) {
    if (!ReadMore()) return {};
  }
  reply.status = std::atoi(&reply.head[sizeof "HTTP/1.1"]);
  reply.body = unread_.substr(reply.head.size(), length);
  unread_.erase(0, reply.head.size() + length);
  return reply;
}

Reply Client::Call(std::string_view request) {
  Send(request);
  return Receive();
}

std::string Client::ReadToEnd() {
  while (connected_ && ReadMore()) {
  }
  return std::exchange(unread_, "");
}

std::string Get(std::string_view target) {
  return fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n\r\n", target);
}

std::string PostHead(std::string_view target, size_t length, std::string_view content_type) {
  return fmt::format(
      "POST {} HTTP/1.1\r\nHost: localhost\r\nUser-Agent: kube-apiserver-admission\r\nContent-Length: {}\r\n"
      "Accept: application/json, */*\r\nContent-Type: {}\r\nAccept-Encoding: gzip\r\n\r\n",
      target, length, content_type);
}

std::string Post(std::string_view target, std::string_view body) {
  return PostHead(target, body.size()).append(body);
}

double MetricValue(std::string_view metrics, std::string_view series) {
  const std::string start = fmt::format("\n{} ", series);
  const size_t line = metrics.find(start);
  return line == std::string_view::npos ? 0 : std::stod(std::string(metrics.substr(line + start.size(), 32)));
}

void RaiseOpenFileLimit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace scalegate::test
