#include "cluster/client/stream.h"

#include <array>
#include <mutex>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <nss.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

namespace scalegate::cluster {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

auto Catching(error_code& error) { return asio::redirect_error(asio::use_awaitable, error); }

class Tcp final : public Stream {
 public:
  Tcp(const Executor& executor, std::string host, std::string port)
      : host_(std::move(host)), port_(std::move(port)), resolver_(executor), socket_(executor) {}

  awaitable<std::optional<Error>> Open() override {
    error_code error;
    const auto addresses =
        co_await resolver_.async_resolve(host_, port_, tcp::resolver::numeric_service, Catching(error));
    for (const auto& address : addresses) {
      if (closed_) co_return Error{"the connection was closed"};
      socket_.close(error);
      co_await socket_.async_connect(address.endpoint(), Catching(error));
      if (!error) socket_.set_option(tcp::no_delay(true), error);
      if (!error) co_return std::nullopt;
    }
    co_return Error{error.message()};
  }

  awaitable<std::optional<Error>> Write(std::string_view bytes) override {
    for (error_code error; !bytes.empty();) {
      const size_t sent = co_await socket_.async_write_some(asio::buffer(bytes), Catching(error));
      if (error) co_return Error{error.message()};
      bytes.remove_prefix(sent);
    }
    co_return std::nullopt;
  }

  awaitable<Result<size_t>> ReadSome(std::span<char> buffer) override {
    error_code error;
    const size_t size =
        co_await socket_.async_read_some(asio::buffer(buffer.data(), buffer.size()), Catching(error));
    if (error && error != asio::error::eof) co_return Error{error.message()};
    co_return size;
  }

  void Close() override {
    closed_ = true;
    resolver_.cancel();
    error_code ignored;
    socket_.close(ignored);
  }

 private:
  const std::string host_;
  const std::string port_;
  tcp::resolver resolver_;
  tcp::socket socket_;
  bool closed_ = false;
};

// Asio's ssl::stream fixes its transport at compile time, and keeps 68 KiB of buffers for each connection.
class Tls final : public Stream {
 public:
  Tls(std::unique_ptr<Stream> transport, TlsSession session)
      : transport_(std::move(transport)), session_(std::move(session)) {
    SSL_set_bio(session_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  }

  awaitable<std::optional<Error>> Open() override {
    std::optional<Error> unreachable = co_await transport_->Open();
    if (unreachable) co_return unreachable;
    const Result<size_t> result = co_await Drive(SSL_connect);
    if (result && *result > 0) co_return std::nullopt;
    if (const long verdict = SSL_get_verify_result(session_.get()); verdict != X509_V_OK) {
      co_return Error{std::string("the server's certificate is not trusted: ") +
                      X509_verify_cert_error_string(verdict)};
    }
    co_return Error{"TLS handshake: " + (result ? "the connection was closed" : result.error().message)};
  }

  awaitable<std::optional<Error>> Write(std::string_view bytes) override {
    const Call write = [bytes](SSL* tls) {
      return SSL_write(tls, bytes.data(), static_cast<int>(bytes.size()));
    };
    const Result<size_t> result = co_await Drive(write);
    co_return result ? std::nullopt : std::optional(result.error());
  }

  awaitable<Result<size_t>> ReadSome(std::span<char> buffer) override {
    return Drive(
        [buffer](SSL* tls) { return SSL_read(tls, buffer.data(), static_cast<int>(buffer.size())); });
  }

  void Close() override { transport_->Close(); }

 private:
  using Call = std::function<int(SSL*)>;

  // Repeats an OpenSSL call, carrying its records both ways, until it has a result.
  awaitable<Result<size_t>> Drive(Call call) {
    SSL* const tls = session_.get();
    while (true) {
      ERR_clear_error();
      const int result = call(tls);
      const int status = SSL_get_error(tls, result);
      if (status == SSL_ERROR_ZERO_RETURN) co_return 0;
      if (status != SSL_ERROR_NONE && status != SSL_ERROR_WANT_READ) {
        const char* reason = ERR_reason_error_string(ERR_get_error());
        co_return Error{reason != nullptr ? reason : "TLS failed"};
      }
      for (int size = 0; (size = BIO_read(SSL_get_wbio(tls), records_.data(), kBufferSize)) > 0;) {
        const std::optional<Error> error =
            co_await transport_->Write(std::string_view(records_.data(), size));
        if (error) co_return *error;
      }
      if (status == SSL_ERROR_NONE) co_return result;
      Result<size_t> received = co_await transport_->ReadSome(records_);
      if (!received || *received == 0) co_return received;
      BIO_write(SSL_get_rbio(tls), records_.data(), static_cast<int>(*received));
    }
  }

  static constexpr int kBufferSize = 16 << 10;

  const std::unique_ptr<Stream> transport_;
  const TlsSession session_;
  std::array<char, kBufferSize> records_{};
};

}  // namespace

std::unique_ptr<Stream> TcpStream(const Executor& executor, std::string host, std::string port) {
  // A static binary cannot safely load the modules that nsswitch.conf may name. These two are built in.
  static std::once_flag once;
  std::call_once(once, [] { __nss_configure_lookup("hosts", "files dns"); });
  return std::make_unique<Tcp>(executor, std::move(host), std::move(port));
}

std::unique_ptr<Stream> TlsStream(std::unique_ptr<Stream> transport, TlsSession session) {
  return std::make_unique<Tls>(std::move(transport), std::move(session));
}

}  // namespace scalegate::cluster
