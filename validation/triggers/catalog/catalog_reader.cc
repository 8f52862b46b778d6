#include "validation/triggers/catalog/catalog_reader.h"

#include <algorithm>
#include <list>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/catalog_syntax.h"
#include "validation/triggers/catalog/parameter_reader.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {
namespace {

using namespace syntax;

// In the order of the enumerations that they name.
constexpr std::string_view kTests[] = {"", "=", "!=", ">", ">=", "<=", " is "};
constexpr std::string_view kConditionKeys[] = {"requires", "excludes", "anyOf", "oneOf",  "together",
                                               "target",   "expects",  "when",  "unless", "because",
                                               "fix",      "since",    "until", "parser"};
constexpr size_t kVerbCount = 7;
constexpr std::string_view kPitfallKinds[] = {"not-a-total", "counts-running-work", "short-window",
                                              "removed-variable"};

constexpr std::string_view kScalerKeys[] = {
    "scaler",          "include", "parameters", "conditions", "check",       "freeForm", "freeFormPrefix",
    "fixedMetricType", "since",   "until",      "removed",    "handWritten", "pitfalls", "podIdentities"};
constexpr std::string_view kGroupKeys[] = {"group", "include",     "parameters", "conditions",
                                           "check", "handWritten", "pitfalls",   "podIdentities"};
constexpr std::string_view kPitfallKeys[] = {"kind", "when", "unless", "because", "fix", "since", "until"};
constexpr std::string_view kIncludeKeys[] = {"group", "when", "since", "until"};
constexpr std::string_view kHandWrittenKeys[] = {"until", "skipsEmpty", "takesEmpty", "unchecked"};
constexpr std::string_view kParsers[] = {"tagged", "handWritten"};
constexpr size_t kMaxIncludes = 32;

ReleaseRange Overlap(ReleaseRange a, ReleaseRange b) {
  return {std::max(a.since, b.since), std::min(a.until, b.until)};
}

// Whether the entry, or one of its `was` overrides, has the key.
bool EverHas(const Value& entry, std::string_view key) {
  const auto has = [&](const Value& map) { return map.FindMember(key) != nullptr; };
  return has(entry) || has(entry["was"]) || std::ranges::any_of(entry["was"].items(), has);
}

class ScalerReader {
 public:
  ScalerReader(const GroupFinder& find_group, KedaRelease release)
      : find_group_(find_group), view_({release}), reference_view_({release}), spec_{.release = release} {}

  ScalerSpec Read(const Value& document) {
    ExpectKeys(document, kScalerKeys);
    spec_.type = Text(document["scaler"]);
    spec_.releases = Releases(document);
    spec_.removed = Text(document["removed"]);
    spec_.fixed_metric_type = Text(document["fixedMetricType"]);
    if (Flag(document["freeForm"]) || !document["freeFormPrefix"].is_null()) {
      spec_.free_form_prefix = Text(document["freeFormPrefix"]);
    }
    for (const char* fact : {"metricType", "podIdentity", "scalingModifiers"}) {
      spec_.parameters.push_back({.id = fact, .names = {fact}, .grammar = FindGrammar("string")});
    }
    view_.Within(spec_.releases);
    AddPart(document, {}, {});
    ReadStyle();
    // An earlier parameter hides a later one: the scaler's come before its groups', and this release's first.
    for (const bool is_current : {true, false}) {
      for (const Part& part : parts_) {
        if (part.releases.Contains(spec_.release) == is_current) ReadParameters(part);
      }
    }
    for (size_t index = 0; index < entries_.size(); ++index)
      ReadTermsOf(kFirstOwnParameter + index, entries_[index]);
    for (const Part& part : parts_) {
      for (const Value& condition : Items(part.document["conditions"])) ReadCondition(condition, part);
      for (const Value& pitfall : Items(part.document["pitfalls"])) ReadPitfall(pitfall, part);
      if (const Value& providers = part.document["podIdentities"];
          !providers.is_null() && view_.Within(part.releases)) {
        for (std::string& provider : Texts(providers)) spec_.pod_identities.push_back(std::move(provider));
      }
      if (const Value& check = part.document["check"];
          !check.is_null() && spec_.check == nullptr && view_.Within(part.releases)) {
        spec_.check = ReadCheck(check);
      }
    }
    // Last, so that a condition which says more is the one to be reported.
    spec_.conditions.insert(spec_.conditions.end(), targets_.begin(), targets_.end());
    for (size_t index = kFirstOwnParameter; index < spec_.parameters.size(); ++index) {
      if (spec_.parameters[index].required) spec_.required.push_back(index);
      if (!spec_.parameters[index].default_value.empty()) spec_.with_default.push_back(index);
    }
    spec_.alike = view_.alike();
    spec_.alike_with_reference = reference_view_.alike();
    return std::move(spec_);
  }

 private:
  // The scaler's document or a group's, and the terms and releases for which it was included.
  struct Part {
    Value document;
    Array when;
    ReleaseRange releases;
  };

  void AddPart(Value document, const Array& when, ReleaseRange releases) {
    parts_.push_back({std::move(document), when, releases});
    for (const Value& include : Items(parts_.back().document["include"])) {
      if (include.is_object()) ExpectKeys(include, kIncludeKeys);
      const std::string name = Text(include.is_object() ? include["group"] : include);
      std::optional<Value> group = find_group_(name);
      if (!group) Fail(include.position(), fmt::format("unknown group {}", Quote(name)));
      if (parts_.size() > kMaxIncludes) {
        Fail(include.position(), fmt::format("more than {} groups are included; does {} include itself?",
                                             kMaxIncludes, Quote(name)));
      }
      ExpectKeys(*group, kGroupKeys);
      Array narrower = when;
      for (const Value& term : Items(include["when"])) narrower.push_back(term);
      AddPart(std::move(*group), narrower, Overlap(releases, Releases(include)));
    }
  }

  void ReadStyle() {
    style_.follows_releases = spec_.releases != ReleaseRange();
    for (const Part& part : parts_) {
      const Value& block = part.document["handWritten"];
      if (block.is_null()) continue;
      ExpectKeys(block, kHandWrittenKeys);
      style_.follows_releases = true;
      spec_.hand_written_until = Releases(block).until;
      if (view_.Within(Releases(block))) style_.hand_written = block;
      return;
    }
  }

  void ReadParameters(const Part& part) {
    for (const Member& member : Expect(part.document["parameters"], Value::Type::kObject).members()) {
      const auto known = spec_.FindParameter(member.key);
      if (known && *known < kFirstOwnParameter) {
        Fail(member.position, fmt::format("{} is reserved for conditions", Quote(member.key)));
      }
      const ReleaseRange releases = Overlap(part.releases, Releases(member.value));
      const bool is_current = part.releases.Contains(spec_.release);
      if (!known || (!is_current && spec_.parameters[*known].id != member.key)) {
        // Conditions name a parameter by its id, so one of other releases is kept even if an alias hides it.
        AddParameter(member.key, member.value, releases);
      } else if (!is_current) {
        // The same key, in a group that takes the place of this release's.
        ReleaseRange& all = spec_.parameters[*known].releases;
        all = {std::min(all.since, releases.since), std::max(all.until, releases.until)};
      }
    }
  }

  void AddParameter(const std::string& id, const Value& entry, ReleaseRange releases) {
    ReleaseView view({spec_.release});
    entries_.push_back(ResolveParameter(id, entry, style_, view));
    Parameter& parameter =
        spec_.parameters.emplace_back(ReadParameter(id, entries_.back(), releases, style_, view));
    parameter.alike = view.alike();
    // These matter also to a trigger that does not set the parameter in its metadata.
    if (EverHas(entry, "required") || EverHas(entry, "target") ||
        (EverHas(entry, "default") && EverHas(entry, "was")))
      view_.HoldsFor(view.alike());
    if (EverHas(entry, "from")) reference_view_.HoldsFor(view.alike());

    const size_t index = spec_.parameters.size() - 1;
    for (size_t alias = 0; alias < parameter.names.size(); ++alias) {
      const std::string& name = parameter.names[alias];
      if (parameter.ComesFrom(Source::kMetadata) || !parameter.removed.empty()) {
        spec_.keys.insert({name, {index, alias, false}});
      }
      if (parameter.ComesFrom(Source::kEnv))
        spec_.keys.insert({name + std::string(kFromEnv), {index, alias, true}});
    }
  }

  void ReadTermsOf(size_t index, const Value& entry) {
    Parameter& parameter = spec_.parameters[index];
    if (!parameter.default_value.empty())
      ExpectValid(parameter, parameter.default_value, entry["default"].position());
    const auto limit = [&](std::string_view key, Term::Test test) {
      if (const Value& operand = entry[key]; !operand.is_null()) {
        auto operands = test == Term::Test::kEquals ? Texts(operand) : std::vector{Text(operand)};
        parameter.limits.push_back(Comparison(index, test, std::move(operands), operand.position()));
      }
    };
    limit("choices", Term::Test::kEquals);
    limit("above", Term::Test::kAbove);
    limit("min", Term::Test::kAtLeast);
    limit("max", Term::Test::kAtMost);
    parameter.checked = ReadGuard(Items(entry["checkedWhen"]), Items(entry["checkedUnless"]));
    parameter.needs_one_series = ReadGuard({}, Items(entry["mergedWhen"]));
    parameter.needs_total = ReadGuard({}, Items(entry["intendedWhen"]));
    if (!parameter.target) return;

    ExpectNumeric(parameter, entry.position());
    const std::vector<Terms> items = {{Term{.parameter = index}}};
    // Hand-written parsers do without a target where scaling modifiers replace it.
    if (spec_.is_hand_written() && std::exchange(parameter.required, false))
      targets_.push_back({.guard = {.unless = {{.parameter = kScalingModifiers}}}, .items = items});
    targets_.push_back({.verb = Condition::Verb::kTarget, .items = items});
  }

  void ReadCondition(const Value& entry, const Part& part) {
    ExpectKeys(entry, kConditionKeys);
    if (const Value& parser = entry["parser"];
        !parser.is_null() &&
        (Choose(Text(parser), kParsers, "parser", parser.position()) == 1) != spec_.is_hand_written())
      return;
    ReleaseView view({spec_.release});
    in_force_ = view.Within(Overlap(part.releases, Releases(entry)));
    Array when = part.when;
    for (const Value& term : Items(entry["when"])) when.push_back(term);
    const Condition common = {.guard = ReadGuard(when, Items(entry["unless"])),
                              .because = Text(entry["because"]),
                              .fix = Text(entry["fix"]),
                              .releases = Releases(entry),
                              .alike = view.alike()};
    if (!std::exchange(in_force_, true)) {
      // Its guard stays, to tell whether other releases could judge a trigger differently.
      spec_.conditions.push_back(common);
      return;
    }
    const size_t before = spec_.conditions.size();
    for (size_t verb = 0; verb < kVerbCount; ++verb) {
      const auto items = Items(entry[kConditionKeys[verb]]);
      if (items.empty()) continue;
      Condition& condition = spec_.conditions.emplace_back(common);
      condition.verb = static_cast<Condition::Verb>(verb);
      for (const Value& item : items) {
        Terms terms = ReadItem(item, condition.verb);
        if (condition.verb == Condition::Verb::kRequires ||
            std::ranges::none_of(terms, [&](const Term& term) { return spec_.NeverHolds(term); }))
          condition.items.push_back(std::move(terms));
      }
    }
    if (spec_.conditions.size() == before) {
      Fail(entry.position(), "a condition needs " + QuoteList(std::span(kConditionKeys).first(kVerbCount)));
    }
  }

  void ReadPitfall(const Value& entry, const Part& part) {
    ExpectKeys(entry, kPitfallKeys);
    const Value& name = entry["kind"];
    const auto kind = static_cast<Pitfall::Kind>(Choose(Text(name), kPitfallKinds, "kind", entry.position()));
    const bool blames_parameter =
        kind == Pitfall::Kind::kShortWindow || kind == Pitfall::Kind::kRemovedVariable;
    if (Text(entry["because"]).empty() ||
        (blames_parameter && (Items(entry["when"]).empty() || Text(entry["fix"]).empty()))) {
      Fail(entry.position(), fmt::format("a pitfall of the kind {} needs {}", Quote(Text(name)),
                                         blames_parameter ? "when, because and fix" : "because"));
    }
    if (!view_.Within(Overlap(part.releases, Releases(entry)))) return;
    spec_.pitfalls.push_back({.kind = kind,
                              .guard = ReadGuard(Items(entry["when"]), Items(entry["unless"])),
                              .because = Text(entry["because"]),
                              .fix = Text(entry["fix"])});
  }

  // Terms that never hold are left out here and from items, so that no message offers their keys.
  Guard ReadGuard(std::span<const Value> when, std::span<const Value> unless) {
    Guard guard = {ReadTerms(when), ReadTerms(unless)};
    std::erase_if(guard.unless, [&](const Term& term) { return spec_.NeverHolds(term); });
    return guard;
  }

  Terms ReadItem(const Value& item, Condition::Verb verb) {
    const bool is_alternative = verb == Condition::Verb::kAnyOf || verb == Condition::Verb::kOneOf;
    if (is_alternative && !item.items().empty()) return ReadTerms(item.items());
    const Term term = ReadTerm(item);
    if (verb == Condition::Verb::kTarget) {
      ExpectNumeric(spec_.parameters[term.parameter], item.position());
      spec_.parameters[term.parameter].target = true;
    }
    return {term};
  }

  Terms ReadTerms(std::span<const Value> items) {
    Terms terms;
    for (const Value& item : items) terms.push_back(ReadTerm(item));
    return terms;
  }

  Term ReadTerm(const Value& item) {
    const std::string text = Text(item);
    const std::string_view name = std::string_view(text).substr(0, text.find_first_of("=!<> "));
    const std::string_view rest = std::string_view(text).substr(name.size());
    std::vector<std::string_view> ids;
    for (const Parameter& parameter : spec_.parameters) ids.push_back(parameter.id);
    const size_t parameter = Choose(name, ids, "parameter", item.position());
    if (rest.empty()) return {.parameter = parameter};
    // Backwards, so that `>=` is tried before `>`.
    for (size_t index = std::size(kTests) - 1; index > 0; --index) {
      if (!rest.starts_with(kTests[index])) continue;
      const auto test = static_cast<Term::Test>(index);
      const std::string_view operand = rest.substr(kTests[index].size());
      if (test == Term::Test::kIs) {
        return {.parameter = parameter,
                .test = test,
                .grammar = ReadGrammar(operand, item.position(), style_, view_)};
      }
      const auto operands = Split(operand, '|');
      return Comparison(parameter, test, {operands.begin(), operands.end()}, item.position());
    }
    Fail(item.position(),
         fmt::format(
             "{} is not a term; write name, name=a|b, name!=a, name>1, name>=1, name<=1 or name is type",
             Quote(text)));
  }

  Term Comparison(size_t index, Term::Test test, std::vector<std::string> operands, Position position) const {
    const Parameter& parameter = spec_.parameters[index];
    if (test != Term::Test::kEquals && test != Term::Test::kDiffers) ExpectNumeric(parameter, position);
    const bool numeric = parameter.grammar->number != nullptr;
    if (operands.empty() || (numeric && operands.size() > 1)) {
      Fail(position, fmt::format("{} must be compared with {}", Quote(parameter.name()),
                                 numeric ? "one value" : "a value"));
    }
    for (const std::string& operand : operands) ExpectValid(parameter, operand, position);
    const double number = numeric ? *parameter.grammar->number(operands.front()) : 0;
    return {.parameter = index, .test = test, .operands = std::move(operands), .number = number};
  }

  void ExpectValid(const Parameter& parameter, const std::string& value, Position position) const {
    if (const auto flaw = parameter.grammar->Inspect(value)) Fail(position, Quote(value) + " " + flaw->why);
    if (in_force_ && !parameter.enumeration.empty()) {
      const std::vector<std::string_view> values(parameter.enumeration.begin(), parameter.enumeration.end());
      Choose(value, values, "value", position);
    }
  }

  static void ExpectNumeric(const Parameter& parameter, Position position) {
    if (parameter.grammar->number != nullptr) return;
    Fail(position,
         fmt::format("{} is used as a number; give it a type such as int or float", Quote(parameter.name())));
  }

  decltype(ScalerSpec::check) ReadCheck(const Value& name) const {
    std::vector<std::string_view> names;
    for (const NamedCheck& check : kChecks) names.push_back(check.name);
    const NamedCheck& check = kChecks[Choose(Text(name), names, "check", name.position())];
    for (const std::string_view needed : Split(check.parameters, ' ')) {
      if (!spec_.FindParameter(needed)) {
        Fail(name.position(),
             fmt::format("the check {} needs the parameter {}", Quote(check.name), Quote(needed)));
      }
    }
    return check.run;
  }

  const GroupFinder& find_group_;
  ReleaseView view_;            // For spec_.alike.
  ReleaseView reference_view_;  // For spec_.alike_with_reference.
  ParserStyle style_;
  std::list<Part> parts_;       // A list, because AddPart appends while it reads one.
  std::vector<Value> entries_;  // Of the scaler's own parameters, resolved.
  std::vector<Condition> targets_;
  bool in_force_ = true;  // False while reading a condition of other releases, which may have other choices.
  ScalerSpec spec_;
};

}  // namespace

Result<ScalerSpec> ReadScaler(const Value& document, const GroupFinder& find_group, KedaRelease release) {
  try {
    return ScalerReader(find_group, release).Read(document);
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace scalegate::triggers
