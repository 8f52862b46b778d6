// The formula of scalingModifiers.

#include <cmath>
#include <cstdint>

#include "scaling/formula/checker.h"
#include "scaling/formula/program.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  scalegate::ReleaseView release({size % 2 == 0 ? scalegate::kNewestRelease : scalegate::kOldestRelease});
  const auto flaw = scalegate::scaling::DiagnoseFormula(
      {reinterpret_cast<const char*>(data), size},
      {.triggers = {"a", "b", "a-b"}, .resource_triggers = {"load"}}, release);
  if (flaw && (flaw->why.empty() || flaw->fix.empty())) __builtin_trap();
  constexpr std::string_view kNames[] = {"a", "b"};
  if (const auto program =
          scalegate::scaling::FormulaProgram::Compile({reinterpret_cast<const char*>(data), size}, kNames)) {
    const std::optional<double> values[] = {3.5, static_cast<double>(size)};
    const auto outcome = program->Evaluate(values);
    if (std::isfinite(outcome.number) && outcome.number > program->UpperBound()) __builtin_trap();
  }
  return 0;
}
