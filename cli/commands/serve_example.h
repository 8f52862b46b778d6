#pragma once

#include <string>
#include <string_view>

namespace scalegate::cli {

// A curl command that gets a rejection from a standalone server. While it lives, it keeps the server's
// certificate in a temporary file for curl to trust.
class CurlExample {
 public:
  // `address` is HOST:PORT, as bound.
  CurlExample(std::string_view address, std::string_view certificate_pem);
  CurlExample(const CurlExample&) = delete;
  ~CurlExample();

  const std::string& command() const { return command_; }

 private:
  std::string certificate_file_;  // Empty if there is nowhere to write.
  std::string command_;
};

}  // namespace scalegate::cli
