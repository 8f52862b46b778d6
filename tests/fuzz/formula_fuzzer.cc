// The formula of scalingModifiers.

#include <cstdint>

#include "scaling/formula/checker.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  scalegate::ReleaseView release({size % 2 == 0 ? scalegate::kNewestRelease : scalegate::kOldestRelease});
  const auto flaw = scalegate::scaling::DiagnoseFormula(
      {reinterpret_cast<const char*>(data), size},
      {.triggers = {"a", "b", "a-b"}, .resource_triggers = {"load"}}, release);
  if (flaw && (flaw->why.empty() || flaw->fix.empty())) __builtin_trap();
  return 0;
}
