#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "webhook/http/limits.h"
#include "webhook/http/message.h"

namespace scalegate::http {

// Turns the bytes of one connection into requests, however they are cut. It does no I/O. Not thread-safe.
class RequestReader {
 public:
  enum class State { kEmpty, kPartial, kComplete, kRefused };

  // `limits` must outlive it.
  explicit RequestReader(const Limits& limits);
  ~RequestReader();

  // Bytes that follow a complete request are kept for the next.
  void Feed(std::string_view bytes);
  // Gives up on the connection's input, and frees all but the start of what was read.
  void Refuse(Response refusal);
  // After a complete request, starts on the next.
  void Next();

  State state() const { return state_; }
  bool wants_more() const { return state_ == State::kEmpty || state_ == State::kPartial; }
  // True once for a request whose client waits for "100 Continue" before it sends the body.
  bool TakeContinue();
  // What is held, counting a body that has begun as if all of it had arrived.
  size_t memory() const;

  // Whether more of a refused body is to come. Feed discards it.
  bool has_unread_body() const { return unread_bytes_ > 0; }
  // A refusal that waits for the start of a body that is too large, or for the end of a refused one. Passing
  // it to Refuse ends the wait.
  std::optional<Response> PendingRefusal() const;

  // What has arrived of it. For kRefused, each part is cut to kRequestStartBytes.
  Request& request();
  // For kComplete.
  bool keep_alive() const;
  // For kRefused.
  const Response& refusal() const { return refusal_; }

 private:
  class Parser;

  // Returns how many bytes it has used.
  size_t Parse(std::string_view bytes);

  const Limits& limits_;
  std::unique_ptr<Parser> parser_;
  State state_ = State::kEmpty;
  std::string unparsed_;
  size_t header_bytes_ = 0;
  uint64_t unread_bytes_ = 0;  // Of a refused body.
  Response refusal_;
};

}  // namespace scalegate::http
