#include "lint/output/places.h"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <re2/re2.h>

#include "base/text.h"
#include "base/wording.h"
#include "lint/fix/object_text.h"
#include "lint/input/locator.h"
#include "lint/output/excerpt.h"

namespace scalegate::lint {
namespace {

// Unless the field is a scalar in the file, the caret is on something around it.
Secrecy SecrecyAtCaret(const CheckedObject& checked, const Finding& finding) {
  const Value& value = finding.field.Resolve(checked.stored());
  return value.position().line == 0 || value.is_object() || value.is_array() ? Secrecy::kUnknown
                                                                             : finding.secrecy;
}

// An action of a template that holds no string only names a value.
bool IsBareAction(std::string_view rest_of_line) {
  static const auto* const action = new RE2(R"re((?:[\w.-]+: +)?"?\{\{[^"`{}]*\}\}"? *)re");
  return RE2::FullMatch({rest_of_line.data(), rest_of_line.size()}, *action);
}

// A further line of a plain value is often a setting that has lost its colon, under a key of any spelling.
void HideFurtherLines(std::string_view value, std::string_view first_line, Finding& finding) {
  if (first_line.empty() || value.size() <= first_line.size() || !value.starts_with(first_line)) return;
  const std::string whole = Quote(value);
  const std::string shortened = Quote(std::string(first_line) + " ...");
  if (finding.message.find(whole) == std::string::npos) return;
  finding.message =
      absl::StrReplaceAll(finding.message, {{whole, shortened}}) + " (the value goes on in the next line)";
  finding.fix = absl::StrReplaceAll(finding.fix, {{whole, shortened}});
  finding.secrecy = Secrecy::kUnknown;
}

// Reports are published, and what a replacement takes away from one place it may repeat in another.
bool MayShow(const Finding& finding, std::span<const report::Replacement> replacements, const Source& source,
             Masker& masker) {
  const auto is_short = [](const report::Replacement& each) { return each.text.size() <= 1; };
  if (std::ranges::all_of(replacements, is_short) || finding.edit->action == Edit::Action::kRename)
    return true;
  if (finding.secrecy != Secrecy::kUnknown) return finding.secrecy == Secrecy::kPublic;
  return std::ranges::all_of(replacements, [&](const report::Replacement& each) {
    for (uint32_t number = each.begin.line; number <= each.end.line; ++number) {
      const std::string_view line = source.Line(number);
      const size_t from = number == each.begin.line ? line.size() - source.From(each.begin).size() : 0;
      const size_t to = line.size() - (number == each.end.line ? source.From(each.end).size() : 0);
      if (masker.Line(source, number).substr(from, to - from) != line.substr(from, to - from)) return false;
    }
    return true;
  });
}

}  // namespace

report::ObjectResult PlaceFindings(const CheckedObject& checked, Masker& masker) {
  const Source& source = *checked.manifest->source;
  report::ObjectResult result(checked.manifest->key, checked.manifest->object, checked.findings);
  std::vector<std::vector<report::Replacement>> replacements = FindReplacements(checked);
  Locator locator;
  for (size_t index = 0; index < result.findings.size(); ++index) {
    report::PlacedFinding& placed = result.findings[index];
    const Finding& finding = placed.finding;
    const Origin origin =
        checked.origins.empty()
            ? Origin{{&source, locator.Locate(checked.stored(), finding.field, finding.part)}, true}
            : checked.origins[index];
    const auto& [file, position] = origin.location;
    HideFurtherLines(finding.field.Resolve(checked.stored()).string(), Trim(file->From(position)),
                     placed.finding);
    Secrecy secrecy = Secrecy::kUnknown;
    if (origin.is_exact) secrecy = origin.is_in_patch ? finding.secrecy : SecrecyAtCaret(checked, finding);
    if (checked.manifest->rendered && IsBareAction(file->From(position))) secrecy = Secrecy::kPublic;
    placed.place = report::Place{file->name(), position, MakeExcerpt(*file, position, masker, secrecy)};
    if (origin.value.source != nullptr)
      placed.value = report::Place{origin.value.source->name(), origin.value.position};
    placed.rendered_with = origin.groups;
    placed.fixable = !replacements[index].empty();
    if (MayShow(placed.finding, replacements[index], source, masker))
      placed.replacements = std::move(replacements[index]);
  }
  return result;
}

std::vector<report::InputError> PlaceErrors(std::span<const InputError> errors) {
  std::vector<report::InputError> placed;
  Masker masker(triggers::ScalerCatalog::BuiltIn());
  for (const auto& [source, error] : errors)
    placed.push_back(
        {{source->name(), error.position, MakeExcerpt(*source, error.position, masker)}, error.message});
  return placed;
}

report::Results PlaceResults(std::span<const CheckedObject> objects, std::span<const InputError> errors,
                             const triggers::ScalerCatalog& catalog) {
  Masker masker(catalog);
  report::Results results{.errors = PlaceErrors(errors)};
  results.objects.reserve(objects.size());
  for (const CheckedObject& checked : objects) results.objects.push_back(PlaceFindings(checked, masker));
  return results;
}

}  // namespace scalegate::lint
