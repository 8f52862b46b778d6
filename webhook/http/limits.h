#pragma once

#include <chrono>
#include <cstddef>

namespace scalegate::http {

// What a server lets its clients take. The defaults keep the webhook within 256 MiB whatever they send.
struct Limits {
  size_t header_bytes = 64 << 10;
  size_t body_bytes = 7 << 20;

  // Past either count, the connection that has waited longest makes room for the new one. Handshakes have
  // their own, since OpenSSL sets 128 KiB aside for a ClientHello that claims to need it.
  size_t connections = 1200;
  size_t handshakes = 400;

  // Each connection has an allowance of its own, so an ordinary request never competes for memory. What a
  // request needs beyond it comes from one pool.
  size_t allowance_bytes = 32 << 10;
  size_t pool_bytes = 48 << 20;
  // Requests that need more than this leave a quarter of the pool to the others, and are served one at a time
  // on a thread of their own.
  size_t large_request_bytes = 512 << 10;
  // One that has waited longer for its turn is refused, so that a queue cannot outlast a caller's timeout.
  std::chrono::milliseconds queue_time = std::chrono::seconds(1);

  std::chrono::milliseconds handshake_timeout = std::chrono::seconds(10);
  // The API server keeps an idle connection for 90 s and does not repeat a POST, so it must be first to
  // close.
  std::chrono::milliseconds idle_timeout = std::chrono::seconds(120);
  // For a request from its first byte to its last, and again for the reply.
  std::chrono::milliseconds transfer_timeout = std::chrono::seconds(10);
  // A request that takes longer than this to arrive gives up its memory to any other that needs it.
  std::chrono::milliseconds stall_time = std::chrono::seconds(1);
};

}  // namespace scalegate::http
