#include <cstdint>
#include <cstdlib>

#include "document/yaml/yaml.h"

// Whatever parses must come back the same from its own output.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  for (const auto& document : scalegate::ParseEachYaml({reinterpret_cast<const char*>(data), size})) {
    if (!document) continue;
    // Bytes of a !!binary value that are not UTF-8 are written as U+FFFD, so the first pass may differ.
    const std::string text = scalegate::ToYaml(*document);
    const auto reread = scalegate::ParseYaml(text);
    if (!reread || reread->size() != 1) std::abort();
    if (text.find("\\ufffd") == std::string::npos && reread->front() != *document) std::abort();
  }
  return 0;
}
