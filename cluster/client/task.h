#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

// Coroutines for code that runs on one thread. Asio has its own, but they would bring its headers into every
// file here, and its clock and sockets into every test.
namespace scalegate::cluster {

// The result of a task that has none.
struct Done {};

// A coroutine that starts when it is awaited. What its parameters refer to must outlive it. An exception
// goes to the caller, and ends the process if it reaches Spawn.
template <typename T = Done>
class [[nodiscard]] Task {
 public:
  struct promise_type {
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept {
        return self.promise().caller;
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void return_value(T value) { result.emplace(std::move(value)); }
    void unhandled_exception() { exception = std::current_exception(); }

    std::optional<T> result;
    std::exception_ptr exception;
    std::coroutine_handle<> caller;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  T await_resume() {
    if (handle_.promise().exception) std::rethrow_exception(handle_.promise().exception);
    return std::move(*handle_.promise().result);
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

// Lets a coroutine wait for a callback, which must be called exactly once.
template <typename T = Done>
class Completion {
 public:
  Completion() = default;
  Completion(const Completion&) = delete;

  void Set(T value) {
    value_.emplace(std::move(value));
    if (waiter_) waiter_.resume();
  }
  std::function<void(T)> Callback() {
    return [this](T value) { Set(std::move(value)); };
  }

  struct Awaiter {
    bool await_ready() const { return self->value_.has_value(); }
    void await_suspend(std::coroutine_handle<> waiter) const { self->waiter_ = waiter; }
    T await_resume() const { return std::move(*self->value_); }
    Completion* self;
  };
  Awaiter operator co_await() { return {this}; }

 private:
  std::optional<T> value_;
  std::coroutine_handle<> waiter_;
};

// A coroutine that starts at once and frees itself.
struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

// Starts a task, and passes its result to `done`.
template <typename T>
Detached Spawn(Task<T> task, std::type_identity_t<std::function<void(T)>> done = nullptr) {
  T result = co_await task;
  if (done) done(std::move(result));
}

// Runs the tasks side by side.
inline Task<> WhenAll(std::vector<Task<>> tasks) {
  Completion<> all;
  size_t running = tasks.size() + 1;
  const std::function<void(Done)> finish_one = [&](Done) {
    if (--running == 0) all.Set({});
  };
  for (Task<>& task : tasks) Spawn(std::move(task), finish_one);
  finish_one({});
  co_return co_await all;
}

}  // namespace scalegate::cluster
