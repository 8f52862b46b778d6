#include "policy/validations.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "policy/read_tracer.h"
#include "policy/rules.h"

namespace scalegate::policy {

cel::Outcome ValidationChecker::Evaluate(const cel::Program& program, cel::Arena& arena, uint64_t& budget) {
  cel::Outcome outcome = program.Evaluate(variables_, arena, std::min(budget, cel::kDefaultBudget));
  budget -= std::min(budget, outcome.cost);
  return outcome;
}

// As in a ValidatingAdmissionPolicy, a messageExpression that fails or gives nothing leaves the plain
// message.
std::string ValidationChecker::Message(const Validation& validation, uint64_t& budget) {
  if (!validation.message_program) return validation.message;
  cel::Arena arena;
  const cel::Outcome outcome = Evaluate(*validation.message_program, arena, budget);
  const std::string_view text = outcome.error ? "" : Trim(outcome.value.text());
  return text.empty() ? validation.message : Printable(text, kMaxMessageCharacters);
}

ValidationResult ValidationChecker::Check(const Validation& validation, uint64_t& budget) {
  const uint64_t allowance = std::min(budget, cel::kDefaultBudget);
  cel::Arena arena;
  const cel::Outcome outcome = Evaluate(validation.program, arena, budget);
  if (!outcome.error && outcome.value.as_bool()) return {};

  // Only a failure pays for tracing.
  ReadTracer tracer(variables_, input_.subject, bounds_);
  validation.program.Evaluate(tracer, arena, allowance);
  const bool read_target = tracer.Reached(kWorkloadVariable) && input_.subject.target();
  Finding finding{.rule = &kValidationFailed, .field = tracer.FieldToReport()};
  finding.RestsOn(validation.name).RestsOn(tracer.DigestOfReads());
  if (tracer.Reached(kNamespaceVariable)) finding.basis = Basis::kCluster;
  if (read_target) finding.basis = Basis::kPodTemplate;
  if (!outcome.error) {
    finding.message = Message(validation, budget);
    if (finding.message.empty()) {
      finding.message = fmt::format("`{}` is false", validation.expression);
      finding.fix = fmt::format("change the object to pass validation {}, or ask for an exemption",
                                Quote(validation.name));
    }
    return {.finding = std::move(finding), .rests_on_copied_fields = tracer.ReadOnlyCopiedFields()};
  }

  const auto read_unknown = [&](size_t variable) {
    return tracer.Reached(variable) && variables_.IsUnknown(variable);
  };
  for (size_t variable = 0; variable < kVariableCount; ++variable) {
    if (read_unknown(variable)) return {.lacks_namespace = read_unknown(kNamespaceVariable)};
  }
  finding.rule = &kValidationError;
  finding.message =
      fmt::format("validation {} cannot be evaluated: at {}:{}, {}", Quote(validation.name),
                  outcome.error->line, outcome.error->column, Printable(outcome.error->message));
  const auto read_null = [&](VariableIndex variable) {
    return outcome.error->cause == cel::Cause::kNullOperand && tracer.Reached(variable) &&
           variables_.Resolve(variable).is(cel::Kind::kNull);
  };
  if (read_null(kWorkloadVariable)) {
    finding.fix = "ask the policy's owner to start the expression with `workload == null ||`";
    // A Function's Deployment is made from it, and so cannot come first.
    if (read_target && input_.subject.kind() != Kind::kFunction) {
      finding.fix =
          fmt::format("create {} first, or {}", input_.subject.target()->key.ToString(), finding.fix);
    }
  } else if (read_null(kOldObjectVariable)) {
    finding.fix = "ask the policy's owner to start the expression with `oldObject == null ||`";
  } else {
    finding.fix = "set the field that the expression reads, or ask the policy's owner to fix it";
  }
  return {.finding = std::move(finding), .rests_on_copied_fields = tracer.ReadOnlyCopiedFields()};
}

}  // namespace scalegate::policy
