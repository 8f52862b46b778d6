#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace scalegate {

// A place in a source text, counted from 1. Line 0 means unknown.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
};

enum class ErrorCode : uint8_t {
  kInvalid,    // The input or the request is wrong.
  kOverLimit,  // The input may be valid, but is past a stated limit.
};

// Code decides by `code`. The message is only for people.
struct Error {
  std::string message;
  Position position{};
  ErrorCode code = ErrorCode::kInvalid;
};

// A value, or the reason why there is none. Test it before taking the value.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return value_.value(); }
  const T& operator*() const& { return value_.value(); }
  T operator*() && { return std::move(value_.value()); }
  T* operator->() { return &value_.value(); }
  const T* operator->() const { return &value_.value(); }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace scalegate
