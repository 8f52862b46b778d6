#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "cluster/client/api_types.h"

struct ssl_st;

// The little that the client needs of Asio.
namespace scalegate::cluster {

// A thread that runs callbacks. Only Post and Stop may be called from other threads.
class EventLoop {
 public:
  using TimerId = uint64_t;

  EventLoop();
  ~EventLoop();

  // False, and nothing is run, once Stop has been called.
  bool Post(std::function<void()> work);
  // Cancels every timer, and waits until no work is left. Not from the loop's own thread.
  void Stop();
  bool stopping() const;

  // Calls `done` once and never inline: with true at the given time, or with false if cancelled or stopping.
  TimerId At(Deadline time, std::function<void(bool)> done);
  void Cancel(TimerId timer);

  // Runs `work` on a second thread, then `done` on the loop's.
  void RunBlocking(std::function<void()> work, std::function<void()> done);

 private:
  friend class Socket;
  struct State;
  std::unique_ptr<State> state_;
};

// A client's connection, used on its loop's thread. It must outlive the operation under way.
class Socket {
 public:
  struct Outcome {
    size_t bytes = 0;
    std::string error{};  // Empty on success.
    bool closed_by_peer = false;
  };
  using Callback = std::function<void(Outcome)>;

  // Takes over `tls`, which is null for plain TCP.
  Socket(EventLoop& loop, ssl_st* tls);
  ~Socket();

  // Resolves, connects and shakes hands.
  void Connect(const std::string& host, const std::string& port, Callback done);
  void Write(std::string_view bytes, Callback done);
  void ReadSome(std::span<char> buffer, Callback done);
  // Makes the operation under way, and later ones, fail.
  void Close();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace scalegate::cluster
