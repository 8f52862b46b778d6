#include "cel/functions/patterns.h"

#include <algorithm>

#include <re2/re2.h>

#include "base/wording.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

// A pattern that is not a literal is compiled at every call and estimated as the largest allowed, so it is
// kept small.
constexpr uint64_t kMaxComputedInstructions = 1000;

constexpr uint64_t PriceOfCompiling(const TextSizes& bytes) {
  return Sum(kMaxComputedInstructions, Product(bytes[1], 16));
}

Value MatchComputed(Arguments a, Context& context) {
  const Pattern pattern = CompilePattern(a[1].text(), kMaxComputedInstructions);
  if (!pattern.program)
    return Value::Error("the pattern is not valid RE2, or is too large to compile at run time");
  return Match(a[0].text(), *pattern.program, context);
}

constexpr Overload kOverloads[] = {
    {Overload::kEitherStyle,
     "matches",
     {kString, kString},
     Returns<Kind::kBool>,
     MatchComputed,
     PriceOfCompiling,
     [](Types t) { return MatchCost(t[0].max_bytes(), kMaxComputedInstructions); }},
};

}  // namespace

Pattern CompilePattern(std::string_view text, uint64_t max_instructions) {
  RE2::Options options;
  options.set_log_errors(false);
  options.set_never_capture(true);
  // Stops the compiler early on a huge pattern, and caps the automaton that matching builds.
  options.set_max_mem(std::clamp<int64_t>(static_cast<int64_t>(max_instructions) * 64, 64 << 10, 1 << 20));
  auto program = std::make_shared<const RE2>(re2::StringPiece(text.data(), text.size()), options);
  if (program->error_code() == RE2::ErrorPatternTooLarge ||
      (program->ok() && Instructions(*program) > max_instructions)) {
    return {nullptr, max_instructions, "the pattern is too large",
            "use smaller repeat counts or fewer patterns"};
  }
  if (!program->ok())
    return {nullptr, 0, "the pattern is not valid RE2: " + Printable(program->error(), 100)};
  return {program, Instructions(*program)};
}

uint64_t Instructions(const RE2& program) { return program.ProgramSize(); }

Value Match(std::string_view text, const RE2& program, Context& context) {
  if (!context.Charge(MatchCost(text.size(), Instructions(program)))) return OverBudget();
  return Value::Bool(program.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0));
}

std::span<const Overload> Patterns() { return kOverloads; }

}  // namespace scalegate::cel
