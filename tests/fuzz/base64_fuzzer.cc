#include <cstdint>
#include <cstdlib>

#include "base/base64.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using scalegate::DecodeBase64;
  using scalegate::EncodeBase64;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (DecodeBase64(EncodeBase64(input)) != input) std::abort();
  if (const auto bytes = DecodeBase64(input); bytes && EncodeBase64(*bytes).size() > size) std::abort();
  return 0;
}
