#include "cel/program.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/text.h"
#include "cel/checker.h"
#include "cel/estimator.h"
#include "cel/evaluator.h"
#include "cel/field_reads.h"
#include "cel/parser.h"

namespace scalegate::cel {
namespace {

Error ErrorAt(std::string_view source, size_t offset, Error error) {
  for (const char byte : source.substr(0, offset)) {
    if (byte == '\n') {
      ++error.line;
      error.column = 1;
    } else if (!IsUtf8Continuation(byte)) {
      ++error.column;
    }
  }
  return error;
}

}  // namespace

std::string Error::ToString() const {
  return fmt::format("{}:{}: {}{}{}", line, column, message, advice.empty() ? "" : "; ", advice);
}

struct Program::Compiled {
  Arena constants;
  std::string source;
  Node root;
  Resources resources;
  Kind required_result = Kind::kDyn;
  uint64_t estimate = 0;
};

Program::Program(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

std::variant<Program, Error> Program::Compile(std::string_view source, const std::vector<Variable>& variables,
                                              const Options& options) {
  auto compiled = std::make_shared<Compiled>();
  compiled->source = source;
  compiled->required_result = options.result;
  if (options.compile_cost != nullptr) *options.compile_cost += std::min(source.size(), kMaxSourceBytes);
  try {
    compiled->root = Parse(compiled->source, compiled->constants);
    compiled->resources = Check(compiled->root, variables, options, compiled->constants);
    compiled->estimate = Estimate(compiled->root, options.max_estimate);
  } catch (CompileError& error) {
    return ErrorAt(source, error.offset, {std::move(error.message), std::move(error.advice)});
  }
  return Program(std::move(compiled));
}

Outcome Program::Evaluate(Bindings& bindings, Arena& arena, uint64_t budget) const {
  Context context(arena, budget);
  const Value value = cel::Evaluate(compiled_->root, compiled_->resources.locals, &bindings, context);
  const auto failure = [&](std::string message) {
    const size_t offset = value.is(Kind::kError) ? value.error_offset() : compiled_->root.offset;
    return Outcome{
        Value(), ErrorAt(compiled_->source, offset, {.message = std::move(message), .cause = value.cause()}),
        context.cost()};
  };
  if (context.exhausted()) return failure(fmt::format("the evaluation passed its cost budget of {}", budget));
  if (value.is(Kind::kError)) return failure(std::string(value.text()));
  if (const Kind required = compiled_->required_result; required != Kind::kDyn && !value.is(required)) {
    return failure(fmt::format("expected a result of type {}, found {}", ShortKindName(required),
                               ShortKindName(value.kind())));
  }
  return {value, std::nullopt, context.cost()};
}

uint64_t Program::estimated_cost() const { return compiled_->estimate; }

std::vector<FieldRead> Program::FieldReads(size_t variable) const {
  return FindFieldReads(compiled_->root, variable);
}

}  // namespace scalegate::cel
