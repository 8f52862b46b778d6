// Any text compiles, or is refused with a position inside it.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "cel/program.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace cel = scalegate::cel;
  const std::string_view source(reinterpret_cast<const char*>(data), size);
  const auto compiled = cel::Program::Compile(source, {{"a", cel::Type::Dyn()}});
  const cel::Error* error = std::get_if<cel::Error>(&compiled);
  if (error && (error->message.empty() || std::cmp_greater(error->line + error->column, size + 2)))
    std::abort();
  return 0;
}
