#include "validation/triggers/catalog/catalog_reader.h"

#include <algorithm>
#include <array>
#include <list>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {
namespace {

// In the order of the enumerations that they name.

constexpr std::string_view kTests[] = {"", "=", "!=", ">", ">=", "<=", " is "};
constexpr std::string_view kConditionKeys[] = {"requires", "excludes", "anyOf",   "oneOf",
                                               "together", "target",   "expects", "when",
                                               "unless",   "because",  "fix"};
constexpr size_t kVerbCount = 7;

constexpr std::string_view kScalerKeys[] = {"scaler", "include",  "parameters",     "conditions",
                                            "check",  "freeForm", "freeFormPrefix", "fixedMetricType"};
constexpr std::string_view kGroupKeys[] = {"group", "include", "parameters", "conditions", "check"};
constexpr std::string_view kIncludeKeys[] = {"group", "when"};
constexpr std::string_view kParameterKeys[] = {
    "type",    "from",  "aliases", "authAliases", "required", "default", "target", "enum",      "exclusive",
    "choices", "above", "min",     "max",         "anyCase",  "raw",     "secret", "sensitive", "removed"};
constexpr size_t kMaxIncludes = 32;

// ReadScaler catches it, so that no step has to return a status.
[[noreturn]] void Fail(Position position, std::string message) { throw Error{std::move(message), position}; }

const Value& Expect(const Value& value, Value::Type type) {
  if (!value.is_null() && value.type() != type) {
    Fail(value.position(), fmt::format("expected {}, not {}", Describe(type), Describe(value.type())));
  }
  return value;
}

size_t Choose(std::string_view word, std::span<const std::string_view> choices, std::string_view noun,
              Position position) {
  const auto choice = std::ranges::find(choices, word);
  if (choice == choices.end()) {
    Fail(position, fmt::format("unknown {} {}; {}", noun, Quote(word), SuggestChoice(word, choices)));
  }
  return choice - choices.begin();
}

void ExpectKeys(const Value& map, std::span<const std::string_view> keys) {
  for (const Member& member : Expect(map, Value::Type::kObject).members())
    Choose(member.key, keys, "key", member.position);
}

bool Flag(const Value& value) { return Expect(value, Value::Type::kBool).boolean().value_or(false); }

std::span<const Value> Items(const Value& list) { return Expect(list, Value::Type::kArray).items(); }

// Numbers and booleans need no quotes in a catalog.
std::string Text(const Value& scalar) {
  if (scalar.number() || scalar.boolean()) return ToJson(scalar);
  return std::string(Expect(scalar, Value::Type::kString).string());
}

std::vector<std::string> Texts(const Value& list) {
  std::vector<std::string> texts;
  for (const Value& item : Items(list)) texts.push_back(Text(item));
  return texts;
}

const Grammar* ReadGrammar(std::string_view name, Position position) {
  Choose(name, GrammarNames(), "type", position);
  return FindGrammar(name);
}

class ScalerReader {
 public:
  explicit ScalerReader(const GroupFinder& find_group) : find_group_(find_group) {}

  ScalerSpec Read(const Value& document) {
    ExpectKeys(document, kScalerKeys);
    spec_.type = Text(document["scaler"]);
    spec_.fixed_metric_type = Text(document["fixedMetricType"]);
    if (Flag(document["freeForm"]) || !document["freeFormPrefix"].is_null()) {
      spec_.free_form_prefix = Text(document["freeFormPrefix"]);
    }
    for (const char* fact : {"metricType", "podIdentity", "scalingModifiers"}) {
      spec_.parameters.push_back({.names = {fact}, .grammar = FindGrammar("string")});
    }
    AddPart(document, {});
    // A scaler's own parameters come first, and hide those of its groups.
    for (const Part& part : parts_) ReadParameters(part.document["parameters"]);
    for (const Part& part : parts_) {
      for (const Value& condition : Items(part.document["conditions"])) ReadCondition(condition, part.when);
      if (const Value& check = part.document["check"]; !check.is_null() && spec_.check == nullptr) {
        spec_.check = ReadCheck(check);
      }
    }
    // Last, so that a condition which says more is the one to be reported.
    spec_.conditions.insert(spec_.conditions.end(), targets_.begin(), targets_.end());
    return std::move(spec_);
  }

 private:
  // The scaler's document or a group's, and the terms under which it was included.
  struct Part {
    Value document;
    Array when;
  };

  void AddPart(Value document, const Array& when) {
    parts_.push_back({std::move(document), when});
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
      AddPart(std::move(*group), narrower);
    }
  }

  void ReadParameters(const Value& parameters) {
    for (const Member& member : Expect(parameters, Value::Type::kObject).members()) {
      const auto known = spec_.FindParameter(member.key);
      if (known && *known < kFirstOwnParameter) {
        Fail(member.position, fmt::format("{} is reserved for conditions", Quote(member.key)));
      }
      if (!known) ReadParameter(member.key, member.value);
    }
  }

  void ReadParameter(const std::string& name, const Value& entry) {
    ExpectKeys(entry, kParameterKeys);
    const size_t index = spec_.parameters.size();
    spec_.parameters.push_back({
        .names = Texts(entry["aliases"]),
        .auth_aliases = Texts(entry["authAliases"]),
        .grammar =
            ReadGrammar(entry["type"].is_null() ? "string" : Text(entry["type"]), entry["type"].position()),
        .default_value = Text(entry["default"]),
        .enumeration = Texts(entry["enum"]),
        .exclusive = Texts(entry["exclusive"]),
        .removed = Text(entry["removed"]),
        .required = Flag(entry["required"]),
        .target = Flag(entry["target"]),
        .raw = Flag(entry["raw"]),
        .any_case = Flag(entry["anyCase"]),
        .secret = Flag(entry["secret"]),
        .sensitive = Flag(entry["sensitive"]),
    });
    Parameter& parameter = spec_.parameters.back();
    parameter.names.insert(parameter.names.begin(), name);
    for (const Value& source : Items(entry["from"])) {
      parameter.from.push_back(
          static_cast<Source>(Choose(Text(source), kSourceNames, "source", source.position())));
    }
    if (parameter.from.empty()) parameter.from = {Source::kMetadata};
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
    if (parameter.target) {
      ExpectNumeric(parameter, entry.position());
      targets_.push_back({.verb = Condition::Verb::kTarget, .items = {{Term{.parameter = index}}}});
    }
    IndexKeys(parameter, index);
  }

  void IndexKeys(const Parameter& parameter, size_t index) {
    for (size_t alias = 0; alias < parameter.names.size(); ++alias) {
      const std::string& name = parameter.names[alias];
      if (parameter.ComesFrom(Source::kMetadata) || !parameter.removed.empty()) {
        spec_.keys.insert({name, {index, alias, false}});
      }
      if (parameter.ComesFrom(Source::kEnv))
        spec_.keys.insert({name + std::string(kFromEnv), {index, alias, true}});
    }
  }

  void ReadCondition(const Value& entry, const Array& included_when) {
    ExpectKeys(entry, kConditionKeys);
    Terms when = ReadTerms(included_when);
    for (Term& term : ReadTerms(Items(entry["when"]))) when.push_back(std::move(term));
    const size_t before = spec_.conditions.size();
    for (size_t verb = 0; verb < kVerbCount; ++verb) {
      const auto items = Items(entry[kConditionKeys[verb]]);
      if (items.empty()) continue;
      Condition condition{.when = when,
                          .unless = ReadTerms(Items(entry["unless"])),
                          .verb = static_cast<Condition::Verb>(verb),
                          .because = Text(entry["because"]),
                          .fix = Text(entry["fix"])};
      for (const Value& item : items) condition.items.push_back(ReadItem(item, condition.verb));
      spec_.conditions.push_back(std::move(condition));
    }
    if (spec_.conditions.size() == before) {
      Fail(entry.position(), "a condition needs " + QuoteList(std::span(kConditionKeys).first(kVerbCount)));
    }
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

  Terms ReadTerms(std::span<const Value> items) const {
    Terms terms;
    for (const Value& item : items) terms.push_back(ReadTerm(item));
    return terms;
  }

  Term ReadTerm(const Value& item) const {
    const std::string text = Text(item);
    const std::string_view name = std::string_view(text).substr(0, text.find_first_of("=!<> "));
    const std::string_view rest = std::string_view(text).substr(name.size());
    std::vector<std::string_view> names;
    for (const Parameter& parameter : spec_.parameters) names.push_back(parameter.name());
    const size_t parameter = Choose(name, names, "parameter", item.position());
    if (rest.empty()) return {.parameter = parameter};
    // Backwards, so that `>=` is tried before `>`.
    for (size_t index = std::size(kTests) - 1; index > 0; --index) {
      if (!rest.starts_with(kTests[index])) continue;
      const auto test = static_cast<Term::Test>(index);
      const std::string_view operand = rest.substr(kTests[index].size());
      if (test == Term::Test::kIs)
        return {.parameter = parameter, .test = test, .grammar = ReadGrammar(operand, item.position())};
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

  static void ExpectValid(const Parameter& parameter, const std::string& value, Position position) {
    if (const auto flaw = parameter.grammar->Inspect(value)) Fail(position, Quote(value) + " " + flaw->why);
    if (!parameter.enumeration.empty()) {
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
  std::list<Part> parts_;  // A list, because AddPart appends while it reads one.
  std::vector<Condition> targets_;
  ScalerSpec spec_;
};

}  // namespace

Result<ScalerSpec> ReadScaler(const Value& document, const GroupFinder& find_group) {
  try {
    return ScalerReader(find_group).Read(document);
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace scalegate::triggers
