#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "certs/x509.h"
#include "cluster/client/kubeconfig.h"

struct ssl_ctx_st;

namespace scalegate::cluster {

// An HTTPS server on loopback that answers as a test tells it to. It shares no code with the client.
class ScriptedServer {
 public:
  struct Request {
    std::string method;
    std::string target;
    std::string token;
    std::string body;
    int connection = 0;  // Counted from 1.
    bool has_client_certificate = false;
  };
  struct Answer {
    std::string bytes{};  // Sent as they are. With none, the client is left waiting.
    bool then_close = false;
  };
  // Called on the connection's thread.
  using Script = std::function<Answer(const Request&)>;

  static Answer Reply(int status, const std::string& body = "{}", const std::string& header = "");

  explicit ScriptedServer(Script script, const std::string& certified_host = "127.0.0.1");
  ~ScriptedServer();

  int port() const { return port_; }
  // How to reach and trust it.
  Config config() const;
  std::vector<Request> requests() const;

 private:
  void Accept();
  void Serve(int descriptor, int connection);

  const Script script_;
  const certs::KeyPair identity_;
  std::shared_ptr<ssl_ctx_st> tls_;
  int port_;
  int listener_;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;  // Guarded by mutex_.
  std::thread acceptor_;
};

}  // namespace scalegate::cluster
