#include <cstdint>
#include <cstdlib>

#include "base/quantity.h"
#include "document/json/json.h"
#include "resources/function/function.h"

// JSON, and the small grammars of the strings in it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate;
  const std::string text(reinterpret_cast<const char*>(data), size);
  if (const Result<Value> value = ParseJson(text, {.positions = size % 2 == 0})) {
    const Result<Value> again = ParseJson(ToJson(*value));
    if (!again || *again != *value || Digest(*again) != Digest(*value)) std::abort();
  }
  if (const auto quantity = Quantity::Parse(text);
      quantity && Quantity::Parse(quantity->ToString()) != quantity)
    std::abort();
  if (CleanPath(CleanPath(text)) != CleanPath(text)) std::abort();
  if (const auto reference = ParseReference(text); reference && reference->name.empty()) std::abort();
  return 0;
}
