#include "policy/validations.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "policy/read_tracer.h"
#include "validation/policy/rules.h"

namespace scalegate::policy {

std::optional<Finding> ValidationChecker::Check(const Validation& validation, uint64_t& budget) {
  const uint64_t allowance = std::min(budget, cel::kDefaultBudget);
  cel::Arena arena;
  const cel::Outcome outcome = validation.program.Evaluate(variables_, arena, allowance);
  budget -= std::min(budget, outcome.cost);
  if (!outcome.error && outcome.value.as_bool()) return std::nullopt;

  // Only a failure pays for tracing.
  ReadTracer tracer(variables_, input_.subject, bounds_);
  validation.program.Evaluate(tracer, arena, allowance);
  const bool read_target = tracer.Reached(kWorkloadVariable) && input_.subject.target();
  Finding finding{.rule = &validation::kValidationFailed, .field = tracer.FieldToReport()};
  finding.RestsOn(validation.name).RestsOn(tracer.DigestOfReads());
  if (tracer.Reached(kNamespaceVariable)) finding.basis = Basis::kCluster;
  if (read_target) finding.basis = Basis::kPodTemplate;
  if (!outcome.error) {
    finding.message = validation.message;
    finding.fix = fmt::format("meet validation {}, or ask for an exemption", Quote(validation.name));
    return finding;
  }

  for (size_t variable = 0; variable < kVariableCount; ++variable) {
    if (tracer.Reached(variable) && variables_.IsUnknown(variable)) return std::nullopt;
  }
  finding.rule = &validation::kValidationError;
  finding.message =
      fmt::format("validation {} cannot be evaluated: at {}:{}, {}", Quote(validation.name),
                  outcome.error->line, outcome.error->column, Printable(outcome.error->message));
  const auto read_null = [&](VariableIndex variable) {
    return outcome.error->cause == cel::Cause::kNullOperand && tracer.Reached(variable) &&
           variables_.Resolve(variable).is(cel::Kind::kNull);
  };
  if (read_null(kWorkloadVariable)) {
    finding.fix = "have the policy's owner start it with `workload == null ||`";
    // A Function's Deployment is made from it, and so cannot come first.
    if (read_target && input_.subject.kind() != Kind::kFunction) {
      finding.fix =
          fmt::format("create {} first, or {}", input_.subject.target()->key.ToString(), finding.fix);
    }
  } else if (read_null(kOldObjectVariable)) {
    finding.fix = "have the policy's owner start it with `oldObject == null ||`";
  } else {
    finding.fix = "set what it reads, or have the policy's owner fix the expression";
  }
  return finding;
}

}  // namespace scalegate::policy
