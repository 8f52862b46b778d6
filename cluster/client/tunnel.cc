#include "cluster/client/tunnel.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "base/base64.h"
#include "base/text.h"
#include "base/wording.h"

namespace scalegate::cluster {
namespace {

using namespace std::string_literals;

constexpr size_t kMaxReplyHead = 16 << 10;

// SOCKS puts the length in one byte before a text.
std::string Counted(const std::string& text) {
  const std::string kept = text.substr(0, UINT8_MAX);
  return static_cast<char>(kept.size()) + kept;
}

std::string SocksAddress(const ServerUrl& server) {
  const int64_t port = ParseInteger(server.port).value_or(0);
  const std::string port_bytes = {static_cast<char>(port >> 8), static_cast<char>(port)};
  char bytes[16];
  if (inet_pton(AF_INET, server.host.c_str(), bytes) == 1) return '\1' + std::string(bytes, 4) + port_bytes;
  if (inet_pton(AF_INET6, server.host.c_str(), bytes) == 1) return '\4' + std::string(bytes, 16) + port_bytes;
  return '\3' + Counted(server.host) + port_bytes;
}

class Tunnel final : public Stream {
 public:
  Tunnel(std::unique_ptr<Stream> transport, Proxy proxy, ServerUrl server)
      : transport_(std::move(transport)), proxy_(std::move(proxy)), server_(std::move(server)) {}

  awaitable<std::optional<Error>> Open() override {
    failure_ = co_await transport_->Open();
    awaitable<void> handshake = proxy_.socks ? OpenSocks() : OpenHttp();
    co_await std::move(handshake);
    co_return failure_;
  }
  awaitable<std::optional<Error>> Write(std::string_view bytes) override { return transport_->Write(bytes); }
  awaitable<Result<size_t>> ReadSome(std::span<char> buffer) override { return transport_->ReadSome(buffer); }
  void Close() override { transport_->Close(); }

 private:
  void Fail(std::string cause) {
    if (!failure_) failure_ = Error{std::move(cause)};
  }

  // Sends a message and reads exactly `size` bytes, since what follows them is the server's. After a failure
  // it gives zeros.
  awaitable<std::string> Call(std::string message, size_t size) {
    if (!failure_ && !message.empty()) {
      failure_ = co_await transport_->Write(message);
    }
    std::string reply(size, '\0');
    for (std::span<char> rest = reply; !failure_ && !rest.empty();) {
      const Result<size_t> received = co_await transport_->ReadSome(rest);
      if (received && *received > 0) {
        rest = rest.subspan(*received);
      } else {
        Fail(received ? "the proxy closed the connection" : received.error().message);
      }
    }
    co_return reply;
  }

  awaitable<void> OpenHttp() {
    std::string request = fmt::format("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\n{1}\r\n", server_.Authority(),
                                      ProxyAuthorization(proxy_));
    std::string head;
    while (!failure_ && !head.ends_with("\r\n\r\n") && !head.ends_with("\n\n")) {
      head += co_await Call(std::exchange(request, ""), 1);
      if (head.size() > kMaxReplyHead) Fail("the proxy's reply is not HTTP");
    }
    const std::string_view status_line = Trim(Split(head, '\n').front());
    const std::vector<std::string_view> words = Split(status_line, ' ');
    if (words.size() < 2 || words[1] != "200") Fail("the proxy answered " + Quote(status_line));
  }

  // RFC 1928, with the login of RFC 1929.
  awaitable<void> OpenSocks() {
    const std::string offer = proxy_.user.empty() ? "\5\1\0"s : "\5\2\0\2"s;
    const std::string method = co_await Call(offer, 2);
    if (method == "\5\2") {
      const std::string login = co_await Call('\1' + Counted(proxy_.user) + Counted(proxy_.password), 2);
      if (login[1] != 0) Fail("the proxy refused the user or the password");
    } else if (method != "\5\0"s) {
      Fail("the proxy does not speak SOCKS 5, or needs a user and a password");
    }
    // The reply ends in an address and a port, and this much of it gives their length.
    const std::string reply = co_await Call("\5\1\0"s + SocksAddress(server_), 5);
    if (reply[1] != 0)
      Fail(fmt::format("the proxy answered with SOCKS error {}", static_cast<uint8_t>(reply[1])));
    const size_t rest = reply[3] == 1 ? 3 : reply[3] == 4 ? 15 : static_cast<uint8_t>(reply[4]);
    co_await Call("", rest + 2);
  }

  const std::unique_ptr<Stream> transport_;
  const Proxy proxy_;
  const ServerUrl server_;
  std::optional<Error> failure_;  // The first.
};

}  // namespace

std::unique_ptr<Stream> TunnelStream(std::unique_ptr<Stream> transport, Proxy proxy, ServerUrl server) {
  return std::make_unique<Tunnel>(std::move(transport), std::move(proxy), std::move(server));
}

std::string ProxyAuthorization(const Proxy& proxy) {
  if (proxy.user.empty()) return "";
  return fmt::format("Proxy-Authorization: Basic {}\r\n", EncodeBase64(proxy.user + ":" + proxy.password));
}

}  // namespace scalegate::cluster
