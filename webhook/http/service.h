#pragma once

#include <utility>

#include <boost/asio/awaitable.hpp>

#include "webhook/http/message.h"

namespace scalegate::http {

using boost::asio::awaitable;

// What a server serves. It is called from several threads at once.
class Service {
 public:
  virtual ~Service() = default;

  // Must not block. If it throws, the server responds in its place.
  virtual awaitable<Response> Serve(Request request) = 0;
  // About how many bytes serving the request takes, beyond the request itself.
  virtual size_t WorkingMemory(const Request& /*request*/) const { return 0; }
};

}  // namespace scalegate::http
