#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct ssl_st;

namespace scalegate::test {

struct Reply {
  int status = 0;  // 0 if the connection ended first.
  std::string head{};
  std::string body{};

  bool Has(std::string_view header_line) const;
};

struct ClientOptions {
  bool tls = true;
  int tls_version = 0;  // Any, if 0.
  std::string certificate_file{};
  std::string key_file{};
};

// A connection to 127.0.0.1 that sends whatever it is told to, so that it can misbehave. It blocks, does not
// verify the server, and throws after a minute of silence.
class Client {
 public:
  explicit Client(int port, const ClientOptions& options = {});
  Client(const Client&) = delete;
  ~Client();

  bool connected() const { return connected_; }
  int descriptor() const { return socket_; }
  std::string ServerCertificatePem() const;

  // False once the server has closed the connection.
  bool Send(std::string_view bytes);
  Reply Receive();
  Reply Call(std::string_view request);
  // Waits for the server to close the connection, and returns what it sent until then.
  std::string ReadToEnd();

 private:
  bool ReadMore();

  int socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
  bool connected_ = false;
  std::string unread_;
};

std::string Get(std::string_view target);
// Without its body.
std::string PostHead(std::string_view target, size_t length,
                     std::string_view content_type = "application/json");
std::string Post(std::string_view target, std::string_view body);

// The value of the series that is written so in the text of /metrics, or 0.
double MetricValue(std::string_view metrics, std::string_view series);

// For tests that hold more connections than the usual soft limit allows.
void RaiseOpenFileLimit();

}  // namespace scalegate::test
