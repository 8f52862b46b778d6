#include "validation/triggers/catalog/phrases.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::triggers {
namespace {

std::string Quoted(std::span<const std::string> values) {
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

std::string Sources(const Parameter& parameter) {
  std::string sources;
  for (const Source source : parameter.from) Append(sources, ", ", kSourceNames[static_cast<size_t>(source)]);
  return sources;
}

std::string Notes(const Parameter& parameter) {
  std::string notes;
  const auto add = [&](bool applies, std::string_view note) {
    if (applies) Append(notes, "; ", note);
  };
  add(parameter.required, "required");
  add(parameter.target, "target");
  add(!parameter.default_value.empty(), "default " + Quote(parameter.default_value));
  add(!parameter.enumeration.empty(), Quoted(parameter.enumeration));
  add(!parameter.exclusive.empty(), "at most one of " + Quoted(parameter.exclusive));
  for (const Term& limit : parameter.limits) add(true, DescribeTest(limit));
  add(parameter.names.size() > 1, "also " + JoinList(std::span(parameter.names).subspan(1), "or"));
  add(!parameter.auth_aliases.empty(), "in auth also " + JoinList(parameter.auth_aliases, "or"));
  add(!parameter.removed.empty(), "refused in metadata: " + parameter.removed);
  return notes;
}

std::string Table(const ScalerSpec& spec) {
  std::vector<std::array<std::string, 4>> rows = {{"PARAMETER", "TYPE", "FROM", "NOTES"}};
  for (const Parameter& parameter : std::span(spec.parameters).subspan(kFirstOwnParameter)) {
    rows.push_back(
        {parameter.name(), std::string(parameter.grammar->name), Sources(parameter), Notes(parameter)});
  }
  std::array<size_t, 3> widths{};
  for (const auto& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line = fmt::format("{:{}}  {:{}}  {:{}}  {}", row[0], widths[0], row[1], widths[1], row[2],
                                   widths[2], row[3]);
    line.erase(line.find_last_not_of(' ') + 1);
    table += Printable(line) + "\n";
  }
  return table;
}

std::string Statement(const ScalerSpec& spec, const Condition& condition) {
  Terms terms;
  for (const Terms& item : condition.items) terms.push_back(item.front());
  switch (condition.verb) {
    case Condition::Verb::kRequires:
      return "needs " + Phrases(spec, terms, "and");
    case Condition::Verb::kExcludes:
      return "cannot have " + Phrases(spec, terms, "or");
    case Condition::Verb::kAnyOf:
      return "needs " + Alternatives(spec, condition.items);
    case Condition::Verb::kOneOf:
      return "needs exactly one of " + Alternatives(spec, condition.items);
    case Condition::Verb::kTogether:
      return "needs all or none of " + Phrases(spec, terms, "and");
    case Condition::Verb::kTarget:
      return "scales on " + Phrases(spec, terms, "and");
    case Condition::Verb::kExpects:
      return "should have " + Phrases(spec, terms, "and");
  }
  return "";
}

}  // namespace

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
         (term.test <= Term::Test::kDiffers ? Quoted(term.operands) : term.operands.front());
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

std::string ExplainScaler(const ScalerSpec& spec) {
  std::string manual = fmt::format("The {} scaler\n\n{}", Printable(spec.type), Table(spec));
  manual +=
      "\nSources are tried in order. env: the container's variable that the key <parameter>FromEnv names.\n"
      "auth: a parameter of the TriggerAuthentication.\n";
  if (spec.free_form_prefix) {
    manual += spec.free_form_prefix->empty() ? "It takes any other key too.\n"
                                             : fmt::format("It also takes any key that starts with {}.\n",
                                                           Quote(*spec.free_form_prefix));
  }
  std::string conditions;
  for (const Condition& condition : spec.conditions) {
    const std::string circumstances = condition.because.empty()
                                          ? DescribeTerms(spec, condition.when, condition.unless)
                                          : Printable(condition.because);
    if (circumstances.empty() && condition.verb == Condition::Verb::kTarget) continue;
    conditions += fmt::format("  - {}{}it {}\n", circumstances, circumstances.empty() ? "" : ", ",
                              Statement(spec, condition));
  }
  return conditions.empty() ? manual : manual + "\nConditions\n" + conditions;
}

}  // namespace scalegate::triggers
