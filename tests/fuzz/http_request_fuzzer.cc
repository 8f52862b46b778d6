// Reads a stream of requests whole and in pieces. Both must give the same requests, within the limits.
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "webhook/http/request_reader.h"

namespace scalegate {
namespace {

constexpr http::Limits kLimits{.header_bytes = 1 << 16, .body_bytes = 256};

std::vector<std::string> Read(std::string_view stream, size_t piece_size) {
  http::RequestReader reader(kLimits);
  std::vector<std::string> requests;
  for (size_t offset = 0; offset < stream.size(); offset += piece_size) {
    for (reader.Feed(stream.substr(offset, piece_size));
         reader.state() == http::RequestReader::State::kComplete; reader.Next()) {
      const http::Request& request = reader.request();
      if (request.body.size() > kLimits.body_bytes) std::abort();
      requests.push_back(request.method + ' ' + std::string(request.QueryParameter("timeout")) + ' ' +
                         request.body);
    }
  }
  return requests;
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view stream(reinterpret_cast<const char*>(data), size);
  if (scalegate::Read(stream, size) != scalegate::Read(stream, 1 + size % 13)) std::abort();
  return 0;
}
