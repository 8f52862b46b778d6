#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/awaitable.hpp>

#include "webhook/http/message.h"

namespace scalegate::http {

using boost::asio::awaitable;

struct Screening {
  std::optional<Response> refusal{};  // Set if the client is not served.
  std::chrono::steady_clock::time_point valid_until = std::chrono::steady_clock::time_point::max();
};

// What a server serves. It is called from several threads at once.
class Service {
 public:
  virtual ~Service() = default;

  // Must not block. If it throws, the server responds in its place.
  virtual awaitable<Response> Serve(Request request) = 0;
  // Called as a request starts to arrive, unless the connection's last screening is still valid.
  virtual awaitable<Screening> Screen(std::string /*address*/) { co_return Screening(); }
  // The reply to a request that the server refuses, of which only the start may have been kept.
  virtual Response Refuse(const Request& /*start*/, Response refusal) const { return refusal; }
  // About how many bytes serving the request takes, beyond the request itself.
  virtual size_t WorkingMemory(const Request& /*request*/) const { return 0; }
};

}  // namespace scalegate::http
