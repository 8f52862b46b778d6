#pragma once

#include <functional>

#include "webhook/http/message.h"

namespace scalegate::http {

// The way back to the client of one request. It is valid until Respond is called.
class Exchange {
 public:
  virtual ~Exchange() = default;

  // Call it exactly once: from HttpService::Serve, or from a task.
  virtual void Respond(HttpResponse response) = 0;
  // Runs a task, which must not throw, on the thread that called Serve. Thread-safe.
  virtual void Post(std::function<void()> task) = 0;
};

// What a server serves. It is called from several threads at once.
class HttpService {
 public:
  virtual ~HttpService() = default;

  // Must not block. If it throws, the server responds in its place.
  virtual void Serve(HttpRequest request, Exchange& exchange) = 0;
  // About how many bytes serving the request takes, beyond the request itself.
  virtual size_t WorkingMemory(const HttpRequest& /*request*/) const { return 0; }
};

}  // namespace scalegate::http
