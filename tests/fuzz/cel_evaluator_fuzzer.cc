// Whatever compiles, with or without type checks, evaluates within its estimate.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string_view>

#include "cel/cost.h"
#include "cel/program.h"
#include "tests/cel/environment.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace cel = scalegate::cel;
  const std::string_view source(reinterpret_cast<const char*>(data), size);
  std::mt19937 random(size);
  cel::Environment environment;
  cel::AddSamples(environment, random);
  for (const bool checked : {true, false}) {
    const cel::Options options{
        .max_estimate = cel::kUnbounded, .check_types = checked, .check_literals = checked};
    const auto compiled = cel::Program::Compile(source, environment.variables, options);
    const cel::Program* program = std::get_if<cel::Program>(&compiled);
    if (program && program->Evaluate(environment, environment.arena, 50'000).cost > program->estimated_cost())
      std::abort();
  }
  return 0;
}
