#include "lint/manual/explain.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text.h"
#include "base/wording.h"
#include "lint/manual/manual.h"
#include "policy/rule_table.h"
#include "report/layout.h"
#include "report/results.h"
#include "validation/schema/shape_check.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::lint {
namespace {

using validation::Property;
using validation::Shape;

// A field that the manual has a sentence for.
struct DescribedField {
  std::string path;  // Such as `ScaledObject.spec.triggers.type`.
  const Property* property;
  FieldEntry entry;
};

// The shape itself, or that of a list's items.
const Shape& ItemShape(const Shape& shape) {
  return shape.type == Shape::Type::kList ? shape.element.front() : shape;
}

void AddFields(const DescribedField& field, std::vector<DescribedField>& fields) {
  if (field.entry.sentence().empty()) return;
  fields.push_back(field);
  for (const Property& property : ItemShape(field.property->shape).properties)
    AddFields({field.path + "." + property.name, &property, field.entry[property.name]}, fields);
}

// KEDA's kinds come first, as they are what most people ask about.
std::vector<DescribedField> DescribedFields() {
  std::vector<DescribedField> fields;
  for (const KindInfo& kind : JudgedKinds()) {
    const std::vector<Property>& root = validation::FindShape(kind.kind, kind.api_version)->properties;
    AddFields({fmt::format("{}.spec", kind.name), &*std::ranges::find(root, "spec", &Property::name),
               FieldEntry::Of(kind.kind)["spec"]},
              fields);
  }
  std::stable_partition(fields.begin(), fields.end(),
                        [](const DescribedField& each) { return each.path.starts_with("Scaled"); });
  return fields;
}

// Such as `an integer; required; KEDA 2.17 and later`.
std::string Summarize(const Property& property, KedaRelease release) {
  std::vector<std::string_view> choices;
  for (const validation::Choice& choice : property.shape.choices) {
    if (choice.releases.Contains(release)) choices.push_back(choice.value);
  }
  return fmt::format(
      "{}{}{}", choices.empty() ? std::string(validation::Describe(property.shape.type)) : QuoteList(choices),
      property.required ? "; required" : "",
      property.releases == ReleaseRange() ? "" : "; KEDA " + property.releases.ToString());
}

std::string FieldPage(const DescribedField& field, KedaRelease release) {
  std::vector<report::Definition> rows;
  for (const Property& property : ItemShape(field.property->shape).properties) {
    const std::string_view sentence = field.entry[property.name].sentence();
    if (!sentence.empty() && property.releases.Contains(release))
      rows.push_back({property.name, std::string(sentence)});
  }
  return fmt::format("{} ({})\n  {}{}{}", field.path, Summarize(*field.property, release),
                     report::Wrap(field.entry.sentence(), 2), rows.empty() ? "" : "\n",
                     report::Columns(rows));
}

// Of each field whose path ends with the topic, which may be copied from a finding. Empty if there is none.
std::string FieldPages(std::string_view topic, KedaRelease release) {
  std::string ending = "." + Lower(topic);
  RE2::GlobalReplace(&ending, R"(\[\d*\])", "");
  std::string pages;
  std::set<std::string> shown;  // A Function's old layouts repeat its fields.
  for (const DescribedField& field : DescribedFields()) {
    const std::string path = "." + Lower(field.path);
    if (!path.ends_with(ending) && path != ending + ".spec") continue;
    if (shown.insert(fmt::format("{} {}", Split(field.path, '.').front(), field.entry.sentence())).second)
      pages += (pages.empty() ? "" : "\n") + FieldPage(field, release);
  }
  return pages;
}

std::string RulePage(const Rule& rule) {
  return fmt::format(
      "{} ({})\n\nWhat:\n  {}\nWhy:\n  {}\nBad:\n{}\nGood:\n{}\nThe examples show only the fields that "
      "matter.\n",
      rule.id, Name(rule.severity), report::Wrap(rule.what, 2), report::Wrap(rule.why, 2),
      report::Indent(rule.bad), report::Indent(rule.good));
}

std::string ScalerPage(std::string_view type, const triggers::ScalerCatalog& catalog, KedaRelease release) {
  std::ostringstream page;
  if (!ScalerSentence(type).empty())
    page << report::Wrap(fmt::format("{}: {}", type, ScalerSentence(type))) << '\n';
  page << catalog.Explain(type, release).value();
  // The example may not suit a user's own entry for the type.
  const triggers::ScalerSpec* spec = catalog.Find(type, release);
  if (spec == triggers::ScalerCatalog::BuiltIn().Find(type, release) && spec->releases.Contains(release)) {
    std::ostringstream example;
    report::WriteYamlDocuments(ScalerExample(type, release), example);
    page << "\nExample\n" << report::Indent(example.str());
  }
  return page.str();
}

std::string ScalerList(std::span<const std::string_view> types) {
  std::vector<report::Definition> rows;
  for (const std::string_view type : types)
    rows.push_back({Printable(type), std::string(ScalerSentence(type))});
  return report::Columns(rows);
}

// Those whose type has the topic in it, as aws-sqs-queue has sqs.
std::vector<std::string_view> FindScalers(std::string_view topic, const triggers::ScalerCatalog& catalog) {
  constexpr size_t kShortestPart = 3;
  const std::string part = Lower(topic);
  std::vector<std::string_view> types;
  for (const std::string_view type : catalog.types()) {
    if (type == part) return {type};
    if (part.size() >= kShortestPart && type.find(part) != std::string_view::npos) types.push_back(type);
  }
  return types;
}

// Empty if no scaler reads the key.
std::string KeyPage(std::string_view key, const triggers::ScalerCatalog& catalog, KedaRelease release) {
  std::vector<std::string_view> types;
  for (const std::string_view type : catalog.types()) {
    if (catalog.Find(type, release)->keys.contains(key)) types.push_back(type);
  }
  if (types.empty()) return "";
  return fmt::format(
      "{} is a key in the metadata of these scalers; `scalegate explain TYPE` says more:\n  {}", Quote(key),
      report::Wrap(Printable(report::Join(types, ", ")), 2));
}

}  // namespace

std::string ExplainIndex(const triggers::ScalerCatalog& catalog) {
  std::string index;
  for (const validation::RuleSet* set : policy::RuleTable()) {
    std::vector<report::Definition> rows;
    for (const Rule* rule : set->rules)
      rows.push_back({fmt::format("{:<4}  {}", Name(rule->severity), rule->id), std::string(rule->what)});
    index += fmt::format("{}:\n{}\n", set->title, report::Columns(rows));
  }
  std::vector<report::Definition> kinds;
  for (const KindInfo& kind : JudgedKinds()) {
    if (const std::string_view sentence = FieldEntry::Of(kind.kind).sentence(); !sentence.empty())
      kinds.push_back({std::string(kind.name), std::string(sentence)});
  }
  return fmt::format("{}Scalers:\n{}\nKinds:\n{}", index, ScalerList(catalog.types()),
                     report::Columns(kinds));
}

Result<std::string> ExplainTopic(std::string_view topic, const triggers::ScalerCatalog& catalog,
                                 KedaRelease release) {
  // As copied from a finding.
  if (topic.starts_with('[') && topic.ends_with(']')) topic = topic.substr(1, topic.size() - 2);
  if (const Rule* rule = policy::FindRule(topic)) return RulePage(*rule);
  if (catalog.Find(topic, release) != nullptr) return ScalerPage(topic, catalog, release);
  const std::string fields = FieldPages(topic, release);
  const std::string key = KeyPage(topic, catalog, release);
  if (!fields.empty() || !key.empty()) return fields + (fields.empty() || key.empty() ? "" : "\n") + key;
  const std::vector<std::string_view> types = FindScalers(topic, catalog);
  if (types.size() == 1) return ScalerPage(types.front(), catalog, release);
  if (!types.empty()) return fmt::format("Scalers that match {}:\n{}", Quote(topic), ScalerList(types));
  const std::optional<std::string_view> meant = NearestMatch(topic, ListTopics(catalog));
  return Error{
      fmt::format("{} is not a rule, a scaler or a field; {}", Quote(topic),
                  meant ? fmt::format("did you mean {}?", Quote(*meant)) : "`scalegate explain` lists them")};
}

std::vector<std::string_view> ListTopics(const triggers::ScalerCatalog& catalog) {
  std::set<std::string_view> topics(catalog.types().begin(), catalog.types().end());
  for (const Rule* rule : policy::AllRules()) topics.insert(rule->id);
  for (const KindInfo& kind : JudgedKinds()) {
    if (!FieldEntry::Of(kind.kind).sentence().empty()) topics.insert(kind.name);
  }
  for (const DescribedField& field : DescribedFields()) topics.insert(field.property->name);
  return {topics.begin(), topics.end()};
}

}  // namespace scalegate::lint
