#include "audit/answer_output.h"

#include <ostream>

#include <fmt/core.h>

#include "report/layout.h"
#include "report/results.h"

namespace scalegate::audit {
namespace {

report::ObjectResult FindingsOf(const Answer& answer) {
  return {KeyOf(answer.evidence.scaler), answer.evidence.scaler, answer.findings};
}

Value Reference(const ObjectKey& key) {
  if (key.name.empty()) return {};
  return Object{{"kind", key.kind}, {"namespace", key.ns}, {"name", key.name}};
}

}  // namespace

void WriteAnswer(const Answer& answer, std::ostream& out, bool color) {
  const Diagnosis& diagnosis = answer.diagnosis;
  out << report::Wrap(fmt::format("{} [{}]", diagnosis.summary, diagnosis.causes.front().id));
  std::vector<report::Definition> chain;
  for (const Step& step : diagnosis.chain) chain.push_back({std::string(step.name), step.text});
  std::vector<report::Definition> advice;
  for (const Cause& cause : diagnosis.causes) {
    if (&cause != diagnosis.causes.data())
      advice.push_back({"Also:", fmt::format("{} [{}]", cause.message, cause.id)});
    if (!cause.advice.empty()) advice.push_back({cause.broken ? "Fix:" : "Next:", cause.advice});
  }
  if (!chain.empty()) out << '\n' << report::Columns(chain);
  if (!advice.empty()) out << '\n' << report::Columns(advice);
  if (!answer.findings.empty()) report::WriteFindings(FindingsOf(answer), out << '\n', color);
}

Value AnswerAsJson(const Answer& answer) {
  const Evidence& evidence = answer.evidence;
  Array causes;
  for (const Cause& cause : answer.diagnosis.causes)
    causes.emplace_back(Object{
        {"id", cause.id}, {"message", cause.message}, {"advice", cause.advice}, {"broken", cause.broken}});
  Array chain;
  for (const Step& step : answer.diagnosis.chain)
    chain.emplace_back(Object{{"step", step.name}, {"message", step.text}});
  return Object{{"summary", answer.diagnosis.summary},
                {"broken", answer.diagnosis.broken()},
                {"workload", Reference(evidence.target)},
                {"scaler", Reference(KeyOf(evidence.scaler))},
                {"replicas", evidence.workload ? Value(evidence.workload->replicas) : Value()},
                {"ready", evidence.workload ? Value(evidence.workload->ready) : Value()},
                {"causes", std::move(causes)},
                {"chain", std::move(chain)},
                {"findings", report::JsonReport({.objects = {FindingsOf(answer)}})["findings"]},
                {"unread", Array(answer.unread.begin(), answer.unread.end())}};
}

}  // namespace scalegate::audit
