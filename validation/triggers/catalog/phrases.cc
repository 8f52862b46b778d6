#include "validation/triggers/catalog/phrases.h"

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::triggers {

std::string QuoteEach(std::span<const std::string> values) {
  std::vector<std::string> quoted;
  for (const std::string& value : values) quoted.push_back(Quote(value));
  return JoinList(quoted, "or");
}

std::string Phrases(const ScalerSpec& spec, const Terms& terms, std::string_view conjunction) {
  std::vector<std::string> phrases;
  for (const Term& term : terms) phrases.push_back(Phrase(spec, term));
  return JoinList(phrases, conjunction);
}

void Append(std::string& list, std::string_view separator, std::string_view item) {
  if (!list.empty()) list += separator;
  list += item;
}

std::string JoinClauses(std::span<const std::string> clauses) {
  std::string list;
  for (const std::string& clause : clauses) Append(list, ", or ", clause);
  return list;
}

std::string KeyName(const Parameter& parameter) {
  const bool only_env = parameter.from.size() == 1 && parameter.ComesFrom(Source::kEnv);
  return Printable(parameter.name()) + std::string(only_env ? kFromEnv : "");
}

std::string DescribeTest(const Term& term) {
  if (term.test == Term::Test::kIs)
    return fmt::format("as {}", term.grammar->noun.empty() ? term.grammar->name : term.grammar->noun);
  // In the order of Term::Test.
  constexpr std::string_view kWords[] = {"set", "", "other than ", "above ", "at least ", "at most "};
  return std::string(kWords[static_cast<size_t>(term.test)]) +
         (term.test <= Term::Test::kDiffers ? QuoteEach(term.operands) : term.operands.front());
}

std::string Phrase(const ScalerSpec& spec, const Term& term) {
  const std::string name = KeyName(spec.parameters[term.parameter]);
  if (term.test == Term::Test::kDiffers && term.operands.front() == "0") return "a non-zero " + name;
  if (term.test == Term::Test::kEquals && term.operands == std::vector<std::string>{"0"}) return "no " + name;
  return term.test == Term::Test::kSet ? name : name + " " + DescribeTest(term);
}

std::string Alternatives(const ScalerSpec& spec, std::span<const Terms> alternatives) {
  std::vector<std::string> phrases;
  bool plain = true;
  for (const Terms& terms : alternatives) {
    phrases.push_back(Phrase(spec, terms.front()));
    if (terms.size() > 1) phrases.back() += " with " + Phrases(spec, {terms.begin() + 1, terms.end()}, "and");
    plain = plain && terms.size() == 1 && terms.front().operands.size() <= 1;
  }
  return plain ? JoinList(phrases, "or") : JoinClauses(phrases);
}

std::string DescribeTerms(const ScalerSpec& spec, const Terms& when, const Terms& unless) {
  std::string circumstances;
  if (!when.empty()) circumstances = "with " + Phrases(spec, when, "and");
  if (!unless.empty()) Append(circumstances, " and ", "without " + Phrases(spec, unless, "or"));
  return circumstances;
}

}  // namespace scalegate::triggers
