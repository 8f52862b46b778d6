#include "validation/triggers/catalog/explain.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/wording.h"
#include "validation/triggers/catalog/phrases.h"

namespace scalegate::triggers {
namespace {

// "since 2.18", "until 2.19", both, or nothing.
std::string SinceAndUntil(ReleaseRange range) {
  std::string words;
  if (range.since > kOldestRelease) words = "since " + Name(range.since);
  if (range.until < kNewestRelease) Append(words, ", ", "until " + Name(range.until));
  return words;
}

std::string Sources(const Parameter& parameter) {
  std::string sources;
  for (const Source source : parameter.from) Append(sources, ", ", kSourceNames[static_cast<size_t>(source)]);
  return sources.empty() ? "-" : sources;
}

std::string Notes(const Parameter& parameter, KedaRelease release) {
  std::string notes;
  const auto add = [&](bool applies, std::string_view note) {
    if (applies) Append(notes, "; ", note);
  };
  if (parameter.from.empty() && release > parameter.releases.until) {
    add(true, "ignored since " + Name(Next(parameter.releases.until)));
  } else if (parameter.from.empty() && release < parameter.releases.since) {
    add(true, "ignored before " + Name(parameter.releases.since));
  } else {
    add(parameter.releases != ReleaseRange(), SinceAndUntil(parameter.releases));
  }
  add(parameter.required, "required");
  add(parameter.target, "target");
  // In the order of AddressForm.
  constexpr std::string_view kAddresses[] = {"an HTTP URL", "a URL",         "an address with no scheme",
                                             "host:port",   "a gRPC target", "an address"};
  if (parameter.address) add(true, kAddresses[static_cast<size_t>(*parameter.address)]);
  add(!parameter.default_value.empty(), "default " + Quote(parameter.default_value));
  add(!parameter.enumeration.empty(), QuoteEach(parameter.enumeration));
  add(!parameter.exclusive.empty(), "at most one of " + QuoteEach(parameter.exclusive));
  for (const Term& limit : parameter.limits) add(true, DescribeTest(limit));
  add(parameter.names.size() > 1, "also " + JoinList(std::span(parameter.names).subspan(1), "or"));
  add(!parameter.auth_aliases.empty(), "in auth also " + JoinList(parameter.auth_aliases, "or"));
  if (parameter.removed_in) add(true, "refused in metadata since " + Name(*parameter.removed_in));
  add(!parameter.removed.empty(), (parameter.removed_in ? "" : "refused in metadata: ") + parameter.removed);
  return notes;
}

std::string Table(const ScalerSpec& spec) {
  std::vector<std::array<std::string, 4>> rows = {{"PARAMETER", "TYPE", "FROM", "NOTES"}};
  for (const Parameter& parameter : std::span(spec.parameters).subspan(kFirstOwnParameter)) {
    // Another parameter reads its key on this release.
    if (parameter.from.empty() && (spec.keys.contains(parameter.id) ||
                                   &spec.parameters[*spec.FindParameter(parameter.id)] != &parameter))
      continue;
    rows.push_back({parameter.name(), std::string(parameter.grammar->name), Sources(parameter),
                    Notes(parameter, spec.release)});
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

std::string Heading(const ScalerSpec& spec) {
  std::string heading = fmt::format("The {} scaler, on KEDA {}\n", Printable(spec.type), Name(spec.release));
  if (spec.releases != ReleaseRange()) {
    heading += fmt::format("KEDA has it {}{}.\n", SinceAndUntil(spec.releases),
                           spec.releases.Contains(spec.release) ? "" : ", so not on this release");
  }
  if (spec.hand_written_until && *spec.hand_written_until < spec.releases.until) {
    heading += fmt::format(
        "Until {} it has a parser of its own, which trims no value and may refuse an empty one.\n",
        Name(*spec.hand_written_until));
  }
  return heading;
}

}  // namespace

std::string ExplainScaler(const ScalerSpec& spec) {
  std::string manual = Heading(spec) + "\n" + Table(spec);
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
    const auto never_holds = [&](const Term& term) { return spec.NeverHolds(term); };
    if (condition.items.empty() || std::ranges::any_of(condition.guard.when, never_holds)) continue;
    const std::string circumstances = condition.because.empty()
                                          ? DescribeTerms(spec, condition.guard.when, condition.guard.unless)
                                          : Printable(condition.because);
    if (circumstances.empty() && condition.verb == Condition::Verb::kTarget) continue;
    const std::string releases = SinceAndUntil(condition.releases);
    conditions += fmt::format("  - {}{}it {}{}\n", circumstances, circumstances.empty() ? "" : ", ",
                              Statement(spec, condition), releases.empty() ? "" : " (" + releases + ")");
  }
  return conditions.empty() ? manual : manual + "\nConditions\n" + conditions;
}

}  // namespace scalegate::triggers
