#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "cluster/client/async.h"

struct ssl_st;

namespace scalegate::cluster {

using TlsSession = std::unique_ptr<ssl_st, void (*)(ssl_st*)>;

// A client's connection. It is used on one thread, and must outlive the operation under way.
class Stream {
 public:
  virtual ~Stream() = default;

  virtual awaitable<std::optional<Error>> Open() = 0;
  virtual awaitable<std::optional<Error>> Write(std::string_view bytes) = 0;
  // 0 once the peer has closed the connection.
  virtual awaitable<Result<size_t>> ReadSome(std::span<char> buffer) = 0;
  // Makes the operation under way, and later ones, fail.
  virtual void Close() = 0;
};

std::unique_ptr<Stream> TcpStream(const Executor& executor, std::string host, std::string port);
std::unique_ptr<Stream> TlsStream(std::unique_ptr<Stream> transport, TlsSession session);

}  // namespace scalegate::cluster
