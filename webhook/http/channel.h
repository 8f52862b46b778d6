#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "webhook/http/tls_context.h"

struct ssl_st;

namespace scalegate::http {

// Moves bytes over a non-blocking socket, in TLS or in the clear. No call waits: each says what to wait for.
// It borrows the socket. Not thread-safe.
//
// Asio's ssl::stream would do the same, but keeps 68 KiB of buffers for each connection, idle or not.
class Channel {
 public:
  enum class Step { kDone, kWantRead, kWantWrite, kClosed };

  // In the clear if `tls` is null.
  Channel(int socket, const TlsContext& tls);

  Step Handshake();
  // On kDone, `received` is the part of `buffer` that was filled.
  Step Read(std::span<char> buffer, std::string_view& received);
  // Removes what it has sent from `bytes`, which must otherwise be the same when it is called again.
  Step Write(std::string_view& bytes);
  // Whether Read may have something although the socket has not.
  bool has_buffered() const;
  // Tells the peer that nothing more will be sent. Later reads are not decrypted.
  void FinishWriting();

  // After kClosed, what went wrong in TLS. Empty if the peer only went away.
  std::string_view failure() const { return failure_; }

 private:
  Step TlsStep(int result);

  int socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
  std::string_view failure_;
};

}  // namespace scalegate::http
