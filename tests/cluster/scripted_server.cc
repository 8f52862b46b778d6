#include "tests/cluster/scripted_server.h"

#include <csignal>
#include <stdexcept>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <openssl/ssl.h>
#include <unistd.h>

namespace scalegate::cluster {
namespace {

std::shared_ptr<SSL_CTX> MakeContext(const certs::KeyPair& identity) {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  const std::string pem = identity.certificate + identity.key;
  BIO* source = BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size()));
  X509* certificate = PEM_read_bio_X509(source, nullptr, nullptr, nullptr);
  EVP_PKEY* key = PEM_read_bio_PrivateKey(source, nullptr, nullptr, nullptr);
  SSL_CTX_use_cert_and_key(context.get(), certificate, key, nullptr, 1);
  EVP_PKEY_free(key);
  X509_free(certificate);
  BIO_free(source);
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, [](int, X509_STORE_CTX*) { return 1; });
  return context;
}

// What stands between `before` and the next `after`.
std::string Between(const std::string& text, const std::string& before, char after) {
  const size_t found = text.find(before);
  if (found == std::string::npos) return "";
  const size_t start = found + before.size();
  return text.substr(start, text.find(after, start) - start);
}

std::optional<ScriptedServer::Request> ReadRequest(SSL* session) {
  const auto read_byte = [&](std::string& text) {
    char byte = 0;
    if (SSL_read(session, &byte, 1) != 1) return false;
    text += byte;
    return true;
  };
  std::string header;
  while (!header.ends_with("\r\n\r\n")) {
    if (!read_byte(header)) return std::nullopt;
  }
  std::string body;
  for (const size_t length = std::stoul("0" + Between(header, "Content-Length: ", '\r'));
       body.size() < length;) {
    if (!read_byte(body)) return std::nullopt;
  }
  return ScriptedServer::Request{Between(header, "", ' '), Between(header, " ", ' '),
                                 Between(header, "Authorization: Bearer ", '\r'), body};
}

}  // namespace

ScriptedServer::Answer ScriptedServer::Reply(int status, const std::string& body, const std::string& header) {
  return {fmt::format("HTTP/1.1 {} X\r\n{}{}Content-Length: {}\r\n\r\n{}", status, header,
                      header.empty() ? "" : "\r\n", body.size(), body)};
}

ScriptedServer::ScriptedServer(Script script, const std::string& certified_host)
    : script_(std::move(script)),
      identity_(
          *certs::IssueSelfSigned({certified_host}, certs::CertificateTimeNow(), std::chrono::hours(1))),
      tls_(MakeContext(identity_)),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  std::signal(SIGPIPE, SIG_IGN);
  sockaddr_in endpoint{};
  endpoint.sin_family = AF_INET;
  endpoint.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof(endpoint);
  auto* address = reinterpret_cast<sockaddr*>(&endpoint);
  if (bind(listener_, address, size) != 0 || listen(listener_, SOMAXCONN) != 0)
    throw std::runtime_error("cannot listen");
  getsockname(listener_, address, &size);
  port_ = ntohs(endpoint.sin_port);
  acceptor_ = std::thread([this] { Accept(); });
}

ScriptedServer::~ScriptedServer() {
  shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  close(listener_);
}

Config ScriptedServer::config() const {
  return {.server = {.host = "127.0.0.1", .port = std::to_string(port_)},
          .certificate_authority = {identity_.certificate}};
}

std::vector<ScriptedServer::Request> ScriptedServer::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

void ScriptedServer::Accept() {
  std::vector<std::pair<int, std::thread>> connections;
  for (int descriptor = 0; (descriptor = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const int number = static_cast<int>(connections.size()) + 1;
    connections.emplace_back(descriptor,
                             std::thread([this, descriptor, number] { Serve(descriptor, number); }));
  }
  for (auto& [descriptor, thread] : connections) {
    shutdown(descriptor, SHUT_RDWR);
    thread.join();
    close(descriptor);
  }
}

void ScriptedServer::Serve(int descriptor, int connection) {
  const std::unique_ptr<SSL, decltype(&SSL_free)> session(SSL_new(tls_.get()), SSL_free);
  SSL_set_fd(session.get(), descriptor);
  SSL_set_accept_state(session.get());
  while (std::optional<Request> request = ReadRequest(session.get())) {
    request->connection = connection;
    request->has_client_certificate = SSL_get0_peer_certificate(session.get()) != nullptr;
    {
      const std::lock_guard lock(mutex_);
      requests_.push_back(*request);
    }
    const Answer answer = script_(*request);
    if (!answer.bytes.empty())
      SSL_write(session.get(), answer.bytes.data(), static_cast<int>(answer.bytes.size()));
    if (answer.then_close) break;
  }
  shutdown(descriptor, SHUT_RDWR);
}

}  // namespace scalegate::cluster
