#include "webhook/http/channel.h"

#include <cerrno>
#include <new>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

namespace scalegate::http {
namespace {

Channel::Step PlainStep(ssize_t result, Channel::Step if_blocked) {
  if (result > 0) return Channel::Step::kDone;
  return result < 0 && (errno == EAGAIN || errno == EINTR) ? if_blocked : Channel::Step::kClosed;
}

}  // namespace

Channel::Channel(int socket, const TlsContext& tls)
    : socket_(socket), tls_(tls ? SSL_new(tls.get()) : nullptr, SSL_free) {
  if (tls && (!tls_ || SSL_set_fd(tls_.get(), socket) != 1)) throw std::bad_alloc();
}

Channel::Step Channel::Handshake() {
  if (!tls_) return Step::kDone;
  ERR_clear_error();
  return TlsStep(SSL_accept(tls_.get()));
}

Channel::Step Channel::Read(std::span<char> buffer, std::string_view& received) {
  if (!tls_) {
    const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
    received = {buffer.data(), size > 0 ? static_cast<size_t>(size) : 0};
    return PlainStep(size, Step::kWantRead);
  }
  size_t size = 0;
  ERR_clear_error();
  const Step step = TlsStep(SSL_read_ex(tls_.get(), buffer.data(), buffer.size(), &size));
  received = {buffer.data(), size};
  return step;
}

Channel::Step Channel::Write(std::string_view& bytes) {
  if (!tls_) {
    const ssize_t size = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (size > 0) bytes.remove_prefix(size);
    return size > 0 && !bytes.empty() ? Step::kWantWrite : PlainStep(size, Step::kWantWrite);
  }
  size_t size = 0;
  ERR_clear_error();
  const Step step = TlsStep(SSL_write_ex(tls_.get(), bytes.data(), bytes.size(), &size));
  if (step == Step::kDone) bytes = {};
  return step;
}

bool Channel::has_buffered() const { return tls_ && SSL_has_pending(tls_.get()) == 1; }

void Channel::FinishWriting() {
  if (tls_) SSL_shutdown(tls_.get());
  tls_.reset();
  shutdown(socket_, SHUT_WR);
}

Channel::Step Channel::TlsStep(int result) {
  if (result == 1) return Step::kDone;
  switch (SSL_get_error(tls_.get(), result)) {
    case SSL_ERROR_WANT_READ:
      return Step::kWantRead;
    case SSL_ERROR_WANT_WRITE:
      return Step::kWantWrite;
    case SSL_ERROR_SSL:
      failure_ = TakeTlsError();
      return Step::kClosed;
    default:
      return Step::kClosed;
  }
}

}  // namespace scalegate::http
