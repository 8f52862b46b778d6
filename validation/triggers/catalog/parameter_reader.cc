#include "validation/triggers/catalog/parameter_reader.h"

#include <algorithm>

#include "validation/triggers/catalog/catalog_syntax.h"
#include "validation/triggers/queries/query.h"

namespace scalegate::triggers {
namespace {

using namespace syntax;

constexpr std::string_view kKeys[] = {
    // An override may have these,
    "type", "from", "key", "aliases", "authAliases", "required", "default", "target", "enum", "exclusive",
    "choices", "above", "min", "max", "anyCase", "raw", "takesEmpty", "defaultYields", "checkedWhen",
    "checkedUnless", "language", "mergedWhen", "intendedWhen", "address", "separator", "secret", "sensitive",
    "since", "until",
    // but not these.
    "was", "handWritten", "removed", "removedIn", "replacedBy", "harmless"};
constexpr auto kOverrideKeys = std::span(kKeys).first(std::size(kKeys) - 6);

// In the order of AddressForm.
constexpr std::string_view kAddressForms[] = {"url", "any-url", "host", "host-port", "grpc", "any"};

// The tag-driven parser read a boolean as JSON before this.
constexpr KedaRelease kFirstWithGoBooleans = KedaRelease::k2_17;

// A list of the `handWritten` block. `true` stands for every parameter.
bool Lists(const Value& list, const std::string& id) {
  return list.boolean() ? *list.boolean() : std::ranges::count(Texts(list), id) > 0;
}

void Override(Value& entry, const Value& changes) {
  for (const Member& change : changes.members()) {
    if (change.key != "since" && change.key != "until") entry.Set(change.key, change.value);
  }
}

const QueryLanguage* ReadLanguage(const Value& name) {
  if (name.is_null()) return nullptr;
  std::vector<std::string_view> names;
  for (const QueryLanguage& language : QueryLanguages()) names.push_back(language.name);
  return &QueryLanguages()[Choose(Text(name), names, "language", name.position())];
}

}  // namespace

Value ResolveParameter(const std::string& id, const Value& entry, const ParserStyle& style,
                       ReleaseView& view) {
  ExpectKeys(entry, kKeys);
  Value resolved = entry;
  const Value& was = entry["was"];
  for (const Value& changes : was.is_object() ? std::span(&was, 1) : Items(was)) {
    ExpectKeys(changes, kOverrideKeys);
    if (view.Within(Releases(changes))) Override(resolved, changes);
  }
  ExpectKeys(entry["handWritten"], kOverrideKeys);
  if (style.hand_written.is_null()) return resolved;

  // A hand-written parser trims nothing, and compares a choice whole.
  resolved.Set("raw", true);
  if (!resolved["enum"].is_null() && resolved["type"].string() != "list") {
    resolved.Set("choices", resolved["enum"]);
    resolved.Erase("enum");
  }
  if (Lists(style.hand_written["takesEmpty"], id)) resolved.Set("takesEmpty", true);
  Override(resolved, entry["handWritten"]);
  return resolved;
}

const Grammar* ReadGrammar(std::string_view type, Position position, const ParserStyle& style,
                           ReleaseView& view) {
  Choose(type, GrammarNames(), "type", position);
  const Grammar* grammar = FindGrammar(type);
  if (!style.hand_written.is_null()) return &grammar->HandWritten();
  if (type == "bool" && style.follows_releases && !view.Since(kFirstWithGoBooleans))
    return FindGrammar("json-bool");
  return grammar;
}

Parameter ReadParameter(const std::string& id, const Value& entry, ReleaseRange releases,
                        const ParserStyle& style, ReleaseView& view) {
  const Value& type = entry["type"];
  Parameter parameter = {
      .id = id,
      .names = {entry["key"].is_null() ? id : Text(entry["key"])},
      .auth_aliases = Texts(entry["authAliases"]),
      .grammar = ReadGrammar(type.is_null() ? "string" : Text(type), type.position(), style, view),
      .default_value = Text(entry["default"]),
      .enumeration = Texts(entry["enum"]),
      .exclusive = Texts(entry["exclusive"]),
      .separator = Text(entry["separator"]),
      .language = ReadLanguage(entry["language"]),
      .releases = releases,
      .replaced_by = Text(entry["replacedBy"]),
      .raw = Flag(entry["raw"]),
      .takes_empty = Flag(entry["takesEmpty"]),
      .default_yields = Flag(entry["defaultYields"]),
      .unchecked = Lists(style.hand_written["unchecked"], id),
      .harmless = Flag(entry["harmless"]),
      .any_case = Flag(entry["anyCase"]),
      .secret = Flag(entry["secret"]),
      .sensitive = Flag(entry["sensitive"]),
  };
  if (entry["key"].is_null()) {
    for (std::string& alias : Texts(entry["aliases"])) parameter.names.push_back(std::move(alias));
  }
  if (const Value& form = entry["address"]; !form.is_null())
    parameter.address =
        static_cast<AddressForm>(Choose(Text(form), kAddressForms, "address form", form.position()));
  if (!entry["removedIn"].is_null()) parameter.removed_in = Release(entry["removedIn"]);
  // Most hand-written parsers parse a number or a boolean whenever its key is present.
  if (!style.hand_written.is_null() && parameter.grammar->number != nullptr)
    parameter.takes_empty = !parameter.unchecked && !Lists(style.hand_written["skipsEmpty"], id);

  if (!view.Within(releases)) return parameter;
  for (const Value& source : Items(entry["from"]))
    parameter.from.push_back(
        static_cast<Source>(Choose(Text(source), kSourceNames, "source", source.position())));
  if (parameter.from.empty()) parameter.from = {Source::kMetadata};
  parameter.required = Flag(entry["required"]);
  parameter.target = Flag(entry["target"]);
  if (view.Since(parameter.removed_in.value_or(kOldestRelease))) parameter.removed = Text(entry["removed"]);
  return parameter;
}

}  // namespace scalegate::triggers
