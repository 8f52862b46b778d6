// One text as a value of each of the catalog's types: numbers, URLs, cron, selectors and the rest.

#include <cstdint>
#include <string_view>

#include "base/duration.h"
#include "validation/triggers/grammars/go_values.h"
#include "validation/triggers/grammars/grammar.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate::triggers;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const std::string_view name : GrammarNames()) {
    const auto flaw = FindGrammar(name)->Inspect(text);
    if (flaw && (flaw->why.empty() || flaw->fix.empty())) __builtin_trap();
  }
  // Go reads every JSON number, and reads it alike.
  const auto lenient = ParseGoFloat(text);
  if (const auto strict = ParseJsonFloat(text); strict && strict != lenient) __builtin_trap();
  return 0;
}
